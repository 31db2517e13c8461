#pragma once

#include <cstdint>

#include <carom/statistics.hpp>

#include "dynamics/columns.hpp"
#include "dynamics/contacts/contact_solver.hpp"
#include "dynamics/rounds.hpp"
#include "dynamics/step.hpp"

namespace carom::detail {

/// Sweeps every disk along its path, and takes each hit at its time of impact. Disks with lasting
/// contacts take substeps instead.
class ContinuousSolver {
 public:
  Statistics advance(const Step& step, const Columns& before, Columns& after, Workspace& workspace);

  /// For a disk that is about to be removed, and whose index may be used again.
  void forget(std::uint32_t index);
  /// For a step that another solver has taken.
  void forget_contacts() { memory_.clear(); }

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
  void take_part(const Step& step, float duration, const ContactMemory& last, const Columns& before,
                 Columns& after, Workspace& workspace, Statistics& statistics);

  void drop_forgotten(const Step& step);

  // These outlast a step, and bear on the bits of the next.
  /// The parts that the last step wanted, over its dt.
  double parts_per_time_ = 0;
  /// The reach that its cells were made for.
  float common_reach_ = 0;
  ContactMemory memory_;
  /// Indices that the memory has yet to be cleared of.
  Buffer<std::uint32_t> forgotten_;

  Rounds rounds_;
  Members members_;
  Buffer<std::uint8_t> is_forgotten_;
  ContactSolver contacts_;
  /// The memory after the last part. A step that is complete swaps it in.
  ContactMemory next_memory_;
  /// The indices of the disks that an earlier try at this step found to need lasting contacts.
  Buffer<std::uint32_t> collapsing_;
  /// Parts go to and fro between this and `after`, so that `before` stays whole.
  Columns between_;
};

}  // namespace carom::detail
