#pragma once

#include <atomic>

#include <carom/statistics.hpp>

#include "dynamics/columns.hpp"
#include "dynamics/flight_kernels.hpp"
#include "dynamics/step.hpp"

namespace carom::detail {

/// Moves disks in free flight, and keeps them in the box. Many tasks may share one.
class Flight {
 public:
  Flight(const Step& step, float duration);

  void fly(Range rows, Columns& disks);
  /// Adds what it saw.
  void report(Statistics& statistics) const;

 private:
  const FlightKernels& kernel_;
  Physics physics_;
  float duration_;
  std::atomic<std::uint64_t> bounces_ = 0;
  std::atomic<std::uint64_t> coarse_ = 0;
};

}  // namespace carom::detail
