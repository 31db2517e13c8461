#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "dynamics/motion/path.hpp"
#include "dynamics/rounds/claims.hpp"
#include "platform/buffer.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Each disk's last hit, and what follows from it for the lists of a round.
class LastHits {
 public:
  void resize(std::size_t rows) { last_.resize(rows); }
  void clear(Range rows) { std::fill_n(&last_[rows.begin], rows.size(), Last{}); }

  void warm(std::uint32_t row) const { detail::warm(last_[row]); }
  void warm(Range rows) const { warm_all(&last_[rows.begin], rows.size()); }

  void record(const Hit& hit, std::uint32_t round) {
    const std::uint32_t when =
        start_of(round) | std::bit_cast<std::uint32_t>(hit.time) << 1U >> Claims::round_bits;
    last_[hit.rows.a] = {when, hit.rows.b};
    last_[hit.rows.b] = {when, hit.rows.a};
  }

  /// For a disk whose path has changed at that time, with no partner to keep clear of.
  void record_alone(std::uint32_t row, float time, std::uint32_t round) {
    record({time, {row, row}, 0}, round);
  }

  /// Drops the hits that were foreseen for a disk which has now been struck.
  void drop_outdated(Buffer<Hit>& hits, std::uint32_t round) const {
    hits.keep_if([&](const Hit& hit) {
      return std::max(last_[hit.rows.a].when, last_[hit.rows.b].when) < start_of(round);
    });
  }

  /// Keeps the pairs whose `b` has been struck, as if that disk had found them.
  void turn_to_struck(Buffer<Pair>& pairs, std::uint32_t round) const {
    pairs.keep_if([&](Pair pair) { return last_[pair.b].when >= start_of(round); });
    for (Pair& pair : pairs) pair = {pair.b, pair.a};
  }

  /// Of the pairs that struck disks found, keeps each that may have a hit, once. A disk cannot next
  /// hit itself, or the one that it has just left. Two struck disks find each other: the one that
  /// was struck earlier keeps the pair.
  void keep_new(Buffer<Pair>& pairs, std::uint32_t round) const {
    pairs.keep_if([last = last_.data(), start = start_of(round)](Pair pair) {
      // Counted from the round's start, an earlier round wraps around to the highest values.
      const auto order = [&](std::uint32_t row) {
        return std::uint64_t{last[row].when - start} << 32U | row;
      };
      return (static_cast<int>(order(pair.a) < order(pair.b)) &
              static_cast<int>(last[pair.a].partner != pair.b)) != 0;
    });
  }

 private:
  struct Last {
    /// The round, and below it the leading bits of the time. It may be an earlier part's.
    std::uint32_t when = 0;
    std::uint32_t partner = 0;
  };

  static std::uint32_t start_of(std::uint32_t round) { return round << (32 - Claims::round_bits); }

  Buffer<Last> last_;
};

}  // namespace carom::detail
