#pragma once

#include <cstdint>

#include "impacts/outliers.hpp"
#include "impacts/part_start.hpp"
#include "impacts/window.hpp"

namespace carom::detail {

/// Finds the swept bounds of a tile that touch a new one, while hits keep changing them.
///
/// Most disks stay near the cell that the part's sort put them in. Those are found by scanning runs
/// of rows, three lines of cells for a query. The rest are `Outliers`. Each of those marks the rows
/// that it could touch, and only a marked row needs to search among them.
class Neighbours {
 public:
  /// Takes the first bounds of the window's disks. Both must outlast its use.
  void load(const PartStart& start, const Window& window);

  [[nodiscard]] Circles bounds() const { return bounds_.view(); }
  [[nodiscard]] float cell_side() const { return 2 * cells_.room; }

  /// Gives the disks their new bounds.
  void move(const Queries& queries);
  /// Then lists the pairs of bounds that touch those, with the lower row first. A pair may come
  /// twice, and one of classes that ignore each other need not come at all.
  void search(const Queries& queries, Buffer<Pair>& pairs);

 private:
  enum Mark : std::uint8_t { outlier = 1, near_outlier = 2 };

  void add_outlier(std::uint32_t row);
  /// Calls `visit(image, rows)` for runs with all the common disks at home that the row could
  /// touch: from each periodic image, and `with_own` from where it is.
  template <class Visit>
  void for_each_run_near(std::uint32_t row, bool with_own, const Visit& visit) const;

  const PartStart* start_ = nullptr;
  const Window* window_ = nullptr;
  const SearchKernels* kernel_ = nullptr;
  CommonCells cells_{};

  /// By row.
  CircleColumns bounds_;
  Buffer<std::uint8_t> classes_;
  Buffer<std::uint8_t> marks_;

  Outliers outliers_;

  QueryCells located_{};
  Buffer<Scan> scans_;
};

}  // namespace carom::detail
