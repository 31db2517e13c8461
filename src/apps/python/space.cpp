#include "apps/python/bindings.hpp"
#include "apps/python/holder.hpp"
#include "world/inspector.hpp"

namespace carom::python {
namespace {

using BoundSpace = Guarded<Space>;

/// One for each row of `shapes`, which is a `Kind` in memory.
template <class Kind>
Array<IdNumber> add_many(const BoundSpace& self, const Given<float>& shapes,
                         const nb::dict& fields) {
  std::vector<Collider> colliders(shapes.nbytes() / sizeof(Kind), updated(Collider(), fields));
  for (std::size_t at = 0; const Kind& shape : rows_of<Kind>(shapes)) colliders[at++].shape = shape;
  return array_of(self.write()->add(colliders));
}

void bind_colliders(nb::class_<BoundSpace>& bound) {
  bound
      .def("add",
           [](const BoundSpace& self, const nb::dict& fields) {
             return self.write()->add(updated(Collider(), fields));
           })
      .def("add_circles", add_many<Circle>)
      .def("add_rects", add_many<Rect>)
      .def("add_segments", add_many<Segment>)
      .def("remove",
           [](const BoundSpace& self, const Given<IdNumber>& ids) {
             self.write()->remove(rows_of<ColliderId>(ids));
           })
      .def("get", [](const BoundSpace& self,
                     Any id) { return self.read()->get(as<ColliderId>(id, "id")); })
      .def("set",
           [](const BoundSpace& self, Any given, const nb::dict& fields) {
             const Access space = self.write();
             const auto id = as<ColliderId>(given, "id");
             space->set(id, updated(space->get(id), fields));
           })
      .def("position", [](const BoundSpace& self, const Given<IdNumber>& ids) {
        const Access space = self.read();
        return array_of(rows_of<ColliderId>(ids),
                        [&](ColliderId id) { return position_of(space->get(id).shape); });
      });
}

void bind_moves(nb::class_<BoundSpace>& bound) {
  bound
      .def("move_one_to",
           [](const BoundSpace& self, Any id, Any position) {
             self.write()->move_to(as<ColliderId>(id, "id"), as<Vec2>(position, "position"));
           })
      .def("move_one_by",
           [](const BoundSpace& self, Any id, Any offset) {
             self.write()->move_by(as<ColliderId>(id, "id"), as<Vec2>(offset, "offset"));
           })
      .def("move_to",
           [](const BoundSpace& self, const Given<IdNumber>& ids, const Given<float>& positions) {
             self.write()->move_to(rows_of<ColliderId>(ids), rows_of<Vec2>(positions));
           })
      .def("move_by",
           [](const BoundSpace& self, const Given<IdNumber>& ids, const Given<float>& offsets) {
             self.write()->move_by(rows_of<ColliderId>(ids), rows_of<Vec2>(offsets));
           })
      .def("move_and_slide",
           [](const BoundSpace& self, Any id, Any motion, const nb::dict& options) {
             return self.write()->move_and_slide(as<ColliderId>(id, "id"),
                                                 as<Vec2>(motion, "motion"),
                                                 updated(SlideOptions(), options));
           })
      .def("slide", [](const BoundSpace& self, Any shape, Any motion, const nb::dict& options) {
        return self.read()->slide(as<Shape>(shape, "shape"), as<Vec2>(motion, "motion"),
                                  updated(SlideOptions(), options));
      });
}

}  // namespace

void bind_space(nb::module_& module) {
  nb::class_<BoundSpace> bound(module, "Space");
  bind_ids<ColliderId>(bound);
  bind_searches<ColliderId, Shape>(bound, "");
  bind_searches<ColliderId, ColliderId>(bound, "_from");
  bind_colliders(bound);
  bind_moves(bound);
  bound
      .def_static("create",
                  [](const nb::dict& options) {
                    return BoundSpace::around(Space(updated(SpaceOptions(), options)), "space");
                  })
      .def("set_options",
           [](const BoundSpace& self, const nb::dict& changes) {
             const Access space = self.write();
             space->set_options(updated(space->options(), changes));
           })
      .def("pairs",
           [](const BoundSpace& self, Any first, Any second, Any filter) {
             return array_of(self.read()->pairs(as<Layers>(first, "first"),
                                                as<Layers>(second, "second"),
                                                as<ColliderPairFilter>(filter, "filter")));
           })
      .def("consume",
           [](const BoundSpace& self, Any first, Any second, Any filter) {
             return array_of(self.write()->consume(as<Layers>(first, "first"),
                                                   as<Layers>(second, "second"),
                                                   as<ColliderPairFilter>(filter, "filter")));
           })
      .def("to_svg",
           [](const BoundSpace& self, const nb::dict& options, Any y_up) {
             return to_svg(self.read()->draw(updated(DrawOptions(), options)),
                           {.y_up = as<bool>(y_up, "y_up")});
           })
      .def("snapshot",
           [](const BoundSpace& self) {
             return to_bytes(detail::Inspector::snapshot(*self.read()));
           })
      .def_static("restored", [](const nb::bytes& snapshot) {
        return BoundSpace::around(detail::Inspector::restored_space(span_of(snapshot)), "space");
      });
}

}  // namespace carom::python
