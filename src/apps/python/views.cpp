#include "apps/python/views.hpp"

#include <utility>

#include "apps/python/arrays.hpp"
#include "world/inspector.hpp"

namespace carom::python {

template <class Number>
nb::object Views::open(const std::shared_ptr<World>& world, std::span<Number> column) {
  if (column.empty()) return nb::cast(array_of(column));
  std::shared_ptr<Anchor> anchor;
  for (const View& view : views_) {
    const std::shared_ptr other = view.anchor.lock();
    if (!other || other->data != column.data()) continue;
    if (nb::object array = view.array(); !array.is_none()) return array;
    anchor = other;
  }
  std::erase_if(views_, [](const View& view) { return view.anchor.expired(); });
  if (!anchor) anchor = std::make_shared<Anchor>(Anchor{column.data(), world});
  nb::object array = nb::cast(Array<Number>(column.data(), {column.size()}, capsule_of(anchor)));
  views_.push_back({anchor, nb::weakref(array)});
  return array;
}

nb::object Views::open(const std::shared_ptr<World>& world, std::string_view column) {
  const ParticleSpans all = world->particles();
  if (column == "x") return open(world, all.x);
  if (column == "y") return open(world, all.y);
  if (column == "vx") return open(world, all.vx);
  if (column == "vy") return open(world, all.vy);
  if (column == "radius") return open(world, all.radius);
  if (column == "mass") return open(world, all.mass);
  if (column == "index") return open(world, all.index);
  if (column == "wraps_x") return open(world, all.wraps_x);
  if (column == "wraps_y") return open(world, all.wraps_y);
  if (column == "spin") return open(world, all.spin);
  if (column == "material") return open(world, all.material);
  if (column == "layer") return open(world, all.layer);
  throw nb::key_error(std::string(column).c_str());
}

void Views::detach(World& world) {
  for (; !views_.empty(); views_.pop_back()) {
    const View view = views_.back();
    if (const auto anchor = view.anchor.lock(); anchor && anchor->owner.get() == &world) {
      anchor->owner = detail::Inspector::give_up_column(world, anchor->data);
    }
    if (const nb::object array = view.array(); !array.is_none()) array.attr("setflags")(false);
  }
}

}  // namespace carom::python
