#pragma once

#include <chrono>
#include <string_view>
#include <utility>

#include "platform/trace.hpp"

namespace carom::detail {

class Stopwatch {
 public:
  /// Seconds since the last lap, or since the start. A trace gets them as a phase of that name.
  double lap(std::string_view phase) {
    const auto before = std::exchange(last_, Clock::now());
    const double seconds = std::chrono::duration<double>(last_ - before).count();
    if (Trace* const trace = Trace::current()) {
      const double end = trace->time_of(last_);
      trace->phases.push_back({phase, {end - seconds, end}});
    }
    return seconds;
  }

 private:
  using Clock = Trace::Clock;
  Clock::time_point last_ = Clock::now();
};

}  // namespace carom::detail
