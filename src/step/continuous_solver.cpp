#include "step/continuous_solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "events/sensors.hpp"
#include "grid/pair_budget.hpp"
#include "motion/dither.hpp"
#include "platform/dispatch.hpp"
#include "platform/stopwatch.hpp"
#include "step/flight.hpp"
#include "step/splitting.hpp"

namespace carom::detail {
namespace {

/// A step is split as the last one should have been. It is only begun again if its pairs show that
/// to be wrong by this factor, as at the first step.
constexpr double retry_factor = 2;

/// A step that ran into a bound is begun again with this many times the parts.
constexpr double overload_factor = 4;

/// Hits make swept bounds grow and move, and one that outgrows its cell costs far more than the
/// rest.
constexpr float bound_headroom = 1.4F;

/// The sum of two can still be squared.
constexpr float largest_bound_anywhere = 1e18F;

Part part_of(const Step& step, std::uint32_t number, std::uint32_t parts) {
  const Vec2 period = step.physics.period();
  const auto count = static_cast<float>(parts);
  Physics physics = step.physics;
  physics.x.dither = physics.y.dither = dither_of(step.number, number);
  return {physics,
          step.dt / count,
          step.dt,
          period == Vec2{} ? largest_bound_anywhere : largest_radius_in(period),
          static_cast<float>(number) / count,
          static_cast<float>(number + 1) / count,
          static_cast<float>(number % (parts / step.drag->intervals())) / count * step.dt};
}

void bin_bounds(const Step& step, const Part& part, const Columns& disks, float last_radius,
                Workspace& workspace) {
  const auto& kernel = kernels<PathKernels>(step.executor.simd());
  const auto bounds = [&](Range rows, CircleBlock& block) {
    const std::uint32_t first = rows.begin;
    kernel.first_bounds(part, &disks.x[first], &disks.y[first], &disks.vx[first], &disks.vy[first],
                        &disks.radius[first], rows.size(), {block.x, block.y, block.radius});
  };
  bin_disks(step, disks, bounds, {last_radius, bound_headroom}, workspace);
}

void count(const Tally& tally, Statistics& statistics) {
  ++statistics.parts;
  statistics.collisions += tally.pair_hits / 2;
  statistics.virial += tally.virial.value() / 2;
  statistics.wall_collisions += tally.static_hits;
  statistics.rounds += tally.most_hits;
  if ((tally.traits & limited) != 0) statistics.limited_steps = 1;
}

}  // namespace

void ContinuousSolver::forget(std::uint32_t index) {
  if (!cache_.memory.disks.empty()) cache_.forgotten.push_back(index);
}

/// A disk with no load is not held, and recalls no force. Nor may its neighbours recall theirs, for
/// a new disk with its index.
void ContinuousSolver::drop_forgotten(const Step& step) {
  if (cache_.forgotten.empty()) return;
  assign(step.executor, is_forgotten_, step.index_limit, 0);
  for (const std::uint32_t index : cache_.forgotten) is_forgotten_[index] = 1;
  const auto is_forgotten = [&](std::uint32_t index) {
    return index < step.index_limit && is_forgotten_[index] != 0;
  };
  for (ContactMemory::Disk& disk : cache_.memory.disks) {
    if (is_forgotten(disk.index)) disk.load = disk.lingering = 0;
  }
  for (ContactMemory::Forces& own : cache_.memory.forces) {
    for (std::size_t at = 0; at < ContactMemory::most_forces; ++at) {
      if (is_forgotten(own.partner[at])) own.force[at + 1] = {};
    }
  }
  cache_.forgotten.clear();
}

Statistics ContinuousSolver::advance(const Step& step, const Columns& before, Columns& after,
                                     Workspace& workspace) {
  drop_forgotten(step);
  collapsing_.clear();
  double wanted =
      std::max(cache_.hints.parts_per_time * double{step.dt}, parts_for_period(step, before));
  PhaseTimes seconds;
  while (true) {
    const std::uint32_t parts = whole_parts(wanted, step.drag->intervals());
    step.journal->clear();
    if (step.sensors != nullptr) step.sensors->clear();
    Attempt tried = attempt(step, parts, before, after, workspace);
    seconds += tried.statistics.seconds;
    wanted = tried.wanted;
    if (!tried.is_complete) continue;

    next_hints_ = {wanted / double{step.dt}, workspace.grid.groups()[0].max_radius};
    tried.statistics.seconds = seconds;
    return tried.statistics;
  }
}

void ContinuousSolver::commit() noexcept {
  std::swap(cache_.memory, next_memory_);
  cache_.hints = next_hints_;
}

ContinuousSolver::Attempt ContinuousSolver::attempt(const Step& step, std::uint32_t parts,
                                                    const Columns& before, Columns& after,
                                                    Workspace& workspace) {
  const bool can_split = parts < most_parts;
  Attempt tried;
  const auto give_up_for = [&](double wanted) {
    tried.wanted = wanted;
    return tried;
  };
  for (std::uint32_t done = 0; done < parts; ++done) {
    if (done > 0) std::swap(after, between_);
    const Part part = part_of(step, done, parts);
    const ContactMemory& last = done == 0 ? cache_.memory : next_memory_;
    Tally tally;
    try {
      find_pairs(step, part, last, done == 0 ? before : between_, after, workspace,
                 tried.statistics);
      const double split =
          split_for_load(workspace.strips.pair_count(), impacts_.first_hits(), before.size());
      if (parts * split > std::max(1.0, tried.wanted)) {
        tried.wanted =
            std::max(tried.wanted, std::min(parts * split, parts_for_usual_bounds(step, before)));
        if (can_split && tried.wanted >= retry_factor * parts) return tried;
      }
      tally = move_disks(step, part, last, after, workspace, tried.statistics);
    } catch (const TooManyPairs&) {
      if (!can_split || parts >= parts_for_short_bounds(step, before)) throw;
      return give_up_for(overload_factor * parts);
    }

    // No number of parts gets through a collapse. Its disks get lasting contacts from the start.
    if (tally.busiest_collapsing == most_own_hits && collapsing_.empty()) {
      impacts_.list_collapsed(collapsing_);
      return give_up_for(parts);
    }
    if (tally.busiest == most_own_hits || (tally.traits & too_fast) != 0) {
      if (can_split) return give_up_for(overload_factor * parts);
      tried.wanted = most_parts;
    }
    tried.wanted = std::max(tried.wanted, parts * split_for_hits(tally, before.size()));
    count(tally, tried.statistics);
    if ((done + 1) % (parts / step.drag->intervals()) == 0)
      step.drag->slow_down(step.executor, after, part.physics.x.dither);
  }
  tried.is_complete = true;
  return tried;
}

void ContinuousSolver::find_pairs(const Step& step, const Part& part, const ContactMemory& last,
                                  const Columns& before, Columns& after, Workspace& workspace,
                                  Statistics& statistics) {
  PhaseTimes& seconds = statistics.seconds;
  Stopwatch watch;

  bin_bounds(step, part, before, cache_.hints.common_bound, workspace);
  seconds.bin += watch.lap("bin");

  sort_into_paths(step, part, before, after, workspace);
  seconds.sort += watch.lap("sort");

  members_.begin(step, part, after, last, collapsing_);
  seconds.contacts += watch.lap("contacts");

  if (members_.has_all()) {
    // Members list their pairs themselves.
    workspace.strips.cut(workspace.grid, step.search.strip_rows);
  } else {
    find_disk_pairs(step, after, impacts_.bounds(), workspace);
  }
  statistics.pairs += workspace.strips.pair_count();
  seconds.search += watch.lap("search");

  members_.add(step.executor, impacts_.predict(workspace.strips, members_.marks()));
  seconds.resolve += watch.lap("resolve");
}

Tally ContinuousSolver::move_disks(const Step& step, const Part& part, const ContactMemory& last,
                                   Columns& disks, Workspace& workspace, Statistics& statistics) {
  PhaseTimes& seconds = statistics.seconds;
  Stopwatch watch;

  advance_members(step, part, last, workspace.strips, disks, statistics);
  seconds.contacts += watch.lap("contacts");

  const Tally tally = impacts_.run();
  impacts_.list_collapsed(next_memory_.recruits);
  fly_to_end(step, part, disks, statistics);
  seconds.resolve += watch.lap("resolve");

  if (step.sensors != nullptr) {
    step.sensors->watch(
        step, {&part, &disks, workspace.starts, step.journal->turns.entries, members_.marks()});
    seconds.events += watch.lap("events");
  }
  return tally;
}

void ContinuousSolver::sort_into_paths(const Step& step, const Part& part, const Columns& before,
                                       Columns& after, Workspace& workspace) {
  const bool is_followed = step.sensors != nullptr && step.sensors->follows_disks();
  after.shape_like(before);
  workspace.starts.resize(is_followed ? before.size() : 0);
  step.journal->begin_part(part, after.pointers());
  impacts_.begin(step, part, workspace.grid, after);
  workspace.grid.sort(step.executor, [&](Range rows, const std::uint32_t* origins) {
    gather(step.executor.simd(), before, origins, rows, after);
    impacts_.load(rows);
    workspace.keep_starts(rows, after);
  });
}

void ContinuousSolver::advance_members(const Step& step, const Part& part,
                                       const ContactMemory& last, const Strips& strips,
                                       Columns& disks, Statistics& statistics) {
  members_.complete(step.executor, part, strips, disks);
  if (members_.empty()) {
    next_memory_.clear();
    statistics.contacts = 0;
    return;
  }
  contacts_.advance(step, part, members_.rows(), last, next_memory_, disks, statistics);
  impacts_.take_over(members_.rows(), members_.marks(), contacts_.since());
}

void ContinuousSolver::fly_to_end(const Step& step, const Part& part, Columns& disks,
                                  Statistics& statistics) {
  Flight flight(step, part, members_if_any());
  // The guard needs ways that do not jump at a periodic edge, so wrapping must wait for it.
  const bool needs_correction = impacts_.needs_correction();
  step.executor.for_each_piece(disks.size(), [&](Range rows) {
    flight.fly(rows, disks);
    if (!needs_correction) flight.wrap(rows, disks);
  });
  if (needs_correction) {
    statistics.wall_collisions += impacts_.correct();
    step.executor.for_each_piece(disks.size(), [&](Range rows) { flight.wrap(rows, disks); });
  }
  flight.report(statistics);
}

}  // namespace carom::detail
