#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "disks/columns.hpp"
#include "disks/ids.hpp"
#include "space/crowd.hpp"

namespace carom::detail {

/// Finds the disks near a place, between two steps. Many threads may search at once.
///
/// A step moves all disks, and most are followed by few queries or none. So the first ones go
/// through all rows, and only once that has cost as much as an index would, one is built.
class DiskIndex {
 public:
  /// What it indexes.
  struct Disks {
    const Columns& columns;
    const Ids& ids;
    Machine machine;

    [[nodiscard]] std::uint32_t row_of(std::uint32_t index) const {
      return ids.row_in_use(index, columns.index);
    }
  };

  void all_changed() noexcept {
    is_built_.store(false, std::memory_order_relaxed);
    scans_.store(0, std::memory_order_relaxed);
  }
  /// After this, that many calls of `added` cannot fail. Nor can the other two, ever.
  void reserve(std::size_t more, std::uint32_t index_limit);
  void added(const Columns& columns, std::uint32_t row);
  void changed(const Columns& columns, std::uint32_t row);
  void removed(std::uint32_t index);

  [[nodiscard]] bool is_built() const { return is_built_.load(std::memory_order_acquire); }

  /// As `Tier::search`, but `find` is given rows.
  void search(const Disks& disks, const space::Tube& tube, space::Finder find) const;

 private:
  void settle(const Disks& disks) const;

  mutable space::Crowd crowd_{0};
  mutable std::vector<space::Place> places_;
  mutable std::atomic<bool> is_built_ = false;
  mutable std::atomic<std::uint32_t> scans_ = 0;
  mutable std::mutex settling_;
};

}  // namespace carom::detail
