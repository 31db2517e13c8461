#include "impacts/outliers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "grid/period.hpp"
#include "motion/images.hpp"

namespace carom::detail {

void Outliers::Lists::add(std::uint32_t row, std::uint32_t list) {
  links[row] = {list, firsts[list], none};
  if (firsts[list] != none) links[firsts[list]].previous = row;
  firsts[list] = row;
}

void Outliers::Lists::remove(std::uint32_t row) {
  const auto [list, next, previous] = links[row];
  (previous == none ? firsts[list] : links[previous].next) = next;
  if (next != none) links[next].previous = previous;
}

void Outliers::clear(std::uint32_t rows, float unit, Vec2 period) {
  unit_ = unit;
  period_ = period;
  levels_.reserve(1);
  levels_.clear();
  by_level_.firsts.reserve(1);
  by_level_.firsts.clear();
  by_cell_.firsts.assign(std::bit_ceil(rows / 4 + 2), Lists::none);
  by_level_.links.resize(rows);
  by_cell_.links.resize(rows);
}

std::uint32_t Outliers::level_for(float radius, std::uint8_t layer_class) {
  int exponent = 0;
  std::frexp(double{radius} / double{unit_}, &exponent);
  const Level* const found = std::ranges::find_if(levels_, [&](const Level& level) {
    return level.exponent == exponent && level.layer_class == layer_class;
  });
  const auto number = static_cast<std::uint32_t>(found - levels_.data());
  if (number == levels_.size()) {
    levels_.push_back({layer_class, exponent, 1 / std::ldexp(2 * double{unit_}, exponent)});
    by_level_.firsts.push_back(Lists::none);
  }
  return number;
}

/// Lines are scattered over the table, but the cells of one line lie side by side.
std::uint32_t Outliers::slot_of(std::uint32_t level, std::int64_t x, std::int64_t y) const {
  const std::uint32_t line = (static_cast<std::uint32_t>(y) + (level << 20U)) * 0x9e37'79b1U;
  const auto slots = static_cast<std::uint32_t>(by_cell_.firsts.size());
  const auto start = static_cast<std::uint32_t>(std::uint64_t{line} * slots >> 32U);
  return (start + static_cast<std::uint32_t>(x)) & (slots - 1);
}

void Outliers::add(std::uint32_t row, Ball bound, std::uint8_t layer_class) {
  const std::uint32_t number = level_for(bound.radius, layer_class);
  Level& level = levels_[number];
  ++level.count;
  level.largest = std::max(level.largest, bound.radius);
  const Ball inside = wrapped(bound, period_);
  by_level_.add(row, number);
  by_cell_.add(row, slot_of(number, cell_at(double{inside.x} * level.per_length),
                            cell_at(double{inside.y} * level.per_length)));
}

void Outliers::remove(std::uint32_t row) {
  --levels_[by_level_.links[row].list].count;
  by_level_.remove(row);
  by_cell_.remove(row);
}

void Outliers::search(const Scan& query, std::uint64_t meets, const Circles& bounds,
                      Buffer<Pair>& pairs) const {
  const auto test_list = [&](const Lists& lists, std::uint32_t list) {
    for (std::uint32_t row = lists.firsts[list]; row != Lists::none; row = lists.links[row].next) {
      const auto [x, y] =
          nearest_offset({bounds.x[row] - query.bound.x, bounds.y[row] - query.bound.y}, period_);
      const float reach = bounds.radius[row] + query.bound.radius;
      if (x * x + y * y <= reach * reach && row != query.row && row != query.partner) {
        pairs.push_back({std::min(query.row, row), std::max(query.row, row)});
      }
    }
  };
  for (std::uint32_t number = 0; number < levels_.size(); ++number) {
    const Level& level = levels_[number];
    if (level.count == 0 || (meets >> level.layer_class & 1U) == 0) continue;
    const double reach = (double{query.bound.radius} + double{level.largest}) * level.per_length;
    // About as many cells as that.
    if ((2 * reach + 1) * (2 * reach + 1) > level.count) {
      test_list(by_level_, number);
      continue;
    }
    for_each_image(period_, wrapped(query.bound, period_), level.largest, [&](Ball image) {
      const Vec2d middle = Vec2d{image.x, image.y} * level.per_length;
      const std::int64_t first_x = cell_at(middle.x - reach);
      const std::int64_t last_x = cell_at(middle.x + reach);
      for (std::int64_t y = cell_at(middle.y - reach), last_y = cell_at(middle.y + reach);
           y <= last_y; ++y) {
        for (std::int64_t x = first_x; x <= last_x; ++x) test_list(by_cell_, slot_of(number, x, y));
      }
    });
  }
}

}  // namespace carom::detail
