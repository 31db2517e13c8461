// `Space`, the public front: it checks the arguments, and passes them on.

#include <algorithm>

#include <carom/particle.hpp>
#include <carom/space.hpp>

#include "geometry/bitmap.hpp"
#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"
#include "platform/fault.hpp"
#include "space/fields.hpp"
#include "space/queries.hpp"

namespace carom {
namespace {

using detail::fail;
using namespace detail::geometry;
namespace space = detail::space;

void check_sweep(const Shape& shape, Vec2 motion) {
  check(shape);
  check_finite("the motion", motion);
}

void check_slide(const Shape& shape, Vec2 motion, const SlideOptions& options) {
  check_sweep(shape, motion);
  refuse_any(detail::find_range_fault(options));
  if (!space::can_slide(shape))
    fail(
        "the shape to slide must be a rectangle or a circle, or a capsule; a rectangle must not be "
        "turned");
  if (const Box bounds = hull_of(shape).bounds(); Convex::of(bounds).is_empty()) {
    fail("the size of the shape to slide is ", narrowed(bounds.size()), ", but must be positive");
  }
}

}  // namespace

struct Space::State : space::Colliders {
  [[noreturn]] static void refuse(ColliderId id) {
    // A collider from a snapshot of format 1 has such an id too.
    if (id != ColliderId() && detail::kind_of_generation(id.generation) == detail::IdKind::disk) {
      fail("the id with index ", id.index,
           " looks like the id of a disk, or is stale: no collider in this space has it");
    }
    fail("the id with index ", id.index, " and generation ", id.generation,
         " is stale: its collider was removed, or was never in this space");
  }
  [[nodiscard]] const space::Placed& at(ColliderId id) const {
    if (!ids().contains(id)) refuse(id);
    return (*this)[id.index];
  }

  void check_distinct(std::span<const ColliderId> given) const {
    std::vector<bool> is_seen(ids().index_limit());
    for (const ColliderId id : given) {
      static_cast<void>(at(id));
      if (is_seen[id.index])
        fail("the id with index ", id.index, " comes twice, but may come only once");
      is_seen[id.index] = true;
    }
  }

  /// Throws `Error` unless `move` may be done to the collider's shape.
  void check_move(ColliderId id, const auto& move) const {
    static_cast<void>(at(id));
    Collider there = given(id.index);
    space::move_with_pivot(there, move);
    check_collider(there, tracker());
  }

  /// `position` is where that takes it.
  void move_checked(ColliderId id, Vec2 position, const auto& how) {
    const space::Placed& collider = at(id);
    if (!is_in_range(position)) check_point("the position", position);
    if (!has_one_point(collider.shape) || tracker().limits_moves() || machine(id.index) != nullptr)
      check_move(id, how);
    change_shape(id.index, how);
  }

  void put(ColliderId id, Vec2 position) {
    move_checked(id, position, [&](Shape& own) { place(own, position); });
  }

