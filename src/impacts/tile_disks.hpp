#pragma once

#include <cstdint>
#include <span>

#include "impacts/first_hits.hpp"
#include "impacts/hit_queue.hpp"
#include "impacts/neighbours.hpp"
#include "impacts/outcome.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {

/// A tile's copy of its disks and of its halo, and what hits do to them. It takes batches of hits
/// in the order that it is given them, and can undo them. `EventLoop` sees to it that the order is
/// true.
class TileDisks {
 public:
  /// What the event loop asks of a disk most often.
  struct Stamp {
    /// The batch that gave it its path.
    std::uint32_t batch;
    /// For the event loop's own use.
    std::uint32_t claim;
    /// The row of the disk in its last hit, or its own.
    std::uint32_t partner;
    std::uint32_t static_hits;
  };

  /// Copies the window's disks, and gives the hits that they start with. All arguments must outlast
  /// its use. It tells the outcome of the disks whose homes are in `own`.
  void load(const PartStart& start, const FirstHits& first, const Window& window, const Area& own,
            Outcome& outcome, Buffer<Prediction>& hits);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  [[nodiscard]] std::uint32_t row_in_world(std::uint32_t row) const { return rows_[row]; }
  [[nodiscard]] const Path& path(std::uint32_t row) const { return disks_[row].path; }
  [[nodiscard]] const History& history(std::uint32_t row) const { return disks_[row].history; }
  [[nodiscard]] Circles bounds() const { return neighbours_.bounds(); }
  [[nodiscard]] Traits traits(std::uint32_t row) const { return traits_[row]; }
  /// By row, and one more for walls and obstacles, which never change.
  [[nodiscard]] Stamp* stamps() { return stamps_.data(); }
  [[nodiscard]] const Stamp* stamps() const { return stamps_.data(); }

  void prefetch_disk(std::uint32_t row) const {
    prefetch(&disks_[row]);
    prefetch(&traits_[row]);
    if (start_->wants_hits) prefetch(&rows_[row]);
  }

  /// Before the first hit: into how many buckets of time the part is cut.
  void set_buckets(std::uint32_t buckets);
  /// Before each bucket: renews the bounds that end in it, and appends what their disks will meet.
  void renew_bounds(std::uint32_t bucket, Buffer<Prediction>& hits);

  /// Makes final the batches so far. No later hit may be before `opening`.
  void settle(float opening);
  /// Resolves hits that share no disk, and appends what their disks will meet on their new paths.
  void take(std::span<const Prediction> batch, Buffer<Prediction>& hits);
  /// Whether one of those paths would have met a disk before a hit that is taken, and not yet
  /// final.
  [[nodiscard]] bool has_missed_a_hit();
  /// Goes back to the last `settle`.
  void undo();

  /// Between buckets, once a cohort's disks have had their kicks: appends what they will meet.
  void begin_substep(std::uint32_t cohort, const Handover& handover, Buffer<Prediction>& hits);
  /// Before the next kicks: appends those that have had impacts since.
  void end_substep(std::uint32_t cohort, Buffer<HitDisk>& hit_disks);

 private:
  /// A disk as it was before a hit that is not yet final.
  struct Undo {
    TileDisk disk;
    Stamp stamp;
    std::uint32_t row;
    /// When that path ended.
    float until;
    Traits traits;
    Vec2 normal;
  };

  [[nodiscard]] bool is(std::uint32_t row, unsigned any_of) const {
    return (traits_[row] & any_of) != 0;
  }
  [[nodiscard]] bool is_own(std::uint32_t row) const {
    return own_->holds(history(row).home_x, history(row).home_y);
  }
  [[nodiscard]] Rows as_rows() const { return {start_, disks_.data(), rows_.data()}; }
  void mark_filtered(const Window& window);
  void load_traits();
  void bound_queries();
  void move_queries();
  void add_statics(Buffer<Prediction>& hits);
  void predict_pairs(Buffer<Prediction>& hits);
  [[nodiscard]] bool counts(const PairHit& hit) const;

  // horizons.cpp
  void shorten_long_bounds();
  void bound_to_horizon(std::uint32_t at, float from, float now, float trail);

  // resolve.cpp
  void resolve_pairs(std::span<const Prediction> batch);
  void resolve_static(const Prediction& predicted);
  void end_path(std::uint32_t row, std::uint32_t partner, float time);
  void report(std::size_t at);
  void list_virials();
  void after_hit(std::uint32_t row, bool is_elastic);
  void drop_as_too_fast(std::uint32_t row);
  void distrust_path(std::uint32_t row, bool bounces);

  // constrained_disks.cpp
  struct Watched {
    Buffer<Pair> pairs;
    /// At this size, it is tidied.
    std::size_t crowded = 0;
  };
  [[nodiscard]] const Constraints& constraints() const { return *start_->constraints; }
  void load_constrained(Buffer<Prediction>& hits);
  void move_bounds(std::span<const std::uint32_t> rows, Buffer<Prediction>* hits);
  void update_path(std::uint32_t row);
  void watch(std::span<const Pair> pairs);
  void tidy(Watched& watched) const;
  [[nodiscard]] bool is_listed(Pair pair) const;
  [[nodiscard]] bool needs_watching(Pair pair) const;
  [[nodiscard]] bool is_in_time(std::uint32_t row, float time) const;
  [[nodiscard]] bool is_in_time(const PairHit& hit) const {
    return is_in_time(hit.rows.a, hit.time) && is_in_time(hit.rows.b, hit.time);
  }
  [[nodiscard]] bool is_left_to_contacts(const PairHit& hit, float restitution) const;

  const PartStart* start_ = nullptr;
  const PathKernels* kernel_ = nullptr;
  const Area* own_ = nullptr;
  Outcome* outcome_ = nullptr;

  /// By row.
  Buffer<std::uint32_t> rows_;
  Buffer<TileDisk> disks_;
  Buffer<Stamp> stamps_;
  Buffer<Traits> traits_;
  /// The normal of the obstacle that its path leads to, in a world with obstacles.
  Buffer<Vec2> normals_;
  Neighbours neighbours_;

  std::uint32_t batches_ = 0;
  /// As of the last `settle`.
  std::uint32_t settled_ = 0;
  float opening_ = 0;
  Outcome::Sizes outcome_sizes_{};
  Buffer<Undo> log_;
  std::size_t logged_ = 0;

  /// The horizons of the bounds that have one, and those of the bucket at hand.
  HitQueue renewals_;
  Buffer<Prediction> expiring_;

  /// By cohort.
  std::vector<Watched> watched_;
  /// The constrained disks that have had hits in their substeps, and those that need new bounds.
  Buffer<std::uint32_t> hit_rows_;
  Buffer<std::uint32_t> unbound_;

  HitBatch pair_hits_;
  Queries queries_;
  Buffer<Pair> pairs_;
  Buffer<StaticHit> statics_;
  PairPredictions found_;
  PairPredictions tried_;
};

}  // namespace carom::detail
