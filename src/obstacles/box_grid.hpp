#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <carom/execution.hpp>

#include "geometry/convex.hpp"
#include "obstacles/screen_kernels.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

using geometry::Box;

inline bool touch(const Box& a, const Box& b) {
  return (static_cast<int>(a.low.x <= b.high.x) & static_cast<int>(b.low.x <= a.high.x) &
          static_cast<int>(a.low.y <= b.high.y) & static_cast<int>(b.low.y <= a.high.y)) != 0;
}

/// Says which of some shapes may touch a box.
///
/// Each shape is listed in every cell that it touches. The cells follow the number of shapes, and
/// not the area, and one that is crowded gets a grid of its own.
class BoxGrid {
 public:
  /// All that lies within `margin` of the hull.
  struct Item {
    geometry::Convex hull;
    double margin;
    std::uint32_t id;

    [[nodiscard]] Box bounds() const { return hull.bounds().grown(margin); }
  };

  /// Appends items that cover all within `margin` of any hull. An item itself is a box, a circle or
  /// a thin segment.
  static void add_items(const geometry::Convex& hull, double margin, std::uint32_t index,
                        Buffer<Item>& items);

  /// If it throws, the grid is unusable until the next call.
  void build(std::span<const Item> items);

  /// Calls `visit(id)`, perhaps several times for one.
  template <class Visit>
  void search(const Box& box, const Visit& visit) const {
    if (!nodes_.empty() && touch(nodes_[0].bounds, box)) search(nodes_[0], box, visit);
  }

  /// Marks those of a block's first `count` circles that may touch a shape. Ruling one out this way
  /// costs far less than a search.
  void mark_near(Simd simd, const CircleBlock& block, std::uint32_t count, Marks& marks) const;

 private:
  struct Node {
    Box bounds;
    Vec2d per_length;
    std::uint32_t columns;
    std::uint32_t lines;
    std::uint32_t first_cell;

    [[nodiscard]] std::uint32_t column(double x) const {
      return place((x - bounds.low.x) * per_length.x, columns);
    }
    [[nodiscard]] std::uint32_t line(double y) const {
      return place((y - bounds.low.y) * per_length.y, lines);
    }
    static std::uint32_t place(double cells, std::uint32_t count) {
      return static_cast<std::uint32_t>(std::min(std::max(0.0, cells), count - 1.0));
    }
  };

  /// Its entries, or with `end == nested` the number of its node.
  struct Cell {
    static constexpr std::uint32_t nested = ~0U;
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// An item's bounds, rounded outward.
  struct Entry {
    Vec2 low;
    Vec2 high;
    /// The item's place while the grid is built, and then its id.
    std::uint32_t id;
  };

  template <class Visit>
  void search(const Node& node, const Box& box, const Visit& visit) const {
    const std::uint32_t first_column = node.column(box.low.x);
    const std::uint32_t last_column = node.column(box.high.x);
    const std::uint32_t last_line = node.line(box.high.y);
    for (std::uint32_t line = node.line(box.low.y); line <= last_line; ++line) {
      const Cell* const cells = &cells_[node.first_cell + line * node.columns];
      for (std::uint32_t column = first_column; column <= last_column; ++column) {
        const Cell cell = cells[column];
        if (cell.end == Cell::nested) [[unlikely]] {
          if (touch(nodes_[cell.begin].bounds, box)) search(nodes_[cell.begin], box, visit);
          continue;
        }
        for (const Entry& entry : std::span(&entries_[cell.begin], cell.end - cell.begin)) {
          if (touch({geometry::widened(entry.low), geometry::widened(entry.high)}, box))
            visit(entry.id);
        }
      }
    }
  }

  template <class Visit>
  static void for_each_run(const Node& node, const Item& item, const Visit& visit);
  [[nodiscard]] Node lay_out(Cell listed, const Box& within) const;
  void fill(const Node& node, Cell listed);
  static std::int32_t shadow_of(const Node& node, std::uint32_t cell, const Box& box);
  void make_screen();
  void nest(std::uint32_t number, std::uint32_t depth);

  std::span<const Item> items_;
  Buffer<Node> nodes_;
  Buffer<Cell> cells_;
  Buffer<Entry> entries_;

  Screen screen_;
  Buffer<std::uint32_t> screen_starts_;
  Buffer<std::uint32_t> screen_counts_;
  Buffer<float> screen_values_;
  Buffer<std::int32_t> screen_shadows_;
};

}  // namespace carom::detail
