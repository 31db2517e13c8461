#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "obstacles/obstacles.hpp"
#include "platform/small_vector.hpp"

namespace carom::detail {

/// Finds the obstacles near a box, for one task.
class Nearby {
 public:
  explicit Nearby(const Obstacles& obstacles) : obstacles_(obstacles) {}

  /// At least those that touch the box at some time in the step, and meet that kind. They are in an
  /// order that does not depend on the grids, and last until the next call. For the rule `pushing`,
  /// a solid mask comes with its segments.
  ///
  /// `few` is what `for_each_near` gave for a circle around all that matters of the box.
  std::span<const Near> find(const Box& box, const Kind& kind, Few few = unknown,
                             Rule rule = pushing) {
    if (few.is_known() && !obstacles_[few.first].is_mask && !obstacles_[few.second].is_mask) {
      std::size_t count = 0;
      for (const std::uint32_t index :
           {std::min(few.first, few.second), std::max(few.first, few.second)}) {
        few_[count] = {&obstacles_[index], {}, index};
        count += rule(kind, obstacles_[index].kind) ? 1U : 0U;
        if (few.first == few.second) break;
      }
      return {few_.data(), count};
    }
    found_.clear();
    if (obstacles_.period_ == Vec2{}) {
      add(box, {}, kind, rule);
    } else {
      add_images(box, kind, rule);
    }
    if (found_.items().size() > 1) put_in_order();
    return found_.items();
  }

 private:
  void add(const Box& box, Vec2d shift, const Kind& kind, Rule rule);
  void add_images(const Box& box, const Kind& kind, Rule rule);
  void put_in_order();

  const Obstacles& obstacles_;
  std::array<Near, 2> few_{};
  SmallVector<std::uint32_t, 512> indices_;
  SmallVector<Near, 256> found_;
};

}  // namespace carom::detail
