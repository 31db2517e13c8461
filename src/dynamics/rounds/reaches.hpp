#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "dynamics/motion/path.hpp"
#include "dynamics/part.hpp"
#include "dynamics/rounds/impact_kernels.hpp"
#include "dynamics/step.hpp"
#include "grid/pair_writer.hpp"
#include "grid/sorted_circles.hpp"
#include "platform/cache.hpp"

namespace carom::detail {

/// The centre of a circle that touches nothing.
inline constexpr float nowhere = std::numeric_limits<float>::quiet_NaN();

/// Every disk's reach, kept up to date through a part, so that a struck disk can look up what lies
/// on its new path.
///
/// The grid is not rebuilt for that. A lookup is widened by some slack, and a disk is found in its
/// old cell for as long as its reach sticks out of that by no more than lookups allow for. The few
/// that go further are *strays*, and get a small grid of their own.
class Reaches {
 public:
  /// Makes room for the grid's rows. The grid must outlast the part. `tags` are by sorted row, and
  /// null if all disks meet.
  void begin(const Step& step, const Part& part, const Grid& grid,
             const std::uint32_t* tags = nullptr);
  /// To be filled by the sort.
  [[nodiscard]] CircleOutput from_row(std::uint32_t row);
  [[nodiscard]] Circles circles() const { return circles_.view(); }

  void warm(std::uint32_t row) const {
    detail::warm(circles_.x[row]);
    detail::warm(circles_.y[row]);
    detail::warm(circles_.radius[row]);
  }
  /// With the cells that they lie in.
  void warm(Range rows) const;

  /// Gives struck disks new reaches, which it also writes to `reaches`, and lists the positions of
  /// those that have just become strays. Returns whether any of them is a stray. Tasks may call it
  /// together, for different rows.
  bool renew(std::span<const std::uint32_t> rows, Path* paths, CircleColumns& reaches,
             Buffer<std::uint32_t>& new_strays);
  /// After that, and before the next lookup: all that became strays, and then one call to sort
  /// them.
  void add_stray(std::uint32_t row) { stray_rows_.push_back(row); }
  void sort_strays(const Executor& executor, const Path* paths);
  [[nodiscard]] std::size_t stray_count() const { return stray_rows_.size(); }

  /// The disks outside the grid's first group: the large, the small, the fast and the strays.
  [[nodiscard]] std::size_t uncommon_count() const {
    return grid_->size() - grid_->groups()[0].rows.end + stray_count();
  }

  [[nodiscard]] bool is_uncommon(std::uint32_t row) const {
    return row >= grid_->groups()[0].rows.end || std::isnan(circles_.x[row]);
  }

  /// Whether a lookup among the common disks may have to cross a periodic edge.
  [[nodiscard]] bool has_images(Ball reach) const;

  // These append (asker, row) for each row whose reach touches an asker's, and whose layer class
  // meets its. Askers are called by their rows. Twins follow straight after the others, and may be
  // left out of each other's pairs.

  void look_among_common(const Askers& askers, PairBudget& budget, Buffer<Pair>& pairs) const;
  /// These two take no twins. The first also finds what a hit could soon bring within reach.
  void look_around(const Askers& askers, PairBudget& budget, Buffer<Pair>& pairs) const;
  void look_among_uncommon(const Askers& askers, PairBudget& budget, Buffer<Pair>& pairs) const;

  /// Calls `visit` with one of `count` slices of the uncommon disks, as askers.
  void for_uncommon(std::size_t slice, std::size_t count,
                    FunctionRef<void(const Askers&)> visit) const;

 private:
  void look_up(const Grid& grid, const Group& group, const Askers& askers, float slack,
               PairWriter& writer) const;
  void look_up_each(const Grid& grid, const Group& group, const Askers& askers, float slack,
                    PairWriter& writer) const;
  [[nodiscard]] static float room_in(const Group& group);
  [[nodiscard]] Cells cells_of(const Group& group) const;
  [[nodiscard]] bool is_found_in_its_cell(std::uint32_t row, Ball reach) const;

  const Grid* grid_ = nullptr;
  Part part_{};
  Simd simd_ = Simd::scalar;
  SearchOptions search_;
  const Layering* layering_ = nullptr;
  const std::uint32_t* tags_ = nullptr;
  /// By row. A stray's is NaN, and touches nothing.
  CircleColumns circles_;
  Buffer<std::uint32_t> stray_rows_;
  CircleColumns stray_circles_;
  Buffer<std::uint8_t> stray_classes_;
  SortedCircles strays_;
};

}  // namespace carom::detail
