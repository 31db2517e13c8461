// `World::contacts`: the solver's cache of forces, as callers see it.

#include <algorithm>
#include <tuple>

#include "events/gap.hpp"
#include "world/snapshot/contact_forces.hpp"
#include "world/state.hpp"

namespace carom {

std::optional<LastingContact> World::State::contact_between(const detail::Physics& physics,
                                                            std::uint32_t disk,
                                                            std::uint32_t other) const {
  const ParticleId first = ids.id_in_use(disk);
  const Circle own = disks.circle(row(first));
  const auto at = [&](const Party& second, const detail::Gap& gap) {
    // They may have parted in the last substep, or the caller may have moved one since.
    return gap.is_open() ? std::nullopt
                         : std::optional(LastingContact{first, second, gap.point, gap.normal});
  };
  if (other < detail::most_indices) {
    const ParticleId second = ids.id_in_use(other);
    return at({.particle = second, .layer = get(row(second)).layer},
              gap_to_disk(physics, own, disks.circle(row(second))));
  }
  const std::uint32_t side = detail::ContactMemory::side_of_partner(other);
  if (side < detail::ContactMemory::walls) return at({}, gap_to_wall(physics, own, side));

  const std::optional<ColliderId> id =
      obstacles.find(detail::ContactMemory::obstacle_of_side(side));
  if (!id) return std::nullopt;
  const Collider obstacle = obstacles.space().get(*id);
  return at({.obstacle = *id, .layer = obstacle.layer},
            gap_to_obstacle(physics, own, posed_shape(obstacle),
                            detail::ContactMemory::sector_of_side(side)));
}

std::vector<LastingContact> World::contacts(Layers layers) const {
  const State& state = *state_;
  const detail::ContinuousSolver::Cache& cache = state.continuous.cache();
  const detail::ContactForces forces =
      forces_in(cache.memory, state.disks, state.kinds, state.ids.index_limit(), cache.forgotten);
  const detail::Physics physics = detail::physics_of(state.options);
  const auto is_wanted = [&](std::uint32_t index) {
    return index < detail::most_indices && (get(id(index)).layer & layers) != 0;
  };

  std::vector<LastingContact> found;
  for (std::size_t at = 0; at < forces.disk.size(); ++at) {
    std::uint32_t first = std::min(forces.disk[at], forces.other[at]);
    std::uint32_t second = std::max(forces.disk[at], forces.other[at]);
    if (!is_wanted(first) && is_wanted(second)) std::swap(first, second);
    std::optional<LastingContact> contact = state.contact_between(physics, first, second);
    if (!contact || !(is_wanted(first) || (contact->second.layer & layers) != 0)) continue;
    contact->normal_force =
        static_cast<float>(forces.normal_force[at] * double{forces.force_scale});
    contact->tangent_force =
        static_cast<float>(0 - forces.tangent_force[at] * double{forces.force_scale});
    found.push_back(*contact);
  }
  std::ranges::sort(found, {}, [](const LastingContact& one) {
    return std::tuple(one.first, one.second.particle, one.second.obstacle, one.normal.x,
                      one.normal.y, one.normal_force);
  });
  return found;
}

}  // namespace carom
