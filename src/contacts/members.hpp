#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "contacts/memory.hpp"
#include "motion/part.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// The disks that take a part in substeps: those with a lasting contact, and those that may run
/// into them. While there are none, it touches no row.
class Members {
 public:
  /// Starts a part, with the disks that were held or recruited in the last, and those of `also`,
  /// which are indices.
  void begin(const Step& step, const Part& part, const Columns& disks, const ContactMemory& last,
             std::span<const std::uint32_t> also);
  /// Adds rows that have been found to need it.
  void add(const Executor& executor, std::span<const std::uint32_t> rows);
  /// Adds, ring by ring, the disks that a chain of hits could lead to within the part. That runs
  /// far through a packed crowd, and soon ends in a gas.
  void complete(const Executor& executor, const Part& part, const Strips& strips,
                const Columns& disks);

  [[nodiscard]] bool empty() const { return marks_.empty(); }
  [[nodiscard]] bool has_all() const {
    return !empty() && std::find(marks_.begin(), marks_.end(), 0) == marks_.end();
  }
  /// It needs some members.
  [[nodiscard]] bool has(std::uint32_t row) const { return marks_[row] != 0; }
  /// By row: other than 0 for a member. Null if there are none.
  [[nodiscard]] const std::uint8_t* marks() const { return empty() ? nullptr : marks_.data(); }

  /// In order.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }

 private:
  /// Only the event loop can remove a disk at its first hit.
  [[nodiscard]] bool may_be_one(const Columns& disks, std::uint32_t row) const {
    return kinds_ == nullptr || !(*kinds_)[disks.tag[row]].removed_on_hit;
  }
  bool add_ring(std::uint8_t ring, const Part& part, const Strip& strip, const Columns& disks);
  void list_rows(const Executor& executor);

  std::uint32_t disk_count_ = 0;
  /// Null if no disk is `removed_on_hit`.
  const Kinds* kinds_ = nullptr;
  /// By row: 0, or the ring in which it joined.
  Buffer<std::uint8_t> marks_;
  /// For those of the later rings: the earliest time at which a chain of hits could reach them.
  Buffer<std::uint8_t> soonest_;
  Buffer<std::uint8_t> marks_by_index_;
  Buffer<std::uint32_t> piece_starts_;
  Buffer<std::uint32_t> rows_;
};

}  // namespace carom::detail
