#pragma once

#include <cstdint>

#include <carom/statistics.hpp>

#include "contacts/contact_solver.hpp"
#include "contacts/members.hpp"
#include "disks/columns.hpp"
#include "impacts/impacts.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// Sweeps every disk along its path, and takes each hit at its time of impact. Disks with lasting
/// contacts take substeps instead.
class ContinuousSolver {
 public:
  /// What one step tells the next.
  struct Hints {
    /// The parts that it wanted, over its dt.
    double parts_per_time = 0;
    /// The swept bound that its cells were made for.
    float common_bound = 0;
  };

  /// All that outlasts a step, and bears on the bits of the next.
  struct Cache {
    Hints hints;
    ContactMemory memory;
    /// Indices that the memory has yet to be cleared of.
    Buffer<std::uint32_t> forgotten;
  };
  [[nodiscard]] const Cache& cache() const { return cache_; }
  void adopt(Cache cache) noexcept { cache_ = std::move(cache); }

  [[nodiscard]] Tiles& tiles() { return impacts_.tiles(); }

  Statistics advance(const Step& step, const Columns& before, Columns& after, Workspace& workspace);
  /// Once that step is sure to be kept.
  void commit() noexcept;

  /// After this, that many calls of `forget` cannot fail.
  void reserve_forgetting(std::size_t more) {
    cache_.forgotten.reserve(cache_.forgotten.size() + more);
  }
  /// For a disk that is about to be removed, and whose index may be used again.
  void forget(std::uint32_t index);
  /// For a step that another solver has taken.
  void forget_contacts() { cache_.memory.clear(); }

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
  /// The two halves of a part.
  void find_pairs(const Step& step, const Part& part, const ContactMemory& last,
                  const Columns& before, Columns& after, Workspace& workspace,
                  Statistics& statistics);
  Tally move_disks(const Step& step, const Part& part, const ContactMemory& last, Columns& disks,
                   Workspace& workspace, Statistics& statistics);

  void sort_into_paths(const Step& step, const Part& part, const Columns& before, Columns& after,
                       Workspace& workspace);
  void advance_members(const Step& step, const Part& part, const ContactMemory& last,
                       const Strips& strips, Columns& disks, Statistics& statistics);
  void fly_to_end(const Step& step, const Part& part, Columns& disks, Statistics& statistics);
  [[nodiscard]] const Members* members_if_any() const {
    return members_.empty() ? nullptr : &members_;
  }

  void drop_forgotten(const Step& step);

  Cache cache_;

  Hints next_hints_;
  Impacts impacts_;
  Members members_;
  Buffer<std::uint8_t> is_forgotten_;
  ContactSolver contacts_;
  /// The memory after the last part. `commit` swaps it in.
  ContactMemory next_memory_;
  /// The indices of the disks that an earlier try at this step found to need lasting contacts.
  Buffer<std::uint32_t> collapsing_;
  /// Parts go to and fro between this and `after`, so that `before` stays whole.
  Columns between_;
};

}  // namespace carom::detail
