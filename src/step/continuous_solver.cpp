#include "step/continuous_solver.hpp"

#include <algorithm>
#include <utility>

#include "events/sensors.hpp"
#include "grid/pair_budget.hpp"
#include "motion/dither.hpp"
#include "motion/thermal_walls.hpp"
#include "platform/dispatch.hpp"
#include "platform/stopwatch.hpp"
#include "step/flight.hpp"
#include "step/splitting.hpp"

namespace carom::detail {
namespace {

/// A step is split as the last one should have been. A part is only begun again, as several, if its
/// pairs show that to be wrong by this factor.
constexpr std::uint32_t retry_factor = 2;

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
          static_cast<float>(number % (parts / step.drag->intervals())) / count * step.dt,
          step.forcing.pull * (step.dt / count) * (step.dt / count) / 8};
}

void bin_bounds(const Step& step, const Part& part, const Columns& disks, float last_radius,
                Workspace& workspace) {
  const auto& kernel = kernels<PathKernels>(step.executor.simd());
  const auto bounds = [&](Range rows, CircleBlock& block) {
    const std::uint32_t first = rows.begin;
    const Launched launched(step.executor.simd(), part, disks, rows);
    kernel.first_bounds(part, &disks.x[first], &disks.y[first], launched.vx, launched.vy,
                        launched.radius, rows.size(), {block.x, block.y, block.radius});
  };
  bin_disks(step, disks, bounds, {last_radius, bound_headroom}, workspace);
}

std::uint32_t most_substeps_in(const Step& step, const Part& part) {
  if (!step.max_substeps) return most_substeps;
  const double share = double{part.to - part.from} * (1 + 0x1p-10);
  return static_cast<std::uint32_t>(
      std::clamp<double>(*step.max_substeps * share, 1, most_substeps));
}

/// No number of parts gets through a collapse, so its disks need lasting contacts from the start.
/// So do those that a moving obstacle has wedged: it would push them through their neighbours.
bool is_stuck(const Tally& tally) {
  return tally.busiest_collapsing == most_own_hits || (tally.traits & ploughed) != 0;
}

bool is_overloaded(const Tally& tally) {
  return std::max(tally.busiest, tally.busiest_collapsing) == most_own_hits ||
         (tally.traits & too_fast) != 0;
}

double parts_for_hits(const Tally& tally, std::uint32_t parts, std::size_t disks) {
  if (is_overloaded(tally)) return most_parts;
  return std::min<double>(most_parts, parts * split_for_hits(tally, disks));
}

void count(const Tally& tally, Statistics& statistics) {
  ++statistics.parts;
  statistics.collisions += tally.pair_hits / 2;
  statistics.virial += tally.virial.value() / 2;
  statistics.wall_collisions += tally.static_hits;
  statistics.rounds += tally.most_hits;
  if ((tally.traits & limited) != 0) statistics.limited_steps = 1;
}

/// From the statistics before and after a part.
PressureGauge::Lapse lapse_of(const Step& step, const Part& part, const Statistics& before,
                              const Statistics& after) {
  return {
      step.drag->time_at(part.to) - step.drag->time_at(part.from), after.virial - before.virial,
      hits_in(after) - hits_in(before) + 2 * after.contacts * (after.substeps - before.substeps)};
}

}  // namespace

void ContinuousSolver::forget(std::uint32_t index) {
  sleep_.disturb(index);
  if (!cache_.memory.disks.empty()) cache_.forgotten.push_back(index);
}

/// Drops the forces of removed disks from the memory, or a new disk with the same index would start
/// from them. `forget` has woken all that they touched.
void ContinuousSolver::drop_forgotten() {
  if (cache_.forgotten.empty()) return;
  std::ranges::sort(cache_.forgotten);
  const auto is_forgotten = [&](std::uint32_t index) {
    return std::ranges::binary_search(cache_.forgotten, index);
  };
  ContactMemory& memory = cache_.memory;
  for (std::size_t place = sleep_.first_awake_entry(); place < memory.disks.size(); ++place) {
    ContactMemory::Disk& disk = memory.disks[place];
    ContactMemory::Forces& own = memory.forces[place];
    if (is_forgotten(disk.index)) {
      disk = {disk.index};
      own.clear();
    }
    const ContactMemory::Forces all = own;
    own.clear();
    for (std::size_t at = 0, count = all.count(); at < count; ++at) {
      if (!is_forgotten(all.partner[at])) own.add(all.partner[at], all.force[at + 1]);
    }
  }
  cache_.forgotten.clear();
}

