// Compiled once for each instruction set: see platform/lanes.hpp.

#include "grid/kernels.hpp"

#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::load;

/// Rows tested together. It is the same on every instruction set, so the order of pairs is too.
constexpr std::uint32_t block_rows = 16;
constexpr std::uint32_t batches = block_rows / lanes::width;

/// Up to here, float32 places a centre to 1/256 of a cell, well within `cell_rounding`.
constexpr float farthest_cell = 0x1p17F;

bool within(Key key, KeySpan span) {
  return static_cast<std::uint32_t>(key - span.lowest) <=
         static_cast<std::uint32_t>(span.highest - span.lowest);
}

/// `Lattice::slot`, in the lanes.
template <class I>
I slot_of(const Lattice& lattice, I line, I column) {
  return lanes::multiply_add(line, I(static_cast<Key>(lattice.stride)),
                             column + I(static_cast<Key>(lattice.offset))) &
         I(static_cast<Key>(lattice.size - 1));
}

template <class F>
auto key_of(F x, F y, F radius, const CommonCircles& common) {
  using I = decltype(lanes::to_ints(x));
  const Lattice& lattice = common.lattice;
  const F column = (lattice.transposed ? y : x) * F(lattice.per_length);
  const F line = (lattice.transposed ? x : y) * F(lattice.per_length);
  const auto usable = (lanes::abs(column) < F(farthest_cell)) &&
                      (lanes::abs(line) < F(farthest_cell)) && (radius > F(common.min_radius)) &&
                      (radius <= F(common.max_radius));
  const auto cell = [&](F coordinate) {
    return lanes::to_ints(lanes::floor(lanes::select(usable, coordinate, F(0.0F))));
  };
  const I all_set_if_unusable = lanes::to_ints(lanes::select(usable, F(0.0F), F(-1.0F)));
  return slot_of(lattice, cell(line), cell(column)) | all_set_if_unusable;
}

[[gnu::flatten]] KeySpan bin(const CircleBlock& block, std::uint32_t count,
                             const CommonCircles& shared, Key* keys) {
  const CommonCircles common = shared;  // A copy cannot alias the keys.
  const auto bin_lanes = [&]<class F>(F, std::uint32_t row) {
    const auto key =
        key_of(load<F>(block.x + row), load<F>(block.y + row), load<F>(block.radius + row), common);
    lanes::store(keys + row, key);
    return key;
  };
  if (count < CircleBlock::capacity) {
    lanes::for_each(0, count, bin_lanes);
    return {no_key, no_key};
  }
  Ints lowest = bin_lanes(Floats(), 0);
  Ints highest = lowest;
  for (std::uint32_t row = lanes::width; row < count; row += lanes::width) {
    const Ints key = bin_lanes(Floats(), row);
    lowest = lanes::min(lowest, key);
    highest = lanes::max(highest, key);
  }
  return {lanes::fold(lowest, lanes::min<Key>), lanes::fold(highest, lanes::max<Key>)};
}

/// Collects the masks of distance tests, and turns them into pairs later. Whether a test finds
/// anything is unpredictable, so neither step branches on it.
///
/// `Decode(a, b, bit, pair)` writes the pair that a bit stands for, and says whether to keep it.
template <class Decode>
class MaskQueue {
 public:
  struct Entry {
    std::uint32_t a;
    std::uint32_t b;
    std::uint64_t mask;
  };
  static constexpr std::uint32_t capacity = 256;

  MaskQueue(Entry* room, Decode decode, PairSink& sink)
      : first_(room), next_(room), decode_(decode), sink_(&sink) {}

  void add(std::uint32_t a, std::uint32_t b, std::uint64_t mask) {
    *next_ = {a, b, mask};
    next_ += mask != 0 ? 1 : 0;
    if (next_ == first_ + capacity) [[unlikely]] {
      flush();
    }
  }

  void flush() {
    drain(first_, next_, decode_, *sink_);
    next_ = first_;
  }

