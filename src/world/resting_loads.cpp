// Sleepers take no part in a step, but still bear their forces.

#include "motion/images.hpp"
#include "world/snapshot/contact_forces.hpp"
#include "world/state.hpp"

namespace carom {

void World::State::add_resting_loads(const detail::Step& step, float dt) {
  const detail::Sleep& sleep = continuous.sleep();
  if (!sleep.has_any()) return;
  detail::Loads& loads = step.journal->loads;
  if (!sleep.revision() || sleep.revision() != resting_revision ||
      resting.detail() != loads.detail()) {
    resting_revision.reset();
    resting.begin_step(loads.detail(), ids.index_limit(), obstacles);
    find_resting_loads(step.physics);
    resting_revision = sleep.revision();
  }
  loads.add(resting, dt);
}

void World::State::find_resting_loads(const detail::Physics& physics) {
  using namespace detail;
  using geometry::widened;
  resting.clear();
  Loads::Writer writer(resting);
  const auto circle_of = [&](std::uint32_t disk) { return disks.circle(row(ids.id_in_use(disk))); };
  // The force is on `a`.
  const auto add_between = [&](std::uint32_t a, std::uint32_t b, const auto& force_along) {
    Vec2d arm = widened(circle_of(a).centre) - widened(circle_of(b).centre);
    arm = arm - nearest_shift(arm, physics.period());
    const Virial virial = virial_of(arm, force_along(geometry::unit(arm)));
    writer.add_to_total(virial);
    writer.share_out({a, circle_of(a).radius}, {b, circle_of(b).radius}, virial);
  };

  const Sleep& sleep = continuous.sleep();
  const auto is_at_rest = [&](std::uint32_t disk, std::uint32_t other) {
    return sleep.is_asleep(disk) ||
           (sleep.rest_of(disk) == Rest::anchored && sleep.rest_of(other) != Rest::awake);
  };
  const ContinuousSolver::Cache& cache = continuous.cache();
  const ContactForces forces =
      forces_in(cache.memory, disks, kinds, ids.index_limit(), cache.forgotten);
  for (std::size_t at = 0; at < forces.disk.size(); ++at) {
    const std::uint32_t disk = forces.disk[at];
    if (!is_at_rest(disk, forces.other[at])) continue;
    const auto force_along = [&](Vec2d normal) {
      return (normal * forces.normal_force[at] -
              geometry::turned(normal) * forces.tangent_force[at]) *
             double{forces.force_scale};
    };
    if (forces.other[at] < most_indices) {
      add_between(disk, forces.other[at], force_along);
    } else if (const auto contact = contact_between(physics, disk, forces.other[at])) {
      const Vec2d normal = widened(contact->normal);
      writer.against(disk,
                     contact->second.is_wall()
                         ? ContactMemory::side_of_partner(forces.other[at])
                         : Loads::first_obstacle + contact->second.obstacle.index,
                     normal * double{circle_of(disk).radius}, {force_along(normal)});
    }
  }
  for (std::uint32_t at = 0; at < links.rows().size(); ++at) {
    const StoredLink& link = links.rows()[at];
    if (links.ids().is_in_use(at) && sleep.is_asleep(link.disks[0]) && link.force != 0)
      add_between(link.disks[0], link.disks[1],
                  [&](Vec2d normal) { return normal * -double{link.force}; });
  }
  writer.finish();
  resting.end_part();
}

}  // namespace carom
