#pragma once

// Part of kernels.cpp: distance tests, and their masks' way into pairs.

#include <bit>

#include "grid/kernels.hpp"
#include "platform/compiler.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::load;

/// Rows tested together. It is the same on every instruction set, so the order of pairs is too.
constexpr std::uint32_t block_rows = 16;
constexpr std::uint32_t batches = block_rows / lanes::width;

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
  CAROM_NOINLINE static void drain(Entry* first, Entry* end, Decode decode, PairSink& sink) {
    while (end != first) {
      if (sink.end - sink.next < end - first) sink.make_room(sink, capacity);
      Pair* pair = sink.next;
      Entry* kept = first;
      for (const Entry* entry = first; entry != end; ++entry) {
        const auto [a, b, mask] = *entry;
        pair += decode(a, b, static_cast<std::uint32_t>(std::countr_zero(mask)), *pair) ? 1 : 0;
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
inline auto touching(Floats x, Floats y, Floats radius, const Circles& circles, std::int64_t row) {
  const Floats dx = x - load<Floats>(circles.x + row);
  const Floats dy = y - load<Floats>(circles.y + row);
  const Floats reach = radius + load<Floats>(circles.radius + row);
  return dx * dx + dy * dy <= reach * reach;
}

/// A bit for each of a block's first `rows` lanes.
inline std::uint64_t first_lanes(std::uint32_t rows) {
  return (1U << lanes::min(rows, block_rows)) - 1;
}

}  // namespace
}  // namespace carom::detail