 private:
  /// Each pass takes one bit from every mask, and keeps the masks that have more.
  [[gnu::noinline]] static void drain(Entry* first, Entry* end, Decode decode, PairSink& sink) {
    while (end != first) {
      if (sink.end - sink.next < end - first) sink.make_room(sink, capacity);
      Pair* pair = sink.next;
      Entry* kept = first;
      for (const Entry* entry = first; entry != end; ++entry) {
        const auto [a, b, mask] = *entry;
        pair += decode(a, b, static_cast<std::uint32_t>(__builtin_ctzll(mask)), *pair) ? 1 : 0;
        const std::uint64_t rest = mask & (mask - 1);
        *kept = {a, b, rest};
        kept += rest != 0 ? 1 : 0;
      }
      sink.next = pair;
      end = kept;
    }
  }

  Entry* first_;
  Entry* next_;
  Decode decode_;
  PairSink* sink_;
};

/// Which of the circles from `row` on touch the given ones, lane by lane.
std::uint64_t touching(Floats x, Floats y, Floats radius, const Circles& circles,
                       std::ptrdiff_t row) {
  const Floats dx = x - load<Floats>(circles.x + row);
  const Floats dy = y - load<Floats>(circles.y + row);
  const Floats reach = radius + load<Floats>(circles.radius + row);
  return lanes::bits(dx * dx + dy * dy <= reach * reach);
}

/// A bit for each of a block's first `rows` lanes.
std::uint64_t first_lanes(std::uint32_t rows) { return (1U << lanes::min(rows, block_rows)) - 1; }

/// A block is held against this many places at a time, which fills a mask of 64 bits.
constexpr std::ptrdiff_t slides = 4;

/// Sixteen consecutive circles in the lanes. Each member holds lane n against row `other + n`.
class Block {
 public:
  Block(const Circles& circles, const Key* keys, std::uint32_t first, std::uint32_t end)
      : own_keys_(keys + first), live_(first_lanes(end - first)) {
    for (std::uint32_t batch = 0; batch < batches; ++batch) {
      const std::uint32_t row = first + batch * lanes::width;
      x_[batch] = load<Floats>(circles.x + row);
      y_[batch] = load<Floats>(circles.y + row);
      radius_[batch] = load<Floats>(circles.radius + row);
    }
  }

  /// Whether `test(the other key less its own)` holds for some lane.
  template <class Test>
  bool any_key(const Key* others, const Test& test) const {
    std::uint64_t mask = 0;
    for (std::uint32_t lane = 0; lane < block_rows; lane += lanes::width) {
      const Ints ahead = load<Ints>(others + lane) - load<Ints>(own_keys_ + lane);
      mask |= lanes::bits(test(ahead)) << lane;
    }
    return (mask & live_) != 0;
  }

