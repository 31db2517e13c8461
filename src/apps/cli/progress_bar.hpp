#pragma once

#include <chrono>
#include <cstdint>

namespace carom::cli {

/// Drawn on standard error if that is a terminal, and wiped when it ends.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t steps);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t steps_;
  std::uint64_t done_ = 0;
  bool is_shown_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_ = started_;
};

}  // namespace carom::cli
