#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grid/circles.hpp"
#include "grid/counting_sort.hpp"
#include "grid/kernels.hpp"
#include "grid/lattice.hpp"
#include "grid/layer_classes.hpp"
#include "grid/survey.hpp"
#include "platform/buffer.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// The circles of one layer class and one size level. They have a lattice to themselves.
struct Group {
  std::uint8_t layer_class = 0;
  float max_radius = 0;
  Lattice lattice;
  /// After the sort. The first group's may be empty.
  Range rows;
};

/// Sorts circles by (group, cell), and then says which rows lie near a point. Its memory follows
/// the number of circles, never the area. Nothing of one sort carries over to the next.
class Grid {
 public:
  /// Gives every circle its key. If some circle is not finite, or its radius is too small, it
  /// returns the first such row, and the grid cannot be sorted.
  [[nodiscard]] std::optional<std::uint32_t> bin(const Executor& executor, std::uint32_t count,
                                                 CircleSource source, SurveyHints hints = {},
                                                 const LayerClasses& classes = {});

  /// Puts the rows in order of key, keeping the order within a cell.
  void sort(const Executor& executor, RowMover move);

  [[nodiscard]] std::uint32_t size() const { return count_; }
  /// The common circles come first.
  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  [[nodiscard]] bool meet(const Group& a, const Group& b) const {
    return classes_.meet(a.layer_class, b.layer_class);
  }
  [[nodiscard]] const LayerClasses& classes() const { return classes_; }
  [[nodiscard]] const Key* keys() const { return sort_.keys(); }
  [[nodiscard]] const std::uint32_t* starts() const { return sort_.starts(); }

  /// Calls `visit(rows)` for ranges that hold every circle of the group which may touch the given
  /// one. No row comes twice. Ranges may be empty.
  template <class Visit>
  void for_each_range_near(const Group& group, double x, double y, float radius,
                           const Visit& visit) const {
    constexpr double rounding_margin = 1 + 0x1p-16;  // Distance tests are made in float32.
    const double reach = (double{radius} + double{group.max_radius}) * rounding_margin +
                         double{cell_rounding / group.lattice.per_length};
    const std::uint32_t* const starts = sort_.starts();
    group.lattice.for_each_key_range(x, y, reach, [&](std::uint32_t begin, std::uint32_t end) {
      visit(Range{starts[begin], starts[end]});
    });
  }

 private:
  /// A class and a level in one number.
  using GroupCode = std::uint16_t;
  static constexpr std::uint32_t group_codes = LayerClasses::most * size_levels;

  /// A circle that waits for its group's lattice.
  struct Uncommon {
    std::uint32_t row;
    float x;
    float y;
    GroupCode code;
  };

  /// What a lattice needs to know of the circles of one class and level.
  struct Census {
    GroupCode code;
    std::uint32_t count;
    float max_radius;
    Bounds bounds;
  };

  struct Chunk {
    Buffer<Uncommon> uncommon;
    Buffer<Census> censuses;
    std::optional<std::uint32_t> bad_row;
  };

  static void add_to(Buffer<Census>& censuses, const Census& more);
  void bin_chunk(const GridKernels& kernel, CircleSource source, Range rows, Chunk& chunk);
  void set_aside(const CircleBlock& block, Range rows, Chunk& chunk);
  void bin_uncommon(const Executor& executor);

  std::uint32_t count_ = 0;
  LayerClasses classes_;
  CommonCircles common_;
  std::vector<Chunk> chunks_;
  Buffer<Census> censuses_;
  Buffer<Group> groups_;
  CountingSort sort_;
};

}  // namespace carom::detail
