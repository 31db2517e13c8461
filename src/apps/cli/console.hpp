#pragma once

// What goes to standard error while a command runs.

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace carom::cli {

void warn(std::string_view message);
void warn_of_each(std::span<const std::string> messages);

/// Drawn on a terminal only, and wiped when it ends.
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