  /// Sixteen bits for each of `other` and the three places after it.
  std::uint64_t touches(const Circles& circles, std::ptrdiff_t other) const {
    std::uint64_t mask = 0;
#pragma GCC unroll 4
    for (std::ptrdiff_t slide = 0; slide < slides; ++slide) {
      for (std::uint32_t batch = 0; batch < batches; ++batch) {
        const std::ptrdiff_t lane = std::ptrdiff_t{batch} * lanes::width;
        mask |= touching(x_[batch], y_[batch], radius_[batch], circles, other + slide + lane)
                << (slide * block_rows + lane);
      }
    }
    return mask & (live_ * 0x0001'0001'0001'0001U);
  }

 private:
  Floats x_[batches];
  Floats y_[batches];
  Floats radius_[batches];
  const Key* own_keys_;
  std::uint64_t live_;
};

/// The bits of `Block::touches` that stand for rows of the group. The others are another group's,
/// or padding, whose content must not so much as change the order of pairs.
std::uint64_t bits_within(std::ptrdiff_t begin, std::ptrdiff_t end, std::ptrdiff_t other) {
  if (other >= begin && other + slides + block_rows <= end) [[likely]] {
    return ~std::uint64_t{0};
  }
  std::uint64_t mask = 0;
  for (std::ptrdiff_t slide = 0; slide < slides; ++slide) {
    const auto below = [&](std::ptrdiff_t row) {
      return first_lanes(
          static_cast<std::uint32_t>(lanes::max<std::ptrdiff_t>(0, row - other - slide)));
    };
    mask |= (below(end) & ~below(begin)) << (slide * block_rows);
  }
  return mask;
}

// A cell holds about one circle, so lanes filled with one circle's neighbours would be mostly
// empty. But sorted rows advance in step with their neighbours: if row i lies next to row j, then
// i + 1 lies near j + 1. So a block slides along the rows as a whole, and each lane meets all its
// neighbours within a few slides. It also meets rows that are another sweep's business. The few of
// those that touch are dropped by their keys.
[[gnu::flatten]] void sweep(const Circles& shared_circles, const Key* keys,
                            const std::uint32_t* starts, const Sweep& shared_sweep,
                            PairSink& sink) {
  const Circles circles = shared_circles;
  const Range rows = shared_sweep.rows;
  const KeySpan wanted = shared_sweep.ahead;
  const Key last_key = shared_sweep.ring.highest;
  const std::ptrdiff_t begin = starts[shared_sweep.ring.lowest];
  const std::ptrdiff_t end = starts[last_key + 1];
  const auto not_too_low = [least = Ints(wanted.lowest - 1)](Ints ahead) { return ahead > least; };
  const auto not_too_high = [most = Ints(wanted.highest + 1)](Ints ahead) { return ahead < most; };

  const auto decode = [keys, wanted](std::uint32_t first, std::uint32_t other, std::uint32_t bit,
                                     Pair& pair) {
    const std::uint32_t a = first + bit % block_rows;
    const std::uint32_t b = other + bit % block_rows + bit / block_rows;
    pair = {a, b};
    return within(keys[b] - keys[a], wanted);
  };
  using Queue = MaskQueue<decltype(decode)>;
  Queue::Entry room[Queue::capacity];
  Queue queue(room, decode, sink);

  for (std::uint32_t first = rows.begin; first < rows.end; first += block_rows) {
    const Block block(circles, keys, first, rows.end);
    const auto test = [&](std::ptrdiff_t other) {
      queue.add(first, static_cast<std::uint32_t>(other),
                block.touches(circles, other) & bits_within(begin, end, other));
    };

    std::ptrdiff_t other = std::ptrdiff_t{first} + 1;
    if (wanted.lowest != 0) {
      // Slide both ways from where the middle lane meets its middle neighbour.
      const std::uint32_t lane = lanes::min(block_rows, rows.end - first) / 2;
      other =
          std::ptrdiff_t{starts[lanes::min(keys[first + lane] + wanted.highest, last_key)]} - lane;
      std::ptrdiff_t back = other;
      do {
        back -= slides;
        test(back);
      } while (back + block_rows > begin && block.any_key(keys + back - 1, not_too_low));
    }
    do {
      test(other);
      other += slides;
    } while (other < end && block.any_key(keys + other, not_too_high));
  }
  queue.flush();
}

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
std::uint64_t touching(Ball ball, const Circles& circles, std::uint32_t first) {
  std::uint64_t mask = 0;
  for (std::uint32_t lane = 0; lane < block_rows; lane += lanes::width) {
    mask |= touching(Floats(ball.x), Floats(ball.y), Floats(ball.radius), circles,
                     std::ptrdiff_t{first} + lane)
            << lane;
  }
  return mask;
}

[[gnu::flatten]] void probe(const Circles& shared_circles, const Probe* probes, std::size_t count,
                            PairSink& sink) {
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

Extent extent_of(const Askers& askers, const float* centres, std::uint32_t at) {
  const auto edge = [&](std::uint32_t asker, float side) {
    return load<Floats>(centres + asker) +
           Floats(side) * load<Floats>(askers.circles.radius + asker);
  };
  return {lanes::min(edge(at, -1), edge(at + askers.twin, -1)),
          lanes::max(edge(at, 1), edge(at + askers.twin, 1))};
}

void find_windows(const Asked& shared_asked, const Askers& askers, Windows& windows) {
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
Run* list_runs(const Circles& circles, const std::uint32_t* starts, const Lattice& lattice,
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
void test_runs(const Circles& circles, const Askers& askers, const Run* run, const Run* end,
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

[[gnu::flatten]] std::uint32_t look_up(const Circles& shared_circles, const std::uint32_t* starts,
                                       const Asked& asked, const Askers& shared_askers,
                                       std::uint32_t* left, PairSink& sink) {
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

constexpr GridKernels table{lanes::level, bin, sweep, probe, look_up};

}  // namespace

template <>
const GridKernels& compiled_kernels<GridKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
