#include "space/colliders.hpp"

#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "platform/fault.hpp"
#include "space/fields.hpp"

namespace carom::detail::space {
namespace {

/// Every search looks at each. Further sets of layers share the last.
constexpr std::size_t most_crowds = 64;

}  // namespace

void check_collider(const Collider& collider, const ChangeTracker& tracker) {
  geometry::check(collider.shape);
  refuse_any(find_range_fault(collider));
  if (!is_posed(collider)) {
    tracker.check(collider.shape);
    return;
  }
  if (std::holds_alternative<PlacedMask>(collider.shape))
    fail(
        "a mask cannot turn or oscillate: leave out its angle, pivot, angular_velocity and "
        "oscillation");
  const Shape posed = geometry::posed_copy(collider);
  geometry::check(posed);
  tracker.check(posed);
}

void Colliders::set_options(const SpaceOptions& options) {
  if (options.cell_size != options_.cell_size) {
    const auto cover = [this](std::uint32_t index) { return cover_at(index); };
    for (const auto& crowd : crowds_) crowd->loosen(cover, places_);
  }
  options_ = options;
}

Crowd& Colliders::crowd_with_room_for(Layers layers) {
  auto found =
      std::ranges::find_if(crowds_, [&](const auto& one) { return one->layers() == layers; });
  if (found == crowds_.end())
    found = std::ranges::find_if(crowds_, [](const auto& one) { return one->size() == 0; });
  if (found == crowds_.end()) {
    if (crowds_.size() < most_crowds)
      crowds_.push_back(std::make_unique<Crowd>(static_cast<std::uint8_t>(crowds_.size())));
    found = crowds_.end() - 1;
  }
  (*found)->reserve(1);
  return **found;
}

ColliderId Colliders::add(const Collider& collider) {
  Crowd& crowd = crowd_with_room_for(collider.layer);
  ids_.reserve(1);
  // One spare, in case the id gets a new index.
  const std::size_t limit = ids_.index_limit() + 1;
  colliders_.resize(limit);
  places_.resize(limit);
  tracker_.reserve(limit);
  Prepared prepared = prepare(collider, limit);

  const ColliderId id = ids_.create();
  store(id.index, std::move(prepared), crowd);
  ++size_;
  return id;
}

Colliders::Prepared Colliders::prepare(const Collider& collider, std::size_t index_limit) {
  Prepared prepared{with_shape<Placed>(geometry::posed_copy(collider), collider), nullptr};
  if (!is_machine(collider)) return prepared;
  if (machines_.size() < index_limit) machines_.resize(index_limit);
  prepared.given = std::make_unique<Collider>(collider);
  return prepared;
}

void Colliders::store(std::uint32_t index, Prepared prepared, Crowd& crowd) {
  colliders_[index] = std::move(prepared.posed);
  if (index < machines_.size()) machines_[index] = std::move(prepared.given);
  crowd.insert(cover_at(index), colliders_[index].layer, places_);
}

void Colliders::adopt(ColliderIdPool ids) {
  colliders_.resize(ids.index_limit());
  places_.resize(ids.index_limit());
  ids_ = std::move(ids);
}

void Colliders::insert(std::uint32_t index, const Collider& collider) {
  Crowd& crowd = crowd_with_room_for(collider.layer);
  store(index, prepare(collider, index + 1), crowd);
  ++size_;
}

void Colliders::remove(ColliderId id) {
  crowds_[places_[id.index].crowd]->erase(id.index, places_);
  colliders_[id.index] = {};
  if (id.index < machines_.size()) machines_[id.index].reset();
  ids_.destroy(id);
  --size_;
}

void Colliders::set(std::uint32_t index, const Collider& collider) {
  Crowd& crowd = crowd_with_room_for(collider.layer);
  Prepared prepared = prepare(collider, index + 1);
  crowds_[places_[index].crowd]->erase(index, places_);
  store(index, std::move(prepared), crowd);
}

std::vector<ColliderId> Colliders::with(Layers layers) const {
  std::vector<ColliderId> found;
  for (std::uint32_t index = 0; index < ids_.index_limit(); ++index) {
    if ((colliders_[index].layer & layers) != 0) found.push_back(ids_.id(index));
  }
  return found;
}

void Colliders::for_each_crowd(Layers layers, FunctionRef<void(const Crowd&)> visit) const {
  for (const auto& crowd : crowds_) {
    if ((crowd->layers() & layers) == 0 || crowd->size() == 0) continue;
    if (!crowd->is_settled()) {
      const std::scoped_lock lock(settling_);
      if (!crowd->is_settled()) {
        const auto cover = [this](std::uint32_t index) { return cover_at(index); };
        crowd->settle(Executor(under_lock(machine_of(options_))), cover, colliders_, places_,
                      options_.cell_size);
      }
    }
    visit(*crowd);
  }
}

void Colliders::search(const Tube& tube, Layers layers, Finder find) const {
  const Trail trail(tube);
  double limit = go_on;
  for_each_crowd(layers, [&](const Crowd& crowd) {
    crowd.search(trail, limit, places_, [&](std::uint32_t index) {
      if ((colliders_[index].layer & layers) != 0) limit = find(index);
      return limit;
    });
  });
}

}  // namespace carom::detail::space
