#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include <carom/particle.hpp>

#include "dynamics/motion/path.hpp"
#include "platform/buffer.hpp"
#include "platform/cache.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// Finds the hits that are the earliest for both of their disks. Those share no disk, so they can
/// be taken in any order, and which they are does not depend on the order of the claims.
class Claims {
 public:
  static constexpr std::uint32_t round_bits = 11;
  static constexpr std::uint32_t last_round = (1U << round_bits) - 1;
  /// Times that differ by less than this factor may count as equal.
  static constexpr float time_rounding = 1 + 0x1p-17F;

  [[nodiscard]] std::size_t size() const { return earliest_.size(); }
  void resize(std::size_t rows) { earliest_.resize(rows); }
  void clear(Range rows) { std::fill_n(&earliest_[rows.begin], rows.size(), ~std::uint64_t{0}); }
  void warm(Range rows) const { warm_all(&earliest_[rows.begin], rows.size()); }

  /// `shared` says that other threads may be claiming too. Rounds count from 1.
  void claim(std::span<const Hit> hits, std::uint32_t round, bool shared) {
    std::uint64_t* const earliest = earliest_.data();
    const auto claim_all = [&](const auto& lower_to) {
      for (const Hit hit : hits) {
        const std::uint64_t key = key_of(hit, round);
        lower_to(earliest[hit.rows.a], key);
        lower_to(earliest[hit.rows.b], key);
      }
    };
    if (shared) {
      claim_all(lower);
    } else {
      claim_all([](std::uint64_t& value, std::uint64_t to) { value = std::min(value, to); });
    }
  }

  /// No hit of that disk can win, up to and including that round. Tasks may call it together.
  void freeze(std::uint32_t row, std::uint32_t round) {
    __atomic_store_n(&earliest_[row], key_of({}, round) - 1, __ATOMIC_RELAXED);
  }

  [[nodiscard]] bool has_won(const Hit& hit, std::uint32_t round) const {
    return std::min(earliest_[hit.rows.a], earliest_[hit.rows.b]) == key_of(hit, round);
  }
  [[nodiscard]] bool is_earliest_of(std::uint32_t row, const Hit& hit, std::uint32_t round) const {
    return earliest_[row] == key_of(hit, round);
  }

 private:
  static constexpr std::uint32_t row_bits = 27;
  static constexpr std::uint32_t time_bits = 64 - round_bits - row_bits;
  static_assert(max_particles <= std::size_t{1} << row_bits);

  /// A later round's keys are lower, so old claims need no clearing. Then comes the time, whose
  /// bits are in order as it is not negative. The last part breaks ties: it differs for all the
  /// hits of one disk, and is the same from either side.
  static std::uint64_t key_of(const Hit& hit, std::uint32_t round) {
    const std::uint64_t time = std::bit_cast<std::uint32_t>(hit.time) << 1U >> (32 - time_bits);
    return (std::uint64_t{last_round - round} << time_bits | time) << row_bits |
           (hit.rows.a ^ hit.rows.b);
  }

  static void lower(std::uint64_t& value, std::uint64_t to) {
    std::uint64_t seen = __atomic_load_n(&value, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(&value, &seen, std::min(seen, to), true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED)) {
    }
  }

  Buffer<std::uint64_t> earliest_;
};

}  // namespace carom::detail
