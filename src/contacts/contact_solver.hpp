#pragma once

#include <cstdint>
#include <span>

#include <carom/statistics.hpp>

#include "contacts/rod_cluster.hpp"
#include "contacts/slices.hpp"
#include "impacts/impacts.hpp"

namespace carom::detail {

/// Takes the constrained disks through a part. See docs/contacts.md.
///
///     find the islands, and choose the substeps of each
///     for each substep, of all islands in the order of time:
///         kick: springs, gravity and forces, and the impulses of contacts and links
///         let the event loop take the impacts until the next
///     remember the forces
///
/// The calls come in the order in which they stand here.
class ContactSolver final : Constraints {
 public:
  /// Gets those rows ready. No island gets more than `most` substeps. The stage, the part, the
  /// disks, the links and the anchors must outlast the part. Throws `TooManyPairs`.
  void begin(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows,
             Columns& disks, const ExpectedVelocities& velocities, LinkList& links,
             const Anchors& anchors, const MemoryIndex& last, std::uint32_t most);
  /// Takes the substeps, in step with the event loop. `marks` are as in `PartStart`.
  void run(Impacts& impacts, const std::uint8_t* marks, bool has_free_disks);
  /// Writes the disks' rows and their forces. `next` may be the memory that it began with.
  void finish(Columns& disks, ContactMemory& next, Journal& journal, Statistics& statistics);

  /// After `finish`, an island's bodies are also its disks' places in `next`.
  [[nodiscard]] std::span<const Island> islands() const { return islands_.all(); }
  /// The indices of the anchors that should have moved.
  [[nodiscard]] std::span<const std::uint32_t> overloaded() const { return overloaded_; }

 private:
  // part_start.cpp
  void load(const Cohort& cohort, Slice& slice, const Columns& disks, const MemoryIndex& last);
  void start_records(const Cohort& cohort, Slice& slice, std::uint32_t piece,
                     const MemoryIndex& last);
  void warm_up(const Cohort& cohort, Slice& slice, const MemoryIndex& last);

  // contact_solver.cpp
  void begin_substep(Cohort& cohort);
  void renew_allowance(const Cohort& cohort);
  void set_allowance(Slice& slice);
  [[nodiscard]] const Island& island_of(std::uint32_t body) const {
    return islands_.all()[slices_.piece(records_[body].piece).island];
  }
  [[nodiscard]] WarmStartSums sums_of(const Island& island);
  void scale_warm_start(const Cohort& cohort);
  void kick_springs(const Cohort& cohort, float share_of_substep);
  void end_kicks(const Cohort& cohort, Slice& slice);
  void drift(const Cohort& cohort, Slice& slice, float time);
  void add_up_terms(const Cohort& cohort, Slice& slice);
  void collect_impacts(Slice& slice);
  [[nodiscard]] Motion motion_of(const Cohort& cohort, const HitDisk& disk) const;
  void adopt(const Cohort& cohort, const HitDisk& disk);
  void release_removed(const Cohort& cohort);
  void change_motion(const Cohort& cohort, std::uint32_t body, const Motion& motion);

  [[nodiscard]] Path path_of(std::uint32_t row) const override;
  [[nodiscard]] Ball bound_of(std::uint32_t row) const override;
  [[nodiscard]] bool are_listed(Pair rows) const override;
  [[nodiscard]] bool takes(const ListedHit& hit) const override;

  // link_impacts.cpp
  [[nodiscard]] RodCluster rods_of(std::uint32_t row) const;
  [[nodiscard]] bool has_rods(std::uint32_t row) const override;
  void for_each_on_rods(std::uint32_t row, FunctionRef<void(std::uint32_t)> visit) const override;
  [[nodiscard]] Mobility<double> with_rods(std::uint32_t row, Mobility<double> own) const override;
  [[nodiscard]] Vec2d passed_on(Pair rows, Vec2d change) const override;
  [[nodiscard]] Vec2d pull_of_springs(std::uint32_t row) const override;
  void list_tugs(const Cohort& cohort, const HitDisk& disk, const Motion& after);
  void apply_tugs(const Cohort& cohort);

  // overlap.cpp
  void undo_overlap(const Cohort& cohort);

  // bearing.cpp
  void add_loads(const Cohort& cohort, Loads& loads);
  void add_tugs(Loads& loads) const;

  // part_end.cpp
  void take_back_rebound(const Cohort& cohort);
  void conclude_islands(const Cohort& cohort, Journal& journal, Statistics& statistics);
  void catch_up(const Cohort& cohort);
  [[nodiscard]] Vec2 fall_of(const Cohort& cohort, std::uint32_t body) const;
  void remember(const Cohort& cohort, ContactMemory& next, Journal& journal);
  [[nodiscard]] Outturn outturn_of(const Cohort& cohort, Range bodies,
                                   const ContactMemory& next) const;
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
  LinkList* links_ = nullptr;
  const Anchors* anchors_ = nullptr;
  Buffer<std::uint32_t> overloaded_;
  /// What the rods of bodies that are hit pass on to others.
  struct Tug {
    std::uint32_t body;
    Vec2 shift;
    Vec2 kick;
  };
  Buffer<Tug> tugs_;
  bool has_cut_links_ = false;
  bool has_removed_ = false;
  struct TugVirial {
    std::uint32_t body;
    Virial virial;
  };
  /// The virials of the tugs in this part, by the body that was hit.
  Buffer<TugVirial> tug_virials_;

  /// What a body has been through in the part.
  struct Record {
    /// As in `ContactMemory`.
    float lingering;
    /// As the part began. Only a world without friction reads it.
    float spin;
    /// The square of the speed that the caller gave it against its contacts.
    float steering;
    std::uint32_t piece;
    /// As in `ContactMemory`, with this step.
    std::uint32_t in_heap;
    /// The last substep in which it had an impact, from 1.
    std::uint16_t last_hit_in;
    /// Whether it must not sleep.
    bool is_disturbed = false;
    /// Whether a hit has removed it.
    bool is_removed = false;
    /// As in `ContactMemory`.
    Vec2 lead = {};
  };
  /// These are by body.
  Buffer<Record> records_;
  Buffer<std::uint32_t> colours_;
  Buffer<Gathered> gathered_;
  /// The body's share of the normal impulses, over its mass.
  Buffer<float> impulses_;
  /// By island: what the warm start is scaled by.
  Buffer<float> scales_;
};

}  // namespace carom::detail
