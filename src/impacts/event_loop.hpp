#pragma once

#include <cstdint>

#include "impacts/hit_queue.hpp"
#include "impacts/tile_disks.hpp"

namespace carom::detail {

/// Takes a tile's hits in their true order. The result is that of this loop:
///
///     while there is a prediction:
///       take the earliest, with ties by the disks' indices
///       if both disks are still on the paths that it was made for:
///         resolve it, and predict again for those two
///
/// One hit at a time would leave the lanes empty. So it takes a bucket of time at once: in batches
/// of the hits that are the earliest for both their disks. That is right unless a new path would
/// have met a disk before a later hit that is already taken. Then it undoes the bucket, and runs
/// the loop above, which takes together only hits at the very same time.
class EventLoop {
 public:
  /// How the buckets went.
  struct Course {
    std::uint64_t hits = 0;
    std::uint32_t buckets = 0;
    std::uint32_t undone = 0;
  };

  /// Starts from the `first` hits, and cuts the part into that many buckets. With none, it takes
  /// all hits one at a time.
  void begin(const PartStart& start, TileDisks& disks, std::span<const Prediction> first,
             std::uint32_t buckets);
  /// Takes the hits up to that time, which is no earlier than the last.
  void run_until(float time);
  /// For paths that have changed at that time.
  void add(std::span<const Prediction> hits) { queue_.add(hits); }
  [[nodiscard]] const Course& course() const { return course_; }

 private:
  /// A hit, with its place in the order.
  struct Ranked {
    Prediction hit;
    std::uint64_t indices;
  };

  [[nodiscard]] std::uint64_t indices_of(const Prediction& hit) const;
  [[nodiscard]] bool is_before(const Prediction& a, const Prediction& b) const;
  [[nodiscard]] bool is_due(const Prediction& hit) const {
    return queue_.bucket_of(hit) == bucket_ && hit.time <= until_;
  }
  void take_bucket();
  void drop_stale(Buffer<Prediction>& hits) const;
  void purge_queue();

  [[nodiscard]] bool is_on_rods(const Prediction& hit) const;
  std::uint32_t reserve_claims(std::uint32_t count);
  void take_in_turn();
  void pick_ties();
  bool take_together();
  void pick_batch();

  const PartStart* start_ = nullptr;
  TileDisks* disks_ = nullptr;

  HitQueue queue_;
  std::uint32_t bucket_ = 0;
  float until_ = 0;
  /// At this size, the queue is rid of its stale predictions.
  std::size_t crowded_ = 0;
  /// How many hits have laid claim to their disks.
  std::uint32_t claims_ = 0;
  bool takes_batches_ = true;
  Course course_;

  /// The bucket's predictions: as it began, those that are left, and those being resolved.
  Buffer<Prediction> due_;
  Buffer<Prediction> waiting_;
  Buffer<Prediction> batch_;
  Buffer<std::uint8_t> has_lost_;
  /// Those that are taken in turn.
  Buffer<Ranked> heap_;
  /// New predictions. Those for later buckets wait here until this one is sure.
  Buffer<Prediction> found_;
};

}  // namespace carom::detail
