#include "obstacles/nearby.hpp"

#include <algorithm>
#include <tuple>

#include "motion/images.hpp"
#include "obstacles/terrain.hpp"

namespace carom::detail {

void Nearby::add(const Box& box, Vec2d shift, const Kind& kind, Rule rule) {
  for (const bool is_kinematic : {false, true}) {
    const BoxGrid& grid = is_kinematic ? obstacles_.kinematic_grid_ : obstacles_.still_grid_;
    indices_.clear();
    grid.search(box, [&](std::uint32_t index) { indices_.push_back(index); });
    const std::span<std::uint32_t> indices = indices_.items();
    // Along a line, they are mostly in order already.
    if (!std::ranges::is_sorted(indices)) std::ranges::sort(indices);
    for (const std::uint32_t index :
         std::span(indices.begin(), std::ranges::unique(indices).begin())) {
      const Solid& solid = obstacles_[index];
      if (solid.is_kinematic != is_kinematic || !rule(kind, solid.kind)) continue;
      const Terrain* const terrain = rule == pushing ? solid.terrain : nullptr;
      if (terrain == nullptr) {
        found_.push_back({&solid, shift, index});
        continue;
      }
      const Vec2d back = solid.velocity * -obstacles_.solver_dt_;
      const Box swept{box.low + geometry::lower(back, {}), box.high + geometry::higher(back, {})};
      const std::size_t before = found_.items().size();
      terrain->search(swept, [&](const Solid& line) {
        found_.push_back({&line, shift + terrain->corner(), index});
      });
      // With no outline in the box, all of that is inside or outside.
      if (found_.items().size() > before || terrain->buries(swept.centre()))
        found_.push_back({&solid, shift, index});
    }
  }
}

void Nearby::add_images(const Box& box, const Kind& kind, Rule rule) {
  // What is near in time is near the box: a part starts there.
  for_each_shift(obstacles_.period_, box, geometry::higher(box.low, geometry::lower(box.high, {})),
                 [&](Vec2d shift) { add(box.moved(-shift), shift, kind, rule); });
}

void Nearby::put_in_order() {
  const auto key = [](const Near& near) {
    const geometry::Convex& hull = near.solid->hull;
    return std::tie(near.index, near.shift.x, near.shift.y, hull.from.x, hull.from.y, hull.to.x,
                    hull.to.y);
  };
  if (!std::ranges::is_sorted(found_.items(), {}, key)) std::ranges::sort(found_.items(), {}, key);
}

}  // namespace carom::detail
