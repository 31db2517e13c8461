#pragma once

// Part of kernels.cpp: the pairs of circles that look into a group from outside it.

#include "grid/bin_lanes.hpp"
#include "grid/mask_lanes.hpp"

namespace carom::detail {
namespace {

/// A mask has sixteen bits for an asker, and the next sixteen for its twin.
struct DecodeProbe {
  const std::uint32_t* ids;
  std::uint32_t twin;

  bool operator()(std::uint32_t asker, std::uint32_t first, std::uint32_t bit, Pair& pair) const {
    pair = {ids == nullptr ? asker : ids[asker + bit / block_rows * twin],
            first + bit % block_rows};
    return true;
  }
};
using ProbeQueue = MaskQueue<DecodeProbe>;

/// Which of the sixteen circles from `first` on touch the ball.
inline std::uint64_t touching(Ball ball, const Circles& circles, std::uint32_t first) {
  std::uint64_t mask = 0;
  for (std::uint32_t lane = 0; lane < block_rows; lane += lanes::width) {
    mask |= touching(Floats(ball.x), Floats(ball.y), Floats(ball.radius), circles,
                     std::ptrdiff_t{first} + lane)
            << lane;
  }
  return mask;
}

[[gnu::flatten]] inline void probe(const Circles& shared_circles, const Probe* probes,
                                   std::size_t count, PairSink& sink) {
  const Circles circles = shared_circles;
  ProbeQueue::Entry room[ProbeQueue::capacity];
  ProbeQueue queue(room, {}, sink);
  for (const Probe* one = probes; one != probes + count; ++one) {
    const auto [ball, asker, rows] = *one;
    for (std::uint32_t first = rows.begin; first < rows.end; first += block_rows) {
      queue.add(asker, first, touching(ball, circles, first) & first_lanes(rows.end - first));
    }
  }
  queue.flush();
}

/// Larger windows are rare, and are left to the caller.
constexpr std::uint32_t window_lines = 6;

/// For each asker, the cells that it must look at: `Lattice::for_each_key_range`, in the lanes.
struct Windows {
  Key first_slot[Askers::most];
  Key columns[Askers::most];
  /// 0 for an asker that is left to the caller.
  Key lines[Askers::most];
};

/// What an asker and its twin cover of one axis.
struct Extent {
  Floats low;
  Floats high;
};

inline Extent extent_of(const Askers& askers, const float* centres, std::uint32_t at) {
  const auto edge = [&](std::uint32_t asker, float side) {
    return load<Floats>(centres + asker) +
           Floats(side) * load<Floats>(askers.circles.radius + asker);
  };
  return {lanes::min(edge(at, -1), edge(at + askers.twin, -1)),
          lanes::max(edge(at, 1), edge(at + askers.twin, 1))};
}

inline void find_windows(const Asked& shared_asked, const Askers& askers, Windows& windows) {
  const Asked asked = shared_asked;
  const Lattice& lattice = asked.lattice;
  // Half as far as for binning, since an edge is rounded once more than a centre.
  const float farthest = farthest_cell / 2 / lattice.per_length - asked.reach;
  const Floats reach(asked.reach * lattice.per_length + cell_rounding);
  const auto number = [](std::uint32_t whole) { return Floats(static_cast<float>(whole)); };
  const auto is_within = [&](const Extent& extent, float low, float high) {
    return (extent.low > Floats(lanes::max(low, -farthest))) &&
           (extent.high < Floats(lanes::min(high, farthest)));
  };

  for (std::uint32_t at = 0; at < askers.count; at += lanes::width) {
    const Extent x = extent_of(askers, askers.circles.x, at);
    const Extent y = extent_of(askers, askers.circles.y, at);
    const auto is_plain = is_within(x, asked.plain.min_x, asked.plain.max_x) &&
                          is_within(y, asked.plain.min_y, asked.plain.max_y);
    const auto cell = [&](Floats edge, Floats further) {
      return lanes::floor(
          lanes::select(is_plain, edge * Floats(lattice.per_length) + further, Floats(0.0F)));
    };
    const Extent& along = lattice.transposed ? y : x;
    const Extent& across = lattice.transposed ? x : y;
    const Floats first_column = cell(along.low, -reach);
    const Floats first_line = cell(across.low, -reach);
    const Floats columns = cell(along.high, reach) - first_column + Floats(1.0F);
    const Floats lines = cell(across.high, reach) - first_line + Floats(1.0F);
    const auto is_distinct = (lines * columns < number(lattice.distinct_cells)) ||
                             ((columns < number(lattice.stride)) &&
                              (lines * number(lattice.stride) < number(lattice.size)));

    const Ints first_slot =
        slot_of(lattice, lanes::to_ints(first_line), lanes::to_ints(first_column));
    const Ints whole_columns = lanes::to_ints(columns);
    const auto is_usable = is_plain && is_distinct && (lines <= number(window_lines));
    Ints whole_lines = lanes::to_ints(lanes::select(is_usable, lines, Floats(0.0F)));
    // A line that runs over the end of the ring would be two ranges of rows.
    Ints slot = first_slot;
    for (std::uint32_t step = 0; step < window_lines; ++step) {
      const auto runs_over = slot + whole_columns > Ints(static_cast<Key>(lattice.size));
      whole_lines = lanes::select(runs_over, Ints(0), whole_lines);
      slot = (slot + Ints(static_cast<Key>(lattice.stride))) &
             Ints(static_cast<Key>(lattice.size - 1));
    }
    lanes::store(windows.first_slot + at, first_slot);
    lanes::store(windows.columns + at, whole_columns);
    lanes::store(windows.lines + at, whole_lines);
  }
}

/// Rows that one asker must be tested against.
struct Run {
  std::uint32_t at;
  std::uint32_t begin;
  std::uint32_t end;
};

/// Lists the lines of an asker's window that have rows, and asks for their cache lines.
inline Run* list_runs(const Circles& circles, const std::uint32_t* starts, const Lattice& lattice,
                      const Windows& windows, std::uint32_t at, Run* next) {
  const auto columns = static_cast<std::uint32_t>(windows.columns[at]);
  const Key lines = windows.lines[at];
  auto slot = static_cast<std::uint32_t>(windows.first_slot[at]);
  const auto list_line = [&](bool is_wanted) {
    const Run run{at, starts[slot], starts[slot + columns]};
    __builtin_prefetch(circles.x + run.begin + block_rows / 2);
    __builtin_prefetch(circles.y + run.begin + block_rows / 2);
    __builtin_prefetch(circles.radius + run.begin + block_rows / 2);
    *next = run;
    next += static_cast<std::size_t>(is_wanted) & static_cast<std::size_t>(run.begin != run.end);
    slot = (slot + lattice.stride) & (lattice.size - 1);
  };
  // Most windows have two to four lines. Always listing four spares the branch between them.
  list_line(true);
  list_line(lines > 1);
  list_line(lines > 2);
  list_line(lines > 3);
  for (Key line = 4; line < lines; ++line) list_line(true);
  return next;
}

template <bool has_twins>
inline void test_runs(const Circles& circles, const Askers& askers, const Run* run, const Run* end,
                      PairSink& sink) {
  ProbeQueue::Entry room[ProbeQueue::capacity];
  ProbeQueue queue(room, {askers.ids, askers.twin}, sink);
  for (; run != end; ++run) {
    const std::uint32_t at = run->at;
    std::uint32_t first = run->begin;
    do {
      const auto touches = [&](std::uint32_t asker) {
        return touching(
            {askers.circles.x[asker], askers.circles.y[asker], askers.circles.radius[asker]},
            circles, first);
      };
      std::uint64_t wanted = first_lanes(run->end - first);
      std::uint64_t mask = touches(at);
      if constexpr (has_twins) {
        const auto bit_of = [&](std::uint32_t asker) {
          return std::uint64_t{1} << lanes::min(askers.ids[asker] - first, block_rows);
        };
        wanted &= ~(bit_of(at) | bit_of(at + askers.twin));
        wanted |= wanted << block_rows;
        mask |= touches(at + askers.twin) << block_rows;
      }
      queue.add(at, first, mask & wanted);
      first += block_rows;
    } while (first < run->end);
  }
  queue.flush();
}

[[gnu::flatten]] inline std::uint32_t look_up(const Circles& shared_circles,
                                              const std::uint32_t* starts, const Asked& asked,
                                              const Askers& shared_askers, std::uint32_t* left,
                                              PairSink& sink) {
  const Circles circles = shared_circles;
  const Askers askers = shared_askers;
  const Lattice lattice = asked.lattice;
  Windows windows;
  find_windows(asked, askers, windows);

  Run runs[Askers::most * window_lines];
  Run* end = runs;
  std::uint32_t left_count = 0;
  for (std::uint32_t at = 0; at < askers.count; ++at) {
    if (windows.lines[at] == 0) [[unlikely]] {
      left[left_count++] = at;
    } else {
      end = list_runs(circles, starts + lattice.first_key, lattice, windows, at, end);
    }
  }
  if (askers.twin == 0) {
    test_runs<false>(circles, askers, runs, end, sink);
  } else {
    test_runs<true>(circles, askers, runs, end, sink);
  }
  return left_count;
}

}  // namespace
}  // namespace carom::detail
