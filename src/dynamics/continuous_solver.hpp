#pragma once

#include <cstdint>

#include <carom/statistics.hpp>

#include "dynamics/columns.hpp"
#include "dynamics/rounds.hpp"
#include "dynamics/step.hpp"

namespace carom::detail {

/// Sweeps every disk along its path, and takes each hit at its time of impact.
class ContinuousSolver {
 public:
  Statistics advance(const Step& step, const Columns& before, Columns& after, Workspace& workspace);

 private:
  /// How a try at a step went.
  struct Attempt {
    Statistics statistics;
    /// The parts that the step should have had.
    double wanted = 0;
    /// If not, it was given up for one with more parts.
    bool is_complete = false;
  };

  Attempt attempt(const Step& step, std::uint32_t parts, const Columns& before, Columns& after,
                  Workspace& workspace);
  void take_part(const Step& step, float duration, const Columns& before, Columns& after,
                 Workspace& workspace, Statistics& statistics);

  // These two outlast a step, and bear on the bits of the next.
  /// The parts that the last step wanted, over its dt.
  double parts_per_time_ = 0;
  /// The reach that its cells were made for.
  float common_reach_ = 0;

  Rounds rounds_;
  /// Parts go to and fro between this and `after`, so that `before` stays whole.
  Columns between_;
};

}  // namespace carom::detail