Statistics ContinuousSolver::advance(const Step& whole, const Columns& before, Columns& after,
                                     Workspace& workspace) {
  using End = Attempt::End;
  Stopwatch watch;
  sleep_.begin(whole, {whole.physics, whole.dt, whole.dt, 0}, before, whole.index_limit,
               cache_.memory);
  drop_forgotten();
  collapsing_.clear();
  links_.begin_step(*whole.links);

  Step step = whole;
  const double for_forces = parts_for_forces(step);
  const PressureGauge gauge = *step.gauge;
  const Columns* awake = nullptr;
  PhaseTimes seconds;
  Attempt tried{
      .statistics = {},
      .wanted = std::min<double>(most_parts, cache_.hints.parts_per_time * double{step.dt}),
      .end = End::has_woken};
  while (tried.end != End::complete) {
    if (tried.end == End::has_woken) {
      step = whole;
      awake = &sleep_.split(before, cache_.memory);
      has_heaps_ = false;
      step.executor = whole.executor.sized_for(awake->size());
      if (sleep_.has_any()) step.journal->want_turns();
      tried.wanted =
          std::max(tried.wanted, std::min<double>(most_parts, parts_for_period(step, *awake)));
    } else if (tried.end == End::has_heaps) {
      std::swap(heaped_, after);
      awake = &heaped_;
      has_heaps_ = true;
      heaps_apart_.update(*step.kinds, pushing);
      step.layering = &heaps_apart_;
      step.merges_layers = false;
    }
    seconds.contacts += watch.lap("contacts");
    step.journal->clear();
    if (step.sensors != nullptr) step.sensors->clear();
    links_.begin_try();
    if (step.physics.thermal != nullptr) step.physics.thermal->clear();
    *step.gauge = gauge;
    const double wanted =
        std::max(tried.wanted, std::min<double>(for_forces, most_parts_with_contacts));
    tried = attempt(step, whole_parts(wanted, step.drag->intervals()), *awake, after, workspace);
    seconds += tried.statistics.seconds;
    watch = {};
  }

  if (for_forces > most_parts_with_contacts) tried.statistics.limited_steps = 1;
  links_.end_step();
  if (has_heaps_) heaps_.unmark(after);
  next_hints_ = {tried.wanted / double{step.dt}, workspace.grid.groups()[0].max_radius};
  next_memory_.force_scale = static_cast<float>(step.drag->force_scale());
  sleep_.conclude(
      step.may_sleep && !promotion_.empty() ? contacts_.islands() : std::span<const Island>(),
      step.dt, cache_.memory, next_memory_, after, tried.statistics);
  seconds.contacts += watch.lap("contacts");
  tried.statistics.seconds = seconds;
  return tried.statistics;
}

void ContinuousSolver::commit(Links& links) noexcept {
  links_.commit(links);
  sleep_.commit(cache_.memory, next_memory_);
  cache_.hints = next_hints_;
}

