#pragma once

#include <cstdint>
#include <span>

#include <carom/statistics.hpp>

#include "impacts/tiles.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// Takes the hits of one part, each at its time and all in their true order. See docs/solvers.md.
/// The calls come in the order in which they stand here.
class Impacts {
 public:
  /// Starts a part, on a grid that has binned its swept bounds, and will sort into `disks`. The
  /// step must outlast the part.
  void begin(const Step& step, const Part& part, const Grid& grid, Columns& disks);
  /// Takes in rows that have just been sorted. Tasks may call it together.
  void load(Range rows);
  [[nodiscard]] Circles bounds() const { return bounds_.view(); }

  /// Predicts the first hits: among the strips' pairs, and on walls and obstacles. `constrained` is
  /// as in `PartStart`. Returns the rows that turn out to need lasting contacts.
  std::span<const std::uint32_t> predict(Strips& strips, const std::uint8_t* constrained);
  [[nodiscard]] std::size_t first_hits() const { return first_hits_.size(); }

  /// Once the columns hold where the constrained disks end the part: gives those the paths that
  /// lead there. `since` has the time of each one's last impact, by row.
  void take_over(std::span<const std::uint32_t> rows, const std::uint8_t* constrained,
                 const float* since);

  /// Takes the hits, and tells the journal. The columns then hold each disk's last path.
  Tally run();
  /// Appends the indices of the disks that have collapsed.
  void list_collapsed(Buffer<std::uint32_t>& indices) const;

  /// Whether `correct` has anything to do.
  [[nodiscard]] bool needs_correction() const;
  /// Once all have flown to the part's end: puts back the disks that have stalled, and keeps out of
  /// the obstacles those whose ways were not followed exactly. Returns the number of bounces.
  std::uint64_t correct();

  [[nodiscard]] Tiles& tiles() { return tiles_; }

 private:
  void apply(const Outcome& outcome) const;

  const Step* step_ = nullptr;
  PartStart start_{};
  CircleColumns bounds_;
  FirstHits first_hits_;
  Buffer<std::uint32_t> lasting_;
  std::size_t constrained_count_ = 0;
  Tiles tiles_;
  /// Those that have run in this part.
  std::span<const Tile> done_;
};

}  // namespace carom::detail
