#pragma once

#include <cstdint>
#include <span>

#include "events/journal.hpp"
#include "impacts/tiles.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// Takes the hits of one part, each at its time and all in their true order. See docs/solvers.md.
/// The calls come in the order in which they stand here.
class Impacts {
 public:
  /// Starts a part, on a grid that has binned its swept bounds, and will sort into `disks`. All
  /// arguments but the part must outlast it.
  void begin(const Stage& stage, Journal& journal, const Part& part, const Grid& grid,
             Columns& disks);
  /// Takes in rows that have just been sorted. Tasks may call it together.
  void load(Range rows);
  [[nodiscard]] Circles bounds() const { return bounds_.view(); }

  /// Predicts the first hits: among the strips' pairs, and on walls and obstacles. `constrained` is
  /// as in `PartStart`. Returns the rows that turn out to need lasting contacts.
  std::span<const std::uint32_t> predict(Strips& strips, const std::uint8_t* constrained);
  [[nodiscard]] std::size_t first_hits() const { return first_hits_.size(); }

  /// In a part with constrained disks, the loop keeps step with their substeps, as one tile. If no
  /// disk is free, it does not start before there is something for it to do.
  void join(const Constraints& constraints, const std::uint8_t* constrained, bool has_free_disks);
  void begin_substep(std::uint32_t cohort, const Handover& handover);
  /// Takes all hits up to that time, and returns the cohort's disks that had any.
  std::span<const HitDisk> end_substep(std::uint32_t cohort, float time);

  /// Takes the hits that are left, and tells the journal. The columns then hold each free disk's
  /// last path.
  Tally finish();
  /// Adds the indices of the disks that have collapsed to a sorted list. Returns whether any is
  /// new.
  bool list_collapsed(Buffer<std::uint32_t>& indices) const;

  /// Whether `correct` has anything to do.
  [[nodiscard]] bool needs_correction() const;
  /// Once all have flown to the part's end: puts back the disks that have stalled, and keeps out of
  /// the obstacles those whose ways were not followed exactly. Returns the number of bounces.
  std::uint64_t correct();

  [[nodiscard]] Tiles& tiles() { return tiles_; }

 private:
  void open_joined();
  void depenetrate_hit_disks();
  void apply(const Outcome& outcome) const;
  void add_loads(const Outcome& outcome) const;
  void report(const Outcome& outcome) const;

  const Stage* stage_ = nullptr;
  Journal* journal_ = nullptr;
  PartStart start_{};
  CircleColumns bounds_;
  FirstHits first_hits_;
  Buffer<std::uint32_t> lasting_;
  Tiles tiles_;
  /// Those that have run in this part.
  std::span<const Tile> done_;

  Tile joined_;
  TileScratch scratch_;
  bool is_joined_open_ = false;
  Buffer<Prediction> hits_;
  Buffer<HitDisk> hit_disks_;
};

}  // namespace carom::detail
