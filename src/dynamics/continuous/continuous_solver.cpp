#include "dynamics/continuous/continuous_solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "dynamics/continuous/splitting.hpp"
#include "dynamics/events/sensors.hpp"
#include "dynamics/motion/flight.hpp"
#include "platform/dispatch.hpp"
#include "platform/stopwatch.hpp"

namespace carom::detail {
namespace {

/// A step is split as the last one should have been. It is only begun again if that turns out to be
/// wrong by this factor, as at the first step.
constexpr double retry_factor = 2;

/// A step that ran into a bound is begun again with this many times the parts.
constexpr double overload_factor = 4;

/// Steps are split so as to use about this share of their bound on work.
constexpr double easy_effort = 0.75;

/// Hits make reaches grow and move, and one that outgrows its cell costs far more than the rest.
constexpr float reach_headroom = 1.4F;

Part part_of(const Step& step, std::uint32_t number, std::uint32_t parts) {
  const Vec2 period = step.physics.period();
  const auto count = static_cast<float>(parts);
  return {step.physics,
          step.dt / count,
          step.dt,
          period == Vec2{} ? std::numeric_limits<float>::infinity() : largest_radius_in(period),
          static_cast<float>(number) / count,
          static_cast<float>(number + 1) / count};
}

void bin_reaches(const Step& step, const Part& part, const Columns& disks, float last_radius,
                 Workspace& workspace) {
  const auto& kernel = kernels<ImpactKernels>(step.executor.simd());
  const auto reaches = [&](Range rows, CircleBlock& block) {
    const std::uint32_t first = rows.begin;
    kernel.reach_of_rows(part, &disks.x[first], &disks.y[first], &disks.vx[first], &disks.vy[first],
                         &disks.radius[first], rows.size(), {block.x, block.y, block.radius});
  };
  bin_disks(step, disks, reaches, {last_radius, reach_headroom}, workspace);
}

/// Whether a part that reached its bound did so for hits that lose energy and do not end, which no
/// number of parts would get through. Speed is the other cause.
template <class ShortReaches>
bool is_collapse(const Step& step, std::uint32_t parts, ShortReaches& short_reaches) {
  return step.physics.surfaces.has_loss &&
         (parts == most_parts || short_reaches() <= overload_factor * parts);
}

/// How many times as many parts would have made the last one cheap.
double strain_of(const Rounds& rounds, std::size_t disks) {
  return std::max(rounds.effort() < 1 ? rounds.effort() / easy_effort : overload_factor,
                  crowding(rounds.first_pairs(), disks));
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
  const double for_period = parts_for_period(step, before);
  double wanted = std::max(cache_.hints.parts_per_time * double{step.dt}, for_period);
  PhaseTimes seconds;
  while (true) {
    const std::uint32_t parts = whole_parts(wanted);
    step.journal->clear();
    if (step.sensors != nullptr) step.sensors->clear();
    Attempt tried = attempt(step, parts, before, after, workspace);
    seconds += tried.statistics.seconds;
    wanted = tried.wanted;
    if (!tried.is_complete) continue;

    next_hints_ = {wanted / double{step.dt}, workspace.grid.groups()[0].max_radius};
    tried.statistics.seconds = seconds;
    if (for_period > most_parts) tried.statistics.limited_steps = 1;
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
  Statistics& statistics = tried.statistics;
  double collisions = 0;
  double for_hits = 0;
  double for_speed = 0;
  auto short_reaches = [&, known = -1.0]() mutable {
    if (known < 0) known = parts_for_short_reaches(step, before);
    return known;
  };
  for (std::uint32_t done = 1; done <= parts; ++done) {
    if (done > 1) std::swap(after, between_);
    const ContactMemory& last = done == 1 ? cache_.memory : next_memory_;
    const Columns& from = done == 1 ? before : between_;
    try {
      take_part(step, part_of(step, done - 1, parts), last, from, after, workspace, statistics);
    } catch (const TooManyPairs&) {
      if (!can_split || parts >= short_reaches()) throw;
      tried.wanted = overload_factor * parts;
      return tried;
    }

    if (rounds_.effort() >= 1 && collapsing_.empty() && is_collapse(step, parts, short_reaches)) {
      rounds_.list_recruits(workspace.strips, collapsing_);
      tried.wanted = parts;
      return tried;
    }

    collisions += static_cast<double>(rounds_.spread_hits());
    for_hits = parts_for_hits(collisions * parts / done, before.size());

    // Fast disks make long reaches, many pairs and long chains of hits: all shrink with the part.
    const double effort = rounds_.effort();
    const double strain = strain_of(rounds_, before.size());
    if (parts * strain > 1)
      for_speed = std::max(for_speed, std::min(parts * strain, short_reaches()));

    tried.wanted =
        std::max({for_hits, for_speed, rounds_.outran_period() ? retry_factor * parts : 0});
    const bool is_amiss =
        tried.wanted >= retry_factor * parts || (effort >= 1 && tried.wanted > parts);
    if (is_amiss && can_split) return tried;
    if (rounds_.outran_period()) statistics.limited_steps = 1;
  }

  if (for_hits > most_parts) statistics.limited_steps = 1;
  tried.is_complete = true;
  return tried;
}

void ContinuousSolver::take_part(const Step& step, const Part& part, const ContactMemory& last,
                                 const Columns& before, Columns& after, Workspace& workspace,
                                 Statistics& statistics) {
  PhaseTimes& seconds = statistics.seconds;
  Stopwatch watch;

  bin_reaches(step, part, before, cache_.hints.common_reach, workspace);
  seconds.bin += watch.lap("bin");

  sort_into_paths(step, part, before, after, workspace);
  seconds.sort += watch.lap("sort");

  members_.begin(step, part, after, last, collapsing_);
  seconds.contacts += watch.lap("contacts");

  pair_reaches(step, after, workspace, statistics);
  seconds.search += watch.lap("search");

  rounds_.foresee(workspace.strips, members_);
  seconds.resolve += watch.lap("resolve");

  advance_members(step, part, last, workspace.strips, after, statistics);
  seconds.contacts += watch.lap("contacts");

  rounds_.run(workspace.strips, statistics);
  rounds_.list_recruits(workspace.strips, next_memory_.recruits);
  fly_to_end(step, part, workspace.strips, after, statistics);
  ++statistics.parts;
  seconds.resolve += watch.lap("resolve");

  if (step.sensors == nullptr) return;
  step.sensors->watch(
      step, {&part, &after, workspace.starts, step.journal->turns.entries, members_if_any()});
  seconds.events += watch.lap("events");
}

void ContinuousSolver::sort_into_paths(const Step& step, const Part& part, const Columns& before,
                                       Columns& after, Workspace& workspace) {
  const bool is_followed = step.sensors != nullptr && step.sensors->follows_disks();
  after.shape_like(before);
  workspace.starts.resize(is_followed ? before.size() : 0);
  step.journal->begin_part(part, after.pointers());
  rounds_.begin(step, part, workspace.grid, after);
  workspace.grid.sort(step.executor, [&](Range rows, const std::uint32_t* origins) {
    gather(step.executor.simd(), before, origins, rows, after);
    rounds_.load(rows);
    workspace.keep_starts(rows, after);
  });
}

void ContinuousSolver::pair_reaches(const Step& step, const Columns& disks, Workspace& workspace,
                                    Statistics& statistics) const {
  if (members_.has_all()) {
    // Members list their pairs themselves.
    workspace.strips.cut(workspace.grid, step.search.strip_rows);
  } else {
    find_disk_pairs(step, disks, rounds_.reaches(), workspace);
  }
  statistics.pairs += workspace.strips.pair_count();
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
  rounds_.take_over(strips, contacts_.since());
}

void ContinuousSolver::fly_to_end(const Step& step, const Part& part, const Strips& strips,
                                  Columns& disks, Statistics& statistics) {
  Flight flight(step, part.duration, members_if_any());
  // The guard needs ways that do not jump at a periodic edge, so wrapping must wait for it.
  const bool has_doubts = rounds_.has_doubts(strips);
  step.executor.for_each_piece(disks.size(), [&](Range rows) {
    rounds_.store(rows);
    flight.fly(rows, disks);
    if (!has_doubts) flight.wrap(rows, disks);
  });
  if (has_doubts) {
    rounds_.guard(strips, statistics);
    step.executor.for_each_piece(disks.size(), [&](Range rows) { flight.wrap(rows, disks); });
  }
  flight.report(statistics);
}

}  // namespace carom::detail
