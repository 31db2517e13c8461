#include <algorithm>
#include <utility>

#include "grid/pair_writer.hpp"
#include "motion/dither.hpp"
#include "motion/drag.hpp"
#include "platform/fail.hpp"
#include "platform/stopwatch.hpp"
#include "step/splitting.hpp"
#include "world/checks.hpp"
#include "world/state.hpp"

namespace carom {
namespace {

using detail::fail;

/// A pair with a lasting contact takes some 200 bytes, where one that is only listed takes 8.
std::uint64_t most_pairs(const WorldOptions& options, std::uint64_t disks) {
  constexpr std::uint64_t in_any_world = std::uint64_t{1} << 22U;
  constexpr std::uint64_t per_disk = 32;
  if (options.max_pairs > 0 || options.solver == Solver::discrete) return options.max_pairs;
  return std::max(in_any_world, per_disk * disks);
}

}  // namespace

void World::step(float dt) {
  detail::check_time_step(dt);
  detail::check_fall(options().gravity, dt);
  if (dt == 0) {
    state_->stand_still();
    return;
  }
  state_->statistics = state_->advance_or_refuse(dt);
  state_->commit(dt);
}

void World::State::stand_still() noexcept {
  free_removed_indices();
  reports.clear();
  statistics = {};
}

Statistics World::State::advance_or_refuse(float dt) {
  try {
    return advance(dt);
  } catch (const detail::BadDisk& bad) {
    fail("the disk with index ", bad.index, " and generation ", ids.id(bad.index).generation,
         " has ", bad.fault);
  } catch (const detail::TooManyPairs& excess) {
    fail("the step was refused, as over ", excess.limit,
         " pairs of disks meet in it: spread the disks out, shorten dt, or raise max_pairs");
  }
}

Statistics World::State::advance(float dt) {
  const detail::Executor executor(detail::machine_of(options));
  disks.drop_idle_forces();
  const bool keeps_true_time =
      options.solver == Solver::continuous &&
      (options.gravity != Vec2{} || std::as_const(obstacles).space().size() > 0 ||
       !disks.forces().empty() || !links.empty());
  float own_drag = 0;
  if (options.drag > 0 && disks.has.drag)
    for (const float rate : disks.drag) own_drag = std::max(own_drag, rate);
  const detail::Drag drag(options.drag, own_drag, dt, keeps_true_time ? detail::most_parts : 1);

  const detail::Step step = prepare(executor, drag, dt);
  Statistics result = solve(step);
  if (keeps_true_time && !drag.is_resolved()) result.limited_steps = 1;
  if (options.track_angles)
    angles.advance(step.executor, disks, ids.index_limit(), options.drag, dt, step.physics.x.dither,
                   next_disks);
  publish_events(step, drag, result);

  result.duration = dt;
  result.threads = executor.threads();
  return result;
}

detail::Step World::State::prepare(const detail::Executor& executor, const detail::Drag& drag,
                                   float dt) {
  detail::Physics physics = drag.folded_into(detail::physics_of(options, surfaces.view()));
  physics.x.dither = physics.y.dither = detail::dither_of(steps);
  const detail::Stage stage{executor.sized_for(disks.size()),
                            {options.broadphase, most_pairs(options, disks.size()), period()},
                            &kinds,
                            &layering,
                            &obstacles};
  detail::Step step{stage, physics, drag.solver_dt(), steps, ids.index_limit(), &drag};

  detail::check_spins(step.executor, disks);
  kinds.tidy();
  layering.update(kinds, detail::pushing);
  step.merges_layers = layering.mostly_meet();
  obstacles.prepare(dt, step.dt, physics.x.dither);
  step.links = &links;
  step.physics.locks = kinds.has_locks() ? &kinds : nullptr;
  step.physics.is_varied = !disks.forces().empty() || kinds.has_locks() || !links.empty() ||
                           (options.drag > 0 && obstacles.any_runs());
  step.physics.has_true_drag = step.physics.is_varied && drag.is_resolved();
  step.physics.surfaces.has_loss |= options.drag > 0 || disks.has.drag;
  step.forcing = detail::survey_forces(step.executor, step.physics, disks);
  detail::check_forces(step, disks);
  reports.begin(options, step);
  step.may_sleep = options.sleep;
  step.max_substeps = options.max_substeps;
  step.journal = &reports.journal();
  step.sensors = reports.sensors();
  return step;
}

Statistics World::State::solve(detail::Step step) {
  const auto advance_disks = [&] {
    return options.solver == Solver::discrete
               ? discrete.advance(step, disks, next_disks, workspace)
               : continuous.advance(step, disks, next_disks, workspace);
  };
  try {
    return advance_disks();
  } catch (const detail::CrowdedLayers&) {
    step.merges_layers = false;
    reports.begin(options, step);
    return advance_disks();
  }
}

void World::State::publish_events(const detail::Step& step, const detail::Drag& drag,
                                  Statistics& result) {
  detail::Stopwatch watch;
  const detail::Calendar calendar{ids, obstacles, time, drag};
  const std::size_t removals = reports.conclude(options, next_disks, calendar);
  // Once the events are out, nothing may fail.
  continuous.reserve_forgetting(removals);
  retired.reserve(removals);
  reports.publish(
      options, step, calendar,
      options.solver == Solver::continuous ? continuous.broken_links() : std::span<const LinkId>());
  result.crushed_particles = reports.events().crushed.size();
  result.seconds.events += watch.lap("events");
}

void World::State::commit(float dt) noexcept {
  if (options.solver == Solver::discrete) {
    continuous.forget_contacts();
  } else {
    continuous.commit(links);
  }
  std::swap(disks, next_disks);
  ids.all_moved();
  index.all_changed();
  obstacles.commit();
  time += double{dt};
  ++steps;

  free_removed_indices();
  for (const ParticleId id : reports.events().removed) {
    take_out(ids.row_in_use(id.index, disks.index));
    ids.end(id);
    retired.push_back(id.index);
  }
}

void World::State::free_removed_indices() noexcept {
  for (const std::uint32_t number : retired) ids.reuse(number);
  retired.clear();
}

}  // namespace carom
