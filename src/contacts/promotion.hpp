#pragma once

#include <cstdint>
#include <span>

#include "contacts/memory.hpp"
#include "disks/columns.hpp"
#include "motion/part.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// Chooses the disks that are *constrained* in a part: those with a lasting contact, and those that
/// may soon run into them. While there are none, it touches no row.
///
/// The event loop takes any hit that the contacts do not, so leaving a disk out can only cost
/// time, and never gives a wrong result.
class Promotion {
 public:
  /// Starts a part, with the disks that bore a force or collapsed in the last, those in heaps, and
  /// those of `also`, which are indices.
  void begin(const Stage& stage, const Part& part, const Columns& disks, const MemoryIndex& last,
             std::span<const std::uint32_t> also, bool has_heaps);
  /// Adds rows that have been found to need it.
  void add(const Executor& executor, std::span<const std::uint32_t> rows);
  /// Adds, ring by ring, the disks that a chain of hits could lead to within the part. That runs
  /// far through a packed crowd, and soon ends in a gas.
  void complete(const Executor& executor, const Part& part, const Strips& strips,
                const Columns& disks);

  [[nodiscard]] bool empty() const { return marks_.empty(); }
  /// It must not be empty.
  [[nodiscard]] bool has(std::uint32_t row) const { return marks_[row] != 0; }
  /// By row: other than 0 for one that is constrained. Null if there are none.
  [[nodiscard]] const std::uint8_t* marks() const { return empty() ? nullptr : marks_.data(); }

  /// In order.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }

 private:
  /// Only the event loop can remove a disk at its first hit.
  [[nodiscard]] bool may_be_one(const Columns& disks, std::uint32_t row) const {
    return kinds_ == nullptr ||
           ((disks.tag[row] & gone) == 0 && !(*kinds_)[disks.tag[row]].removed_on_hit);
  }
  bool add_ring(std::uint8_t ring, const Part& part, const Strip& strip, const Columns& disks);
  void list_rows(const Executor& executor);

  std::uint32_t disk_count_ = 0;
  /// Null if no hit removes a disk.
  const Kinds* kinds_ = nullptr;
  /// By row: 0, or the ring in which it joined.
  Buffer<std::uint8_t> marks_;
  /// For those of the later rings: the earliest time at which a chain of hits could reach them.
  Buffer<std::uint8_t> soonest_;
  /// Indices, in order.
  Buffer<std::uint32_t> collapsed_;
  Buffer<std::uint32_t> piece_starts_;
  Buffer<std::uint32_t> rows_;
};

}  // namespace carom::detail
