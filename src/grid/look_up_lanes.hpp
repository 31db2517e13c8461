#pragma once

// Part of kernels.cpp: the pairs of circles that look into a group from outside it.

#include "grid/cell_lanes.hpp"
#include "grid/touch_lanes.hpp"
#include "platform/compiler.hpp"
namespace carom::detail {
namespace {

struct DecodeProbe {
  const std::uint32_t* ids;

  bool operator()(std::uint32_t query, std::uint32_t first, std::uint32_t bit, Pair& pair) const {
    pair = {ids == nullptr ? query : ids[query], first + bit};
    return true;
  }
};
using ProbeQueue = MaskQueue<DecodeProbe>;

/// Queues the rows whose circles touch that one.
inline void test_rows(const Circles& circles, Ball ball, std::uint32_t query, Range rows,
                      ProbeQueue& queue) {
  const Floats x(ball.x);
  const Floats y(ball.y);
  const Floats radius(ball.radius);
  do {
    const std::uint64_t touches = lanes::bits_of<batches>([&](std::uint32_t batch) {
      return touching(x, y, radius, circles,
                      std::int64_t{rows.begin} + std::int64_t{batch} * lanes::width);
    });
    queue.add(query, rows.begin, touches & first_lanes(rows.end - rows.begin));
    rows.begin += block_rows;
  } while (CAROM_UNLIKELY(rows.begin < rows.end));
}

CAROM_FLATTEN inline void probe(const Circles& shared_circles, const Probe* probes,
                                std::size_t count, PairSink& sink) {
  const Circles circles = shared_circles;
  ProbeQueue::Entry room[ProbeQueue::capacity];
  ProbeQueue queue(room, {}, sink);
  for (const Probe* one = probes; one != probes + count; ++one) {
    test_rows(circles, one->ball, one->query, one->rows, queue);
  }
  queue.flush();
}

/// Larger windows are rare, and are left to the caller.
constexpr std::uint32_t window_lines = 6;

/// For each query, the cells that it must look at: `Lattice::for_each_key_range`, in the lanes.
struct Windows {
  Key first_slot[LookUps::most];
  Key columns[LookUps::most];
  /// 0 for an query that is left to the caller.
  Key lines[LookUps::most];
};

/// What an query covers of one axis.
struct Extent {
  Floats low;
  Floats high;
};

inline Extent extent_of(const LookUps& queries, const float* centres, std::uint32_t at) {
  const auto centre = load<Floats>(centres + at);
  const auto radius = load<Floats>(queries.circles.radius + at);
  return {centre - radius, centre + radius};
}

inline void find_windows(const Searched& shared_searched, const LookUps& queries,
                         Windows& windows) {
  const Searched searched = shared_searched;
  const Lattice& lattice = searched.lattice;
  // Half as far as for binning, since an edge is rounded once more than a centre.
  const float farthest = farthest_cell / 2 / lattice.per_length - searched.reach;
  const Floats reach(searched.reach * lattice.per_length + cell_rounding);
  const auto number = [](std::uint32_t whole) { return Floats(static_cast<float>(whole)); };
  const auto last_clear_end = static_cast<Key>(lanes::max<std::int64_t>(
      0, std::int64_t{lattice.size} - std::int64_t{window_lines} * lattice.stride));
  const auto is_within = [&](const Extent& extent, float low, float high) {
    return (extent.low > Floats(lanes::max(low, -farthest))) &&
           (extent.high < Floats(lanes::min(high, farthest)));
  };

  for (std::uint32_t at = 0; at < queries.count; at += lanes::width) {
    const Extent x = extent_of(queries, queries.circles.x, at);
    const Extent y = extent_of(queries, queries.circles.y, at);
    const auto is_plain = is_within(x, searched.plain.min_x, searched.plain.max_x) &&
                          is_within(y, searched.plain.min_y, searched.plain.max_y);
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
    // A line that runs over the end of the ring would be two ranges of rows. Few come near it.
    const Ints size(static_cast<Key>(lattice.size));
    const Ints stride(static_cast<Key>(lattice.stride));
    if (lanes::bits(first_slot + whole_columns > Ints(last_clear_end)) != 0) {
      Ints slot = first_slot;
      for (std::uint32_t step = 0; step < window_lines; ++step) {
        whole_lines = lanes::select(slot + whole_columns > size, Ints(0), whole_lines);
        slot = (slot + stride) & (size - Ints(1));
      }
    }
    lanes::store(windows.first_slot + at, first_slot);
    lanes::store(windows.columns + at, whole_columns);
    lanes::store(windows.lines + at, whole_lines);
  }
}

/// Asks for the cache lines that an query's window will need.
inline void prefetch_window(const Circles& circles, const std::uint32_t* starts,
                            const Lattice& lattice, const Windows& windows, std::uint32_t at) {
  auto slot = static_cast<std::uint32_t>(windows.first_slot[at]);
  for (Key line = 0; line < 3; ++line, slot = (slot + lattice.stride) & (lattice.size - 1)) {
    const std::size_t middle = std::size_t{starts[slot]} + block_rows / 2;
    for (const float* const column : {circles.x, circles.y, circles.radius}) {
      prefetch(column + middle);
    }
  }
}

/// Returns the number of queries that are left to the caller.
inline std::uint32_t test_windows(const Circles& circles, const std::uint32_t* starts,
                                  const Lattice& lattice, const LookUps& queries,
                                  const Windows& windows, std::uint32_t* left, PairSink& sink) {
  ProbeQueue::Entry room[ProbeQueue::capacity];
  ProbeQueue queue(room, {queries.ids}, sink);
  std::uint32_t left_count = 0;
  for (std::uint32_t at = 0; at < queries.count; ++at) {
    Key lines = windows.lines[at];
    if (lines == 0) [[unlikely]] {
      left[left_count++] = at;
      continue;
    }
    const Ball ball{queries.circles.x[at], queries.circles.y[at], queries.circles.radius[at]};
    const std::uint32_t* const ends = starts + windows.columns[at];
    auto slot = static_cast<std::uint32_t>(windows.first_slot[at]);
    do {
      test_rows(circles, ball, at, {starts[slot], ends[slot]}, queue);
      slot = (slot + lattice.stride) & (lattice.size - 1);
    } while (--lines > 0);
  }
  queue.flush();
  return left_count;
}

CAROM_FLATTEN inline std::uint32_t look_up(const Circles& shared_circles,
                                           const std::uint32_t* all_starts,
                                           const Searched& searched, const LookUps& shared_queries,
                                           std::uint32_t* left, PairSink& sink) {
  const Circles circles = shared_circles;
  const LookUps queries = shared_queries;
  const Lattice lattice = searched.lattice;
  const std::uint32_t* const starts = all_starts + lattice.first_key;
  Windows windows;
  find_windows(searched, queries, windows);
  for (std::uint32_t at = 0; at < queries.count; ++at) {
    prefetch_window(circles, starts, lattice, windows, at);
  }
  return test_windows(circles, starts, lattice, queries, windows, left, sink);
}

}  // namespace
}  // namespace carom::detail
