#pragma once

#include <atomic>

#include <carom/statistics.hpp>

#include "disks/columns.hpp"
#include "motion/flight_kernels.hpp"
#include "motion/part.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// Moves disks in free flight, and keeps them in the box. Many tasks may share one.
class Flight {
 public:
  /// Rows for which `constrained` is other than 0 come out with no meaning. It may be null.
  Flight(const Step& step, const Part& part, const std::uint8_t* constrained = nullptr);

  /// They have had the first kick of `Forcing`, and get the second.
  void fly(Range rows, Columns& disks);
  /// Then brings them back across periodic edges.
  void wrap(Range rows, Columns& disks);
  /// Adds what it saw.
  void report(Statistics& statistics) const;

 private:
  static constexpr std::uint32_t stretch = 1024;

  /// Returns the number of bounces.
  [[nodiscard]] std::uint32_t fly_stretch(Range rows, const DiskPointers& disks) const;
  /// For a disk that was put back from `end` against a wall. Returns whether it was arriving.
  [[nodiscard]] bool bounce(const DiskPointers& disks, std::uint32_t row, bool is_x,
                            float end) const;

  const FlightKernels& kernel_;
  Part part_;
  const std::uint8_t* constrained_;
  Journal& journal_;
  std::atomic<std::uint64_t> bounces_ = 0;
  std::atomic<std::uint64_t> coarse_ = 0;
};

}  // namespace carom::detail
