#pragma once

#include <cstdint>
#include <span>

#include <carom/statistics.hpp>

#include "contacts/slices.hpp"
#include "contacts/warm_start.hpp"
#include "impacts/impacts.hpp"

namespace carom::detail {

/// Takes the constrained disks through a part. See docs/contacts.md.
///
///     find the islands, and choose the substeps of each
///     for each substep, of all islands in the order of time:
///         kick: gravity, and the contacts' impulses
///         let the event loop take the impacts until the next
///     remember the forces
///
/// The calls come in the order in which they stand here.
class ContactSolver final : Constraints {
 public:
  /// Gets those rows ready, with at most that many substeps. The stage, the part and the disks must
  /// outlast the part. Throws `TooManyPairs`.
  void begin(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows,
             Columns& disks, const ExpectedVelocities& velocities, const MemoryIndex& last,
             std::uint32_t most);
  /// Takes the substeps, in step with the event loop. `marks` are as in `PartStart`.
  void run(Impacts& impacts, const std::uint8_t* marks, bool has_free_disks);
  /// Writes the disks' rows and their forces. `next` may be the memory that it began with.
  void finish(Columns& disks, ContactMemory& next, Journal& journal, Statistics& statistics);

  /// Their bodies are places in `next`.
  [[nodiscard]] std::span<const Island> islands() const { return islands_.all(); }

 private:
  // part_start.cpp
  void load(const Cohort& cohort, Slice& slice, const Columns& disks, const MemoryIndex& last);
  void start_records(const Cohort& cohort, Slice& slice, std::uint32_t piece,
                     const MemoryIndex& last);
  void warm_up(const Cohort& cohort, Slice& slice);

  // contact_solver.cpp
  void begin_substep(Cohort& cohort);
  void renew_allowance(const Cohort& cohort);
  void set_allowance(Slice& slice);
  [[nodiscard]] WarmStartSums sums_of(const Island& island);
  void scale_warm_start(const Cohort& cohort);
  void end_kicks(const Cohort& cohort, Slice& slice);
  void drift(const Cohort& cohort, Slice& slice, float time);
  void collect_impacts(Slice& slice);
  void adopt(const Cohort& cohort, const Struck& struck);

  [[nodiscard]] std::uint32_t cohort_count() const override;
  [[nodiscard]] std::uint32_t cohort_of(std::uint32_t row) const override;
  [[nodiscard]] Substep substep_of(std::uint32_t row) const override;
  [[nodiscard]] Path path_of(std::uint32_t row) const override;
  [[nodiscard]] Ball bound_of(std::uint32_t row) const override;
  [[nodiscard]] bool are_listed(Pair rows) const override;
  [[nodiscard]] bool takes(const ListedHit& hit) const override;

  // overlap.cpp
  void undo_overlap(const Cohort& cohort);

  // part_end.cpp
  void take_back_rebound(const Cohort& cohort);
  void remember(const Cohort& cohort, ContactMemory& next, Journal& journal);
  [[nodiscard]] Outturn outturn_of(Range bodies, const ContactMemory& next) const;
  void store(const Cohort& cohort, const Piece& piece, Columns& disks, ContactMemory& next) const;

  Stage stage_{Executor({1, Simd::scalar}), {}, nullptr, nullptr, nullptr};
  const Part* part_ = nullptr;
  const ContactKernels* kernel_ = nullptr;
  Surroundings around_{};

  NeighbourList list_;
  Islands islands_;
  Bodies bodies_;
  BodyPointers all_{};
  Slices slices_;
  Handover handover_;

  /// What a body has been through in the part.
  struct Record {
    float lingering;
    /// Without friction, it stays as it is.
    float spin;
    /// The square of the speed that the caller gave it against its contacts.
    float steering;
    std::uint32_t piece;
    /// As in `ContactMemory`, with this step.
    std::uint32_t in_heap;
    /// The last substep in which it had an impact, from 1.
    std::uint16_t struck_in;
    std::uint8_t cohort;
    /// Whether it must not sleep.
    bool is_disturbed = false;
  };
  /// These are by body.
  Buffer<Record> records_;
  Buffer<std::uint32_t> colours_;
  Buffer<Gathered> gathered_;
  /// Its share of the normal impulses, over its mass.
  Buffer<float> impulses_;
  /// By island: what the warm start is scaled by.
  Buffer<float> scales_;
};

}  // namespace carom::detail
