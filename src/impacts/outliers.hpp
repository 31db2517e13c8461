#pragma once

#include <cstdint>

#include <carom/pair_finder.hpp>

#include "grid/layer_classes.hpp"
#include "impacts/search_kernels.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// The bounds that the common cells do not hold: giants, bullets, other layer classes, and disks
/// that a hit has sent far from home. Each is listed by its centre, in a hashed grid for its class
/// and its size, so it moves in constant time however large it is.
class Outliers {
 public:
  /// Starts with none of that many rows. Sizes are told apart by factors of 2 from `unit`.
  void clear(std::uint32_t rows, float unit, Vec2 period);

  /// The row must not be among them.
  void add(std::uint32_t row, Ball bound, std::uint8_t layer_class);
  void remove(std::uint32_t row);

  /// Appends a pair, with the lower row first, for each that touches the query's bound, perhaps
  /// several times. `bounds` has them by row, and `meets` a bit for each class to look in.
  void search(const Scan& query, std::uint64_t meets, const Circles& bounds,
              Buffer<Pair>& pairs) const;

 private:
  /// Doubly linked lists of rows, of which each is in at most one.
  struct Lists {
    static constexpr std::uint32_t none = ~0U;
    struct Link {
      std::uint32_t list;
      std::uint32_t next;
      std::uint32_t previous;
    };
    Buffer<std::uint32_t> firsts;
    Buffer<Link> links;

    void add(std::uint32_t row, std::uint32_t list);
    void remove(std::uint32_t row);
  };

  /// One grid. Its cells are as wide as its bounds can be.
  struct Level {
    std::uint8_t layer_class;
    int exponent;
    double per_length;
    std::uint32_t count = 0;
    float largest = 0;
  };

  [[nodiscard]] std::uint32_t level_for(float radius, std::uint8_t layer_class);
  [[nodiscard]] std::uint32_t slot_of(std::uint32_t level, std::int64_t x, std::int64_t y) const;

  float unit_ = 1;
  Vec2 period_;
  Buffer<Level> levels_;
  Lists by_level_;
  Lists by_cell_;
};

}  // namespace carom::detail
