#include "grid/pair_budget.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

/// Half a gigabyte of pairs, which take under a second to find.
constexpr std::uint64_t default_pairs = std::uint64_t{1} << 26U;
/// Disks that do not overlap have at most three pairs each.
constexpr std::uint64_t default_pairs_per_circle = 16;

}  // namespace

PairBudget::PairBudget(std::uint64_t max_pairs, std::size_t circles)
    : limit_(max_pairs > 0 ? max_pairs
                           : std::max(default_pairs, default_pairs_per_circle * circles)) {}

void PairBudget::spend(std::uint64_t pairs) {
  if (spent_.fetch_add(pairs, std::memory_order_relaxed) + pairs > limit_) {
    throw TooManyPairs{limit_};
  }
}

}  // namespace carom::detail
