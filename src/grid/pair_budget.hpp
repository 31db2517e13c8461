#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace carom::detail {

/// Thrown when a search passes its budget. Callers turn it into an `Error`, or try a smaller one.
struct TooManyPairs {
  std::uint64_t limit;
};

/// Counts the pairs of one search, over all its threads.
class PairBudget {
 public:
  /// `max_pairs` is the option of that name.
  PairBudget(std::uint64_t max_pairs, std::size_t circles);

  /// Throws `TooManyPairs` once the total is over the limit.
  void spend(std::uint64_t pairs);
  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace carom::detail
