#pragma once

#include <cstdint>

#include <carom/statistics.hpp>

#include "contacts/contact_solver.hpp"
#include "contacts/promotion.hpp"
#include "contacts/sleep.hpp"
#include "disks/columns.hpp"
#include "impacts/impacts.hpp"
#include "step/heaps.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// Sweeps every disk along its path, and takes each hit at its time of impact. Disks with lasting
/// contacts also take substeps, until they sleep.
class ContinuousSolver {
 public:
  /// What one step tells the next.
  struct Hints {
    /// The parts that it wanted, over its dt.
    double parts_per_time = 0;
    /// The swept bound that its cells were made for.
    float common_bound = 0;
  };

  /// With the sleepers, all that outlasts a step, and bears on the bits of the next.
  struct Cache {
    Hints hints;
    ContactMemory memory;
    /// Indices that the memory has yet to be cleared of.
    Buffer<std::uint32_t> forgotten;
  };
  [[nodiscard]] const Cache& cache() const { return cache_; }
  void adopt(Cache cache) noexcept { cache_ = std::move(cache); }

  [[nodiscard]] Sleep& sleep() { return sleep_; }
  [[nodiscard]] const Sleep& sleep() const { return sleep_; }
  [[nodiscard]] Tiles& tiles() { return impacts_.tiles(); }

  Statistics advance(const Step& whole, const Columns& before, Columns& after,
                     Workspace& workspace);
  [[nodiscard]] std::span<const LinkId> broken_links() const { return links_.broken(); }
  /// Once that step is sure to be kept.
  void commit(Links& links) noexcept;

  /// After this, that many calls of `forget` cannot fail.
  void reserve_forgetting(std::size_t more) {
    cache_.forgotten.reserve(cache_.forgotten.size() + more);
  }
  /// For a disk that is about to be removed, and whose index may be used again.
  void forget(std::uint32_t index);
  /// For a step that another solver has taken.
  void forget_contacts() {
    cache_.memory.clear();
    sleep_.clear();
  }

 private:
  /// How a try at a step went.
  struct Attempt {
    /// Why it was given up, if it was.
    enum class End : std::uint8_t { complete, needs_parts, has_heaps, has_woken };

    Statistics statistics;
    /// The parts that the step should have had.
    double wanted = 0;
    End end = End::needs_parts;
  };

  Attempt attempt(const Step& step, std::uint32_t parts, const Columns& before, Columns& after,
                  Workspace& workspace);
  /// Raises the number that is `wanted`, by the pairs that one of so many parts has.
  [[nodiscard]] double parts_for_pairs(const Step& step, std::uint32_t parts, double wanted,
                                       const Columns& disks, const Workspace& workspace) const;
  /// The phases of a part.
  void sort_into_paths(const Step& step, const Part& part, const Columns& before, Columns& after,
                       Workspace& workspace, PhaseTimes& seconds);
  void find_pairs(const Step& step, const Part& part, Columns& disks, Workspace& workspace,
                  PhaseTimes& seconds);
  void index_memory(const Step& step, bool is_first_part);
  double begin_contacts(const Step& step, const Part& part, Columns& disks, PhaseTimes& seconds);
  Tally move_disks(const Step& step, const Part& part, Columns& disks, Statistics& statistics);
  void end_part(const Step& step, const Part& part, std::uint32_t done, std::uint32_t parts,
                PressureGauge::Lapse lapse, Columns& disks);
  /// After a part: wakes the sleepers that it has touched, and follows the sensors. Returns whether
  /// a sleeper has woken.
  bool watch(const Step& step, const Part& part, Columns& disks, Workspace& workspace,
             PhaseTimes& seconds);

  void drop_forgotten();

  Cache cache_;
  Sleep sleep_;

  Hints next_hints_;
  Impacts impacts_;
  Promotion promotion_;
  LinkList links_;
  ExpectedVelocities velocities_;
  ContactSolver contacts_;
  /// The memory after the last part, and an index of the memory that the next part starts from.
  ContactMemory next_memory_;
  MemoryIndex last_;
  /// The indices of the disks that an earlier try at this step found to need lasting contacts.
  Buffer<std::uint32_t> collapsing_;
  /// Parts go to and fro between this and `after`, so that `before` stays whole.
  Columns between_;
  Tracks tracks_;

  Heaps heaps_;
  bool has_heaps_ = false;
  /// If there are any: the disks before the step, with their tags.
  Columns heaped_;
  Layering heaps_apart_{true};
};

}  // namespace carom::detail