ContinuousSolver::Attempt ContinuousSolver::attempt(const Step& step, std::uint32_t parts,
                                                    const Columns& before, Columns& after,
                                                    Workspace& workspace) {
  using End = Attempt::End;
  Attempt tried;
  PhaseTimes& seconds = tried.statistics.seconds;
  const auto give_up = [&](End end, double wanted) {
    tried.end = end;
    tried.wanted = wanted;
    return tried;
  };

  for (std::uint32_t done = 0; done < parts;) {
    const Part part = part_of(step, done, parts);
    index_memory(step, done == 0);
    const Statistics earlier = tried.statistics;
    Tally tally;
    try {
      sort_into_paths(step, part, done == 0 ? before : between_, after, workspace, seconds);
      if (done == 0 && !has_heaps_ && heaps_.mark(workspace.grid, *step.kinds, last_, after)) {
        kick_disks(step.executor.simd(), part, FlightKick::first_undone, after.pointers(),
                   {0, after.size()});
        grow(part, after, {0, after.size()}, -1);
        return give_up(End::has_heaps, parts);
      }
      find_pairs(step, part, after, workspace, seconds);

      tried.wanted = parts_for_pairs(step, parts, tried.wanted, after, workspace);
      if (const auto finer = static_cast<std::uint32_t>(tried.wanted / parts);
          finer >= retry_factor) {
        parts = done == 0 ? whole_parts(tried.wanted, step.drag->intervals()) : parts * finer;
        done *= finer;
        continue;
      }
      if (const double needed = parts * begin_contacts(step, part, after, seconds);
          needed > parts && needed <= most_parts)
        return give_up(End::needs_parts, needed);
      tried.statistics.pairs += workspace.strips.pair_count();
      tally = move_disks(step, part, after, tried.statistics);
    } catch (const TooManyPairs&) {
      if (parts >= most_parts || parts >= parts_for_short_bounds(step, before)) throw;
      return give_up(End::needs_parts, std::min<double>(overload_factor * parts, most_parts));
    }
    if (watch(step, part, after, workspace, seconds)) return give_up(End::has_woken, parts);

    if (links_.was_surprised() || (is_stuck(tally) && impacts_.list_collapsed(collapsing_)))
      return give_up(End::needs_parts, parts);
    if (is_overloaded(tally) && parts < most_parts)
      return give_up(End::needs_parts, std::min<double>(overload_factor * parts, most_parts));
    tried.wanted = std::max(tried.wanted, parts_for_hits(tally, parts, before.size()));
    count(tally, tried.statistics);
    end_part(step, part, ++done, parts, lapse_of(step, part, earlier, tried.statistics), after);
  }
  tried.end = End::complete;
  return tried;
}

void ContinuousSolver::index_memory(const Step& step, bool is_first_part) {
  last_.load(is_first_part ? cache_.memory : next_memory_,
             is_first_part ? sleep_.first_awake_entry() : 0, step.index_limit);
}

double ContinuousSolver::parts_for_pairs(const Step& step, std::uint32_t parts, double wanted,
                                         const Columns& disks, const Workspace& workspace) const {
  const double for_load = std::min<double>(
      most_parts,
      parts * split_for_load(workspace.strips.pair_count(), impacts_.first_hits(), disks.size()));
  if (for_load > std::max(1.0, wanted))
    wanted = std::max(wanted, std::min(for_load, parts_for_usual_bounds(step, disks)));
  return std::max(wanted, parts_for_contacts(step, disks, promotion_.rows(), velocities_, links_));
}

void ContinuousSolver::sort_into_paths(const Step& step, const Part& part, const Columns& before,
                                       Columns& after, Workspace& workspace, PhaseTimes& seconds) {
  Stopwatch watch;
  bin_bounds(step, part, before, cache_.hints.common_bound, workspace);
  seconds.bin += watch.lap("bin");

  after.shape_like(before);
  workspace.starts.resize(step.journal->wants_turns() ? before.size() : 0);
  step.journal->begin_part(part, after.pointers());
  impacts_.begin(step, *step.journal, part, workspace.grid, after);
  workspace.grid.sort(step.executor, [&](Range rows, const std::uint32_t* origins) {
    gather(step.executor.simd(), before, origins, rows, after);
    grow(part, after, rows);
    kick_disks(step.executor.simd(), part, FlightKick::first, after.pointers(), rows);
    impacts_.load(rows);
    workspace.keep_starts(rows, after);
  });
  seconds.sort += watch.lap("sort");
}

void ContinuousSolver::find_pairs(const Step& step, const Part& part, Columns& disks,
                                  Workspace& workspace, PhaseTimes& seconds) {
  Stopwatch watch;
  promotion_.begin(step, part, disks, last_, collapsing_, has_heaps_);
  links_.find(*step.kinds, disks, step.index_limit);
  promotion_.add(step.executor, links_.rows());
  seconds.contacts += watch.lap("contacts");

  // The contacts list their pairs themselves.
  find_disk_pairs(step, disks, impacts_.bounds(), workspace, promotion_.marks());
  seconds.search += watch.lap("search");

  promotion_.add(step.executor, impacts_.predict(workspace.strips, promotion_.marks()));
  seconds.resolve += watch.lap("resolve");

  promotion_.complete(step.executor, part, workspace.strips, disks);
  kick_disks(step.executor, part, FlightKick::first_undone, disks.pointers(), promotion_.rows());
  velocities_.find(step, part, promotion_.rows(), disks);
  seconds.contacts += watch.lap("contacts");
}

