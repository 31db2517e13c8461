#pragma once

// Part of kernels.cpp: the pairs within one group.

#include "grid/touch_lanes.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

inline bool within(Key key, KeySpan span) {
  return static_cast<std::uint32_t>(key - span.lowest) <=
         static_cast<std::uint32_t>(span.highest - span.lowest);
}

/// A block is held against this many places at a time, which fills a mask of 64 bits.
constexpr std::int64_t slides = 4;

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
  std::uint64_t touches(const Circles& circles, std::int64_t other) const {
    const std::uint64_t mask = lanes::bits_of<slides * batches>([&](std::uint32_t at) {
      const std::uint32_t batch = at % batches;
      return touching(x_[batch], y_[batch], radius_[batch], circles,
                      other + at / batches + std::int64_t{batch} * lanes::width);
    });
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
inline std::uint64_t bits_within(std::int64_t begin, std::int64_t end, std::int64_t other) {
  if (other >= begin && other + slides + block_rows <= end) [[likely]] {
    return ~std::uint64_t{0};
  }
  std::uint64_t mask = 0;
  for (std::int64_t slide = 0; slide < slides; ++slide) {
    const auto below = [&](std::int64_t row) {
      return first_lanes(
          static_cast<std::uint32_t>(lanes::max<std::int64_t>(0, row - other - slide)));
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
CAROM_FLATTEN inline void sweep(const Circles& shared_circles, const Key* keys,
                                const std::uint32_t* starts, const Sweep& shared_sweep,
                                PairSink& sink) {
  const Circles circles = shared_circles;
  const Range rows = shared_sweep.rows;
  const KeySpan wanted = shared_sweep.ahead;
  const Key last_key = shared_sweep.ring.highest;
  const std::int64_t begin = starts[shared_sweep.ring.lowest];
  const std::int64_t end = starts[last_key + 1];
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
    const auto test = [&](std::int64_t other) {
      queue.add(first, static_cast<std::uint32_t>(other),
                block.touches(circles, other) & bits_within(begin, end, other));
    };

    std::int64_t other = std::int64_t{first} + 1;
    if (wanted.lowest != 0) {
      // Slide both ways from where the middle lane meets its middle neighbour.
      const std::uint32_t lane = lanes::min(block_rows, rows.end - first) / 2;
      other =
          std::int64_t{starts[lanes::min(keys[first + lane] + wanted.highest, last_key)]} - lane;
      std::int64_t back = other;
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

}  // namespace
}  // namespace carom::detail
