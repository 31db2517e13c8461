// `World::step`: prepare, solve into a second set of columns, publish the events, and commit.

#include <algorithm>
#include <utility>

#include "disks/fields.hpp"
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
  state_->run_sources(*this, dt);
}

void World::State::stand_still() noexcept {
  free_removed_indices();
  reports.clear();
  has_loads = false;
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
  has_loads = false;
  disks.drop_idle_columns();
  const bool has_bath = intervals_per_kick() > 0;
  const bool keeps_true_time =
      options.solver == Solver::continuous &&
      (options.gravity != Vec2{} || std::as_const(obstacles).space().size() > 0 ||
       !disks.forces().empty() || !links.empty() || disks.has.growth_rate || has_bath ||
       options.wall_temperature != 0);
  float own_drag = 0;
  if ((options.drag > 0 || has_bath) && disks.has.drag)
    for (const float rate : disks.drag) own_drag = std::max(own_drag, rate);
  const detail::Drag drag(options.drag, own_drag, dt, keeps_true_time ? detail::most_parts : 1,
                          intervals_per_kick());

  const detail::Step step = prepare(executor, drag, dt);
  Statistics result = solve(step);
  if (keeps_true_time && !drag.is_resolved()) result.limited_steps = 1;
  if (step.journal->loads.is_on() && result.sleeping > 0) add_resting_loads(step, dt);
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
  obstacles.prepare(dt, step.dt, physics.x.dither);
  // Tags mark the disks that are gone.
  if (obstacles.has_sink()) disks.provide({.tag = true});
  kinds.tidy();
  kinds.expect_sinks(obstacles.has_sink());
  layering.update(kinds, detail::pushing);
  step.merges_layers = layering.mostly_meet();
  step.links = &links;
  step.physics.locks = kinds.has_locks() ? &kinds : nullptr;
  step.physics.is_varied = !disks.forces().empty() || kinds.has_locks() || !links.empty() ||
                           disks.has.growth_rate || (options.drag > 0 && obstacles.any_runs());
  step.physics.has_true_drag = step.physics.is_varied && drag.is_resolved();
  step.physics.surfaces.has_loss |= options.drag > 0 || disks.has.drag;
  step.forcing = detail::survey_forces(step.executor, step.physics, disks);
  detail::check_forces(step, disks);
  step.growth_per_radius = detail::check_growth(step, disks);
  step.gauge = &next_gauge;
  prepare_heat(step, dt);

  using Detail = detail::Loads::Detail;
  const Detail wanted = watched;
  reports.journal().loads.begin_step(
      wanted != Detail::none && disks.has.material ? Detail::by_disk : wanted, ids.index_limit(),
      obstacles);
  reports.begin(options, step);
  step.may_sleep = options.sleep && step.bath.temperature == 0;
  step.max_substeps = options.max_substeps;
  step.journal = &reports.journal();
  step.sensors = reports.sensors();
  return step;
}

std::uint32_t World::State::intervals_per_kick() const {
  if (options.bath_temperature == 0 || (options.drag == 0 && !disks.has.drag)) return 0;
  return links.empty() ? 1 : 2;
}

void World::State::prepare_heat(detail::Step& step, float dt) {
  const detail::Noise noise{options.seed, steps};
  if (options.wall_temperature != 0 || obstacles.has_thermal()) {
    thermal.begin_step(options.wall_temperature, noise, ids.index_limit());
    step.physics.thermal = &thermal;
  }
  const std::uint32_t per_kick = intervals_per_kick();
  if (per_kick == 0) return;
  const std::uint32_t intervals = step.drag->intervals();
  step.bath = {options.bath_temperature, noise, intervals, per_kick,
               dt / static_cast<float>(intervals) * static_cast<float>(per_kick)};
  stirred.shape_like(disks);
  for_each_column([](const auto& from, auto& to) { std::ranges::copy(from, to.begin()); }, disks,
                  stirred);
  step.bath.stir(step.executor, step.physics, 0, stirred);
}

Statistics World::State::solve(detail::Step step) {
  const detail::Columns& before = step.bath.temperature > 0 ? stirred : disks;
  const auto advance_disks = [&] {
    next_gauge = gauge;
    return options.solver == Solver::discrete
               ? discrete.advance(step, before, next_disks, workspace)
               : continuous.advance(step, before, next_disks, workspace);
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
  result.removed = reports.events().removed.size();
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
  gauge = next_gauge;
  has_loads = watched.exchange(detail::Loads::Detail::none) != detail::Loads::Detail::none;

  free_removed_indices();
  for (const ParticleId id : reports.events().removed) {
    take_out(ids.row_in_use(id.index, disks.index));
    ids.end(id);
    retired.push_back(id.index);
  }
}

void World::State::run_sources(World& world, float dt) {
  for (std::size_t place = 0; place < feeds.size(); ++place) {
    if (!detail::run_source(world, place, dt, feeds[place], reports.added))
      statistics.waiting_steps = 1;
  }
  statistics.added = reports.added.size();
}

void World::State::free_removed_indices() noexcept {
  for (const std::uint32_t number : retired) ids.reuse(number);
  retired.clear();
}

}  // namespace carom