  void paint(ColliderId id, const Shape& brush, bool value) {
    const auto* const placed = std::get_if<PlacedMask>(&at(id).shape);
    if (placed == nullptr)
      fail("the collider with index ", id.index,
           " is no mask, so it has no pixels to carve or fill");
    check(brush);
    // What is filled in may lie anywhere in the image.
    const Vec2 size =
        Vec2{static_cast<float>(placed->mask.width()), static_cast<float>(placed->mask.height())} *
        placed->pixel_size;
    const Box image = hull_of(Rect{placed->corner.x, placed->corner.y, size.x, size.y}).bounds();
    const Box area = hull_of(brush).bounds();
    if (const Box both{higher(image.low, area.low), lower(image.high, area.high)};
        value && !Convex::of(both).is_empty())
      tracker().check(Segment{narrowed(both.low), narrowed(both.high)});

    auto& digs = tracker().digs;
    if (tracker().holder() != nullptr) digs.reserve(digs.size() + 1);
    space::ChangeTracker::Dig dig{id.index, {}, Bitmap::of(placed->mask).stamp};
    change_shape(id.index, [&](Shape& own) {
      dig.pixels = detail::geometry::paint(std::get<PlacedMask>(own), brush, value);
    });
    dig.stamp_after = Bitmap::of(placed->mask).stamp;
    if (tracker().holder() != nullptr && !dig.pixels.is_empty()) digs.push_back(dig);
  }
};

space::Colliders* space::Tenancy::inside(Space& space) { return space.state_.get(); }
const space::Colliders* space::Tenancy::inside(const Space& space) { return space.state_.get(); }

Space::Space(const SpaceOptions& options) : state_(std::make_unique<State>()) {
  set_options(options);
}
Space::Space(Space&& other) noexcept = default;
Space& Space::operator=(Space&& other) noexcept = default;
Space::~Space() = default;

const SpaceOptions& Space::options() const { return state_->options(); }

void Space::set_options(const SpaceOptions& options) {
  refuse_any(detail::find_range_fault(options));
  [[maybe_unused]] const detail::Executor checked(detail::machine_of(options));
  state_->set_options(options);
}

ColliderId Space::add(const Collider& collider) {
  check_collider(collider, state_->tracker());
  if (size() == max_particles) fail("a space can hold at most ", max_particles, " colliders");
  const ColliderId id = state_->add(collider);
  state_->tracker().jumped(id.index);
  return id;
}

std::vector<ColliderId> Space::add(std::span<const Collider> colliders) {
  for (std::size_t at = 0; at < colliders.size(); ++at) {
    try {
      check_collider(colliders[at], state_->tracker());
    } catch (const Error& fault) {
      fail("collider ", at, ": ", fault.what());
    }
  }
  std::vector<ColliderId> added;
  added.reserve(colliders.size());
  try {
    for (const Collider& collider : colliders) added.push_back(add(collider));
  } catch (...) {
    // In reverse, so that the same indices are handed out next.
    std::for_each(added.rbegin(), added.rend(), [&](ColliderId id) { state_->remove(id); });
    throw;
  }
  return added;
}

void Space::remove(ColliderId id) {
  static_cast<void>(state_->at(id));
  state_->remove(id);
  state_->tracker().jumped(id.index);
}

void Space::remove(std::span<const ColliderId> ids) {
  state_->check_distinct(ids);
  for (const ColliderId id : ids) remove(id);
}

std::size_t Space::size() const { return state_->size(); }
std::size_t Space::index_limit() const { return state_->ids().index_limit(); }
bool Space::contains(ColliderId id) const { return state_->ids().contains(id); }

ColliderId Space::id(std::uint32_t index) const {
  if (!state_->ids().is_in_use(index)) fail("no collider has the index ", index);
  return state_->ids().id(index);
}

std::vector<ColliderId> Space::ids(Layers layers) const { return state_->with(layers); }

Collider Space::get(ColliderId id) const {
  static_cast<void>(state_->at(id));
  return state_->given(id.index);
}

void Space::set(ColliderId id, const Collider& collider) {
  const Collider old = get(id);
  check_collider(collider, state_->tracker());
  const bool jumps = old.shape != collider.shape || old.angle != collider.angle;
  state_->set(id.index, collider);
  state_->tracker().carried(id.index, {});
  if (jumps) state_->tracker().jumped(id.index);
}

void Space::set_shape(ColliderId id, const Shape& shape) {
  Collider collider = get(id);
  collider.shape = shape;
  check_collider(collider, state_->tracker());
  state_->set(id.index, collider);
  state_->tracker().jumped(id.index);
}

void Space::move_to(ColliderId id, Vec2 position) {
  state_->put(id, position);
  state_->tracker().jumped(id.index);
}

void Space::move_by(ColliderId id, Vec2 offset) {
  static_cast<void>(state_->at(id));
  check_finite("the offset", offset);
  state_->move_checked(id, position_of(state_->given_shape(id.index)) + offset,
                       [&](Shape& own) { shift(own, offset); });
  state_->tracker().carried(id.index, offset);
}

void Space::move_to(std::span<const ColliderId> ids, std::span<const Vec2> positions) {
  detail::check_one_each(ids.size(), positions.size(), "positions");
  state_->check_distinct(ids);
  for (std::size_t at = 0; at < ids.size(); ++at) {
    check_point("the position", positions[at]);
    state_->check_move(ids[at], [&](Shape& own) { place(own, positions[at]); });
  }
  for (std::size_t at = 0; at < ids.size(); ++at) move_to(ids[at], positions[at]);
}

void Space::move_by(std::span<const ColliderId> ids, std::span<const Vec2> offsets) {
  detail::check_one_each(ids.size(), offsets.size(), "offsets");
  state_->check_distinct(ids);
  for (std::size_t at = 0; at < ids.size(); ++at) {
    check_finite("the offset", offsets[at]);
    state_->check_move(ids[at], [&](Shape& own) { shift(own, offsets[at]); });
  }
  for (std::size_t at = 0; at < ids.size(); ++at) move_by(ids[at], offsets[at]);
}

void Space::carve(ColliderId id, const Shape& shape) { state_->paint(id, shape, false); }
void Space::fill(ColliderId id, const Shape& shape) { state_->paint(id, shape, true); }

std::vector<ColliderId> Space::query(const Shape& shape, Layers layers,
                                     const ColliderFilter& filter) const {
  check(shape);
  return space::query(*state_, shape, {layers, filter});
}

std::vector<ColliderId> Space::query(ColliderId id, Layers layers,
                                     const ColliderFilter& filter) const {
  return space::query(*state_, state_->at(id).shape, {layers, filter, id});
}

std::vector<ColliderPair> Space::pairs(Layers first, Layers second,
                                       const ColliderPairFilter& filter) const {
  std::vector<ColliderPair> found = space::pairs(*state_, first, second);
  if (filter)
    std::erase_if(found, [&](ColliderPair pair) { return !filter(pair.first, pair.second); });
  return found;
}

std::vector<ColliderPair> Space::consume(Layers first, Layers second,
                                         const ColliderPairFilter& filter) {
  std::vector<ColliderPair> hits;
  const auto is_used_up = [&](ColliderId id) {
    return !hits.empty() && id <= hits.back().first &&
           (id == hits.back().first ||
            std::ranges::binary_search(hits, id, {}, &ColliderPair::first));
  };
  for (const ColliderPair pair : pairs(first, second)) {
    const bool may_be_used_up = ((*state_)[pair.second.index].layer & first) != 0;
    if (is_used_up(pair.first) || (may_be_used_up && is_used_up(pair.second))) continue;
    if (!filter || filter(pair.first, pair.second)) hits.push_back(pair);
  }
  for (const ColliderPair hit : hits) remove(hit.first);
  return hits;
}

std::optional<ColliderCastHit> Space::cast(const Shape& shape, Vec2 motion, Layers layers,
                                           const ColliderFilter& filter) const {
  check_sweep(shape, motion);
  return space::cast(*state_, shape, motion, {layers, filter});
}

std::vector<ColliderCastHit> Space::cast_all(const Shape& shape, Vec2 motion, Layers layers,
                                             const ColliderFilter& filter) const {
  check_sweep(shape, motion);
  return space::cast_all(*state_, shape, motion, {layers, filter});
}

std::optional<ColliderCastHit> Space::cast(ColliderId id, Vec2 motion, Layers layers,
                                           const ColliderFilter& filter) const {
  check_finite("the motion", motion);
  return space::cast(*state_, state_->at(id).shape, motion, {layers, filter, id});
}

std::vector<ColliderCastHit> Space::cast_all(ColliderId id, Vec2 motion, Layers layers,
                                             const ColliderFilter& filter) const {
  check_finite("the motion", motion);
  return space::cast_all(*state_, state_->at(id).shape, motion, {layers, filter, id});
}

SlideResult Space::move_and_slide(ColliderId id, Vec2 motion, const SlideOptions& options) {
  return space::Tenancy::move_and_slide(*this, id, {}, motion, options, nullptr);
}

SlideResult space::Tenancy::move_and_slide(Space& space, ColliderId id, Vec2 lead, Vec2 motion,
                                           const SlideOptions& options, const DiskSearch* disks) {
  Space::State& state = *space.state_;
  Shape shape = state.at(id).shape;
  check_slide(shape, motion, options);
  const Vec2 start = position_of(shape);
  shift(shape, lead);
  SlideResult result = slide(state, shape, motion, options, id, disks);
  const Vec2 offset = result.position - start;
  // A pose may put the shape somewhere else than its position.
  if (const Vec2 given = position_of(state.given_shape(id.index)); given != start)
    result.position = given + offset;
  if (offset != Vec2{}) {
    state.put(id, result.position);
    state.tracker().carried(id.index, offset);
  }
  return result;
}

SlideResult Space::slide(const Shape& shape, Vec2 motion, const SlideOptions& options) const {
  check_slide(shape, motion, options);
  return space::slide(*state_, shape, motion, options, {}, nullptr);
}

Shape posed_shape(const Collider& collider) {
  check_collider(collider, space::ChangeTracker());
  return detail::geometry::posed_copy(collider);
}

Drawing Space::draw(const DrawOptions& options) const {
  if (options.region) check(*options.region);
  return space::draw(*state_, options);
}

}  // namespace carom
