#include "step/discrete_solver.hpp"

#include <algorithm>

#include "events/sensors.hpp"
#include "grid/period.hpp"
#include "impacts/depenetration.hpp"
#include "motion/flight_kernels.hpp"
#include "motion/thermal_walls.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"
#include "platform/stopwatch.hpp"
#include "step/flight.hpp"
#include "step/overlap_kernels.hpp"

namespace carom::detail {
namespace {

void bin_destinations(const Step& step, const Part& whole, const Columns& disks,
                      Workspace& workspace) {
  const auto& kernel = kernels<FlightKernels>(step.executor.simd());
  const auto destinations = [&](Range rows, CircleBlock& block) {
    const std::uint32_t first = rows.begin;
    const Launched launched(step.executor.simd(), whole, disks, rows);
    const float* const radius = launched.radius;
    kernel.predict(step.physics.x, step.dt, &disks.x[first], launched.vx, radius, rows.size(),
                   block.x);
    kernel.predict(step.physics.y, step.dt, &disks.y[first], launched.vy, radius, rows.size(),
                   block.y);
    for (std::uint32_t at = 0; step.physics.locks != nullptr && at < rows.size(); ++at) {
      if (!(*step.kinds)[disks.tag[first + at]].pinned) continue;
      block.x[at] = disks.x[first + at];
      block.y[at] = disks.y[first + at];
    }
    std::copy_n(radius, rows.size(), block.radius);
    wrap(block, rows.size(), step.physics.period());
  };
  bin_disks(step, disks, destinations, {}, workspace);
}

/// `Depenetration` needs ways that do not jump at a periodic edge. So where a disk is wrapped, its
/// start moves with it. `starts` may be empty.
void wrap_with_starts(Flight& flight, Range rows, Columns& disks, std::span<Vec2> starts) {
  const Range moved = disks.has.wraps && !starts.empty() ? rows : Range{};
  for (std::uint32_t row = moved.begin; row < moved.end; ++row)
    starts[row] = starts[row] - Vec2{disks.x[row], disks.y[row]};
  flight.wrap(rows, disks);
  for (std::uint32_t row = moved.begin; row < moved.end; ++row)
    starts[row] = starts[row] + Vec2{disks.x[row], disks.y[row]};
}

void sort_and_fly(const Step& step, const Part& whole, const Columns& before, Columns& after,
                  Workspace& workspace, Statistics& statistics) {
  Flight flight(step, whole);
  workspace.starts.resize(step.obstacles->has_solid() ? before.size() : 0);
  workspace.grid.sort(step.executor, [&](Range rows, const std::uint32_t* origins) {
    gather(step.executor.simd(), before, origins, rows, after);
    workspace.keep_starts(rows, after);
    grow(whole, after, rows);
    kick_disks(step.executor.simd(), whole, FlightKick::first, after.pointers(), rows);
    flight.fly(rows, after);
    wrap_with_starts(flight, rows, after, workspace.starts);
  });
  flight.report(statistics);
}

/// Keeps only the first pair of each disk that a hit removes.
void remove_at_first_hits(const Step& step, const DiskPointers& disks, Buffer<Pair>& pairs,
                          Journal::Writer& writer) {
  pairs.keep_if([&](Pair pair) {
    if (((disks.tag[pair.a] | disks.tag[pair.b]) & gone) != 0) return false;
    writer.remove(pair.a, step.dt);
    writer.remove(pair.b, step.dt);
    return true;
  });
}

/// For pairs that are about to be resolved.
void report_hits(const Step& step, const DiskPointers& disks, std::span<const Pair> pairs,
                 Journal::Writer& writer) {
  for (const auto [a, b] : pairs) {
    const Vec2 centre{disks.x[a], disks.y[a]};
    const Vec2 offset = nearest_image(Vec2{disks.x[b], disks.y[b]} - centre, step.physics.period());
    const Vec2 velocity{disks.vx[b] - disks.vx[a], disks.vy[b] - disks.vy[a]};
    if (offset.x * velocity.x + offset.y * velocity.y < 0 ||
        ((disks.tag_of(a) | disks.tag_of(b)) & gone) != 0) {
      const Surface surface =
          step.physics.surfaces.between(disks.material_of(a), disks.material_of(b));
      const auto per_mass = [&](std::uint32_t row) {
        return forcing_of(step.physics, disks, row).pinned ? 0 : 1 / disks.mass[row];
      };
      const float approach = -(offset.x * velocity.x + offset.y * velocity.y);
      const float impulse = (1 + surface.restitution) * approach / (per_mass(a) + per_mass(b));
      writer.between({{a, b}, centre, offset, disks.radius[a], disks.radius[b]}, step.dt,
                     approach > 0 ? impulse / length(offset) : 0);
    }
  }
}

void add_virials(const DiskPointers& disks, std::span<const Pair> pairs,
                 Tensor<const float*> virials, double scale, Loads::Writer& writer) {
  const auto sum = [&](const float* values) { return lanes::sum(values, pairs.size()); };
  writer.add_to_total(Virial{sum(virials.xx), sum(virials.xy), sum(virials.yy)} * scale);
  for (std::size_t at = 0; writer.is_by_disk() && at < pairs.size(); ++at) {
    const auto [a, b] = pairs[at];
    writer.share_out({disks.index[a], disks.radius[a]}, {disks.index[b], disks.radius[b]},
                     Virial{virials.xx[at], virials.xy[at], virials.yy[at]} * scale);
  }
}

/// `speed_left` is what drag leaves of the impulses.
ImpulseSum resolve_strip(const Step& step, const DiskPointers& disks, Buffer<Pair>& pairs,
                         Range upcoming, double speed_left) {
  Journal& journal = *step.journal;
  Journal::Writer writer(journal);
  Loads::Writer loads(journal.loads);
  if (step.kinds->has_removed_on_hit()) remove_at_first_hits(step, disks, pairs, writer);
  const auto report = [&](const Pair* some, std::size_t count) {
    report_hits(step, disks, {some, count}, writer);
  };
  const auto measure = [&](const Pair* some, std::size_t count, Tensor<const float*> virials) {
    add_virials(disks, {some, count}, virials, speed_left, loads);
  };
  const PairWatcher before(report);
  const VirialWatcher after(measure);
  const ImpulseSum sum = kernels<OverlapKernels>(step.executor.simd())
                             .resolve(pairs.data(), pairs.size(), step.physics, disks, upcoming,
                                      {journal.wants_hits() ? &before : nullptr,
                                       journal.loads.is_on() ? &after : nullptr});
  writer.finish();
  if (journal.loads.is_on()) loads.finish();
  return {sum.count, sum.virial * speed_left};
}

void bounce_off_obstacles(const Step& step, const Part& part, std::span<const Vec2> starts,
                          Columns& disks, Statistics& statistics) {
  std::atomic<std::uint64_t> bounces = 0;
  step.executor.for_each_piece(starts.size(), [&](Range rows) {
    Depenetration depenetration(step, *step.journal, part, disks.pointers());
    depenetration.keep_out(rows, [&](std::size_t row) {
      return Way{static_cast<std::uint32_t>(row), starts[row], 0, step.dt, true};
    });
    add_if_any(bounces, depenetration.finish());
  });
  statistics.wall_collisions += bounces;
}

/// Other disks and obstacles may have pushed a disk across a periodic edge.
void wrap_pushed(const Step& step, Columns& disks) {
  if (!disks.has.wraps) return;
  step.executor.for_each_piece(disks.size(),
                               [&](Range rows) { disks.wrap(rows, step.physics.period()); });
}

}  // namespace

const Kind& locks_of(const Physics& physics, std::uint32_t tag) { return (*physics.locks)[tag]; }

Statistics DiscreteSolver::advance(const Step& step, const Columns& before, Columns& after,
                                   Workspace& workspace) {
  const Part whole{step.physics, step.dt, step.dt, largest_radius};
  Statistics statistics;
  Stopwatch watch;

  if (step.physics.thermal != nullptr) step.physics.thermal->clear();
  bin_destinations(step, whole, before, workspace);
  statistics.seconds.bin = watch.lap("bin");

  after.shape_like(before);
  step.journal->begin_part(whole, after.pointers());
  sort_and_fly(step, whole, before, after, workspace, statistics);
  statistics.seconds.sort = watch.lap("sort");

  find_disk_pairs(step, after, {after.x.data(), after.y.data(), after.radius.data()}, workspace);
  statistics.seconds.search = watch.lap("search");

  resolve(step, whole, workspace.strips, after, statistics);
  bounce_off_obstacles(step, whole, workspace.starts, after, statistics);
  wrap_pushed(step, after);
  statistics.seconds.resolve = watch.lap("resolve");

  if (step.sensors != nullptr) {
    step.sensors->watch(step, {&whole, &after, {}, {}, nullptr});
    statistics.seconds.events = watch.lap("events");
  }
  step.journal->loads.end_part();
  step.drag->slow_down(step.executor, step.physics, after);
  step.bath.stir(step.executor, step.physics, 1, after);
  step.gauge->add(step.physics, {step.drag->time_at(1), statistics.virial, hits_in(statistics)},
                  after);
  return statistics;
}

void DiscreteSolver::resolve(const Step& step, const Part& whole, Strips& strips, Columns& disks,
                             Statistics& statistics) {
  statistics.pairs = strips.pair_count();
  sums_.assign(strips.size(), {});
  waves_.plan(step.executor, strips);
  waves_.run(step.executor, strips, [&](std::size_t strip, Range upcoming) {
    sums_[strip] = resolve_strip(step, disks.pointers(), strips[strip].pairs, upcoming,
                                 1 / whole.per_true_speed(whole.duration));
  });
  for (const ImpulseSum& sum : sums_) {
    statistics.collisions += sum.count;
    statistics.virial += sum.virial;
  }
}

}  // namespace carom::detail
