#include <algorithm>
#include <cmath>
#include <utility>

#include "dynamics/motion/drag.hpp"
#include "dynamics/world/state.hpp"
#include "grid/pair_writer.hpp"
#include "platform/fail.hpp"
#include "platform/stopwatch.hpp"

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
  if (!(dt >= 0 && std::isfinite(dt))) fail("dt is ", dt, ", but must be finite and not negative");
  constexpr float farthest_fall = 1e30F;
  const Vec2 gravity = options().gravity;
  if (dt > 0 &&
      !((std::abs(gravity.x) + std::abs(gravity.y)) * dt * std::max(dt, 1.0F) <= farthest_fall)) {
    fail("dt is ", dt, ", in which the gravity ", gravity, " takes a disk beyond float32's range");
  }
  if (dt == 0) {
    state_->free_removed_indices();
    state_->reports.clear();
    state_->statistics = {};
    return;
  }
  try {
    state_->statistics = state_->advance(dt);
  } catch (const detail::BadDisk& bad) {
    fail("the disk with index ", bad.index, " and generation ", id(bad.index).generation, " has ",
         bad.fault);
  } catch (const detail::TooManyPairs& excess) {
    fail("the step was refused, as over ", excess.limit,
         " pairs of disks meet in it: spread the disks out, shorten dt, or raise max_pairs");
  }
  state_->commit(dt);
}

Statistics World::State::advance(float dt) {
  const detail::Executor executor(options.threads, options.simd);
  const detail::Drag drag(options.drag, dt);
  detail::Step step =
      drag.folded_into({.executor = executor.sized_for(disks.size()),
                        .physics = detail::physics_of(options, surfaces.view()),
                        .search = {options.broadphase, most_pairs(options, disks.size()), period()},
                        .dt = dt,
                        .index_limit = ids.index_limit(),
                        .kinds = &kinds,
                        .layering = &layering,
                        .obstacles = &obstacles});
  detail::check_spins(step.executor, disks);
  kinds.tidy();
  layering.update(kinds, detail::pushing);
  obstacles.prepare(dt, step.dt);
  reports.begin(options, step);

  Statistics result = options.solver == Solver::discrete
                          ? discrete.advance(step, disks, next_disks, workspace)
                          : continuous.advance(step, disks, next_disks, workspace);
  drag.slow_down(step.executor, next_disks);

  detail::Stopwatch watch;
  const detail::Calendar calendar{ids, obstacles, time, dt};
  const std::size_t removals = reports.conclude(options, calendar);
  continuous.reserve_forgetting(removals);
  retired.reserve(removals);
  reports.publish(options, step, calendar);
  result.seconds.events += watch.lap("events");

  result.crushed_particles = reports.events().crushed.size();
  result.duration = dt;
  result.threads = executor.threads();
  return result;
}

void World::State::commit(float dt) noexcept {
  if (options.solver == Solver::discrete) {
    continuous.forget_contacts();
  } else {
    continuous.commit();
  }
  std::swap(disks, next_disks);
  ids.all_moved();
  index.all_changed();
  obstacles.commit();
  time += double{dt};
  ++steps;

  free_removed_indices();
  for (const ParticleId id : reports.events().removed) {
    take_out(row(id));
    ids.end(id);
    retired.push_back(id.index);
  }
}

void World::State::free_removed_indices() noexcept {
  for (const std::uint32_t number : retired) ids.reuse(number);
  retired.clear();
}

}  // namespace carom
