#include <algorithm>

#include <carom/particle.hpp>
#include <carom/space.hpp>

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
  if (!std::holds_alternative<Rect>(shape) && !std::holds_alternative<Circle>(shape)) {
    fail("the shape to slide must be a rectangle or a circle");
  }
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
  [[nodiscard]] const Collider& at(ColliderId id) const {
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

  void check_reshape(ColliderId id, const Shape& shape) const {
    const bool is_sensor = at(id).sensor;
    check(shape);
    tracker().check(shape, is_sensor);
  }

  void reshape(ColliderId id, const Shape& shape) {
    check_reshape(id, shape);
    change_shape(id.index, [&](Shape& own) { own = shape; });
  }

  void put(ColliderId id, Vec2 position) {
    const Shape& shape = at(id).shape;
    if (!is_in_range(position)) check_point("the position", position);
    if (std::holds_alternative<Segment>(shape) || tracker().limits_moves()) {
      Shape there = shape;
      place(there, position);
      reshape(id, there);
    } else {
      change_shape(id.index, [&](Shape& own) { place(own, position); });
    }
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

Collider Space::get(ColliderId id) const { return state_->at(id); }

void Space::set(ColliderId id, const Collider& collider) {
  const bool jumps = state_->at(id).shape != collider.shape;
  check_collider(collider, state_->tracker());
  state_->set(id.index, collider);
  state_->tracker().carried(id.index, {});
  if (jumps) state_->tracker().jumped(id.index);
}

void Space::set_shape(ColliderId id, const Shape& shape) {
  state_->reshape(id, shape);
  state_->tracker().jumped(id.index);
}

void Space::move_to(ColliderId id, Vec2 position) {
  state_->put(id, position);
  state_->tracker().jumped(id.index);
}

void Space::move_by(ColliderId id, Vec2 offset) {
  const Shape& shape = state_->at(id).shape;
  const Vec2 position = position_of(shape) + offset;
  if (std::holds_alternative<Segment>(shape) || !is_in_range(position)) {
    state_->reshape(id, moved(shape, offset));
  } else {
    state_->put(id, position);
  }
  state_->tracker().carried(id.index, offset);
}

void Space::move_to(std::span<const ColliderId> ids, std::span<const Vec2> positions) {
  detail::check_one_each(ids.size(), positions.size(), "positions");
  state_->check_distinct(ids);
  for (std::size_t at = 0; at < ids.size(); ++at) {
    check_point("the position", positions[at]);
    Shape there = state_->at(ids[at]).shape;
    place(there, positions[at]);
    state_->check_reshape(ids[at], there);
  }
  for (std::size_t at = 0; at < ids.size(); ++at) move_to(ids[at], positions[at]);
}

void Space::move_by(std::span<const ColliderId> ids, std::span<const Vec2> offsets) {
  detail::check_one_each(ids.size(), offsets.size(), "offsets");
  state_->check_distinct(ids);
  for (std::size_t at = 0; at < ids.size(); ++at) {
    state_->check_reshape(ids[at], moved(state_->at(ids[at]).shape, offsets[at]));
  }
  for (std::size_t at = 0; at < ids.size(); ++at) move_by(ids[at], offsets[at]);
}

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
  const Shape& shape = state_->at(id).shape;
  check_slide(shape, motion, options);
  SlideResult result = space::slide(*state_, shape, motion, options, id);
  if (const Vec2 start = position_of(shape); result.position != start) {
    state_->put(id, result.position);
    state_->tracker().carried(id.index, result.position - start);
  }
  return result;
}

SlideResult Space::slide(const Shape& shape, Vec2 motion, const SlideOptions& options) const {
  check_slide(shape, motion, options);
  return space::slide(*state_, shape, motion, options, {});
}

Drawing Space::draw(const DrawOptions& options) const {
  if (options.region) check(*options.region);
  return space::draw(*state_, options);
}

}  // namespace carom