/// Returns how many times as many parts its islands need, to stay within their substeps.
double ContinuousSolver::begin_contacts(const Step& step, const Part& part, Columns& disks,
                                        PhaseTimes& seconds) {
  if (promotion_.empty()) return 0;
  Stopwatch watch;
  contacts_.begin(step, part, promotion_.rows(), disks, velocities_, links_, sleep_.anchors(),
                  last_, most_substeps_in(step, part));
  seconds.contacts += watch.lap("contacts");
  return step.max_substeps ? 0 : std::ranges::max(contacts_.islands(), {}, &Island::demand).demand;
}

Tally ContinuousSolver::move_disks(const Step& step, const Part& part, Columns& disks,
                                   Statistics& statistics) {
  PhaseTimes& seconds = statistics.seconds;
  Stopwatch watch;
  const bool has_free_disks = promotion_.rows().size() < disks.size();
  if (!promotion_.empty()) {
    contacts_.run(impacts_, promotion_.marks(), has_free_disks);
    seconds.contacts += watch.lap("contacts");
  }
  const Tally tally = impacts_.finish();

  // `Depenetration` needs ways that do not jump at a periodic edge, so wrapping must wait for it.
  Flight flight(step, part, promotion_.marks());
  const bool is_plain = promotion_.empty() && !impacts_.needs_correction();
  step.executor.for_each_piece(has_free_disks ? disks.size() : 0, [&](Range rows) {
    flight.fly(rows, disks);
    if (is_plain) flight.wrap(rows, disks);
  });
  seconds.resolve += watch.lap("resolve");

  if (promotion_.empty()) {
    next_memory_.clear();
    statistics.contacts = 0;
  } else {
    contacts_.finish(disks, next_memory_, *step.journal, statistics);
    seconds.contacts += watch.lap("contacts");
  }
  impacts_.list_collapsed(next_memory_.collapsed);
  if (!is_plain) {
    statistics.wall_collisions += impacts_.correct();
    step.executor.for_each_piece(disks.size(), [&](Range rows) { flight.wrap(rows, disks); });
  }
  flight.report(statistics);
  seconds.resolve += watch.lap("resolve");
  return tally;
}

void ContinuousSolver::end_part(const Step& step, const Part& part, std::uint32_t done,
                                std::uint32_t parts, PressureGauge::Lapse lapse, Columns& disks) {
  step.journal->loads.end_part();
  if (const std::uint32_t each = parts / step.drag->intervals(); done % each == 0) {
    step.drag->slow_down(step.executor, part.physics, disks);
    step.bath.stir(step.executor, part.physics, done / each, disks);
  }
  step.gauge->add(part.physics, lapse, disks);
  if (done < parts) std::swap(disks, between_);
}

bool ContinuousSolver::watch(const Step& step, const Part& part, Columns& disks,
                             Workspace& workspace, PhaseTimes& seconds) {
  Stopwatch stopwatch;
  const auto sources = [&] {
    return Tracks::Sources{&part, &disks, workspace.starts, step.journal->turns.entries,
                           promotion_.marks()};
  };
  if (sleep_.has_any()) {
    tracks_.trace(step.executor, sources());
    const bool has_woken = sleep_.wake_touched(
        step, *step.links, disks, tracks_,
        promotion_.empty() ? std::span<const std::uint32_t>() : contacts_.overloaded());
    seconds.contacts += stopwatch.lap("contacts");
    if (has_woken) return true;
  }
  if (step.sensors == nullptr) return false;

  const std::uint32_t awake = disks.size();
  const bool senses_sleepers = sleep_.has_any() && step.sensors->follows_disks();
  if (senses_sleepers) {
    sleep_.append_sleepers(disks);
    workspace.starts.resize(disks.size());
    workspace.keep_starts({awake, disks.size()}, disks);
  }
  Tracks::Sources all = sources();
  all.first_asleep = awake;
  step.sensors->watch(step, all);
  if (senses_sleepers) disks.resize(awake);
  seconds.events += stopwatch.lap("events");
  return false;
}

}  // namespace carom::detail
