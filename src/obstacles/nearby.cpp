#include "obstacles/nearby.hpp"

#include <algorithm>
#include <tuple>

#include "motion/images.hpp"

namespace carom::detail {

void Nearby::add_images(const Box& box, const Kind& kind, Rule rule) {
  // What is near in time is near the box: a part starts there.
  for_each_shift(obstacles_.period_, box, geometry::higher(box.low, geometry::lower(box.high, {})),
                 [&](Vec2d shift) { add(box.moved(-shift), shift, kind, rule); });
}

void Nearby::put_in_order() {
  const auto key = [](const Near& near) {
    return std::tuple(near.index, near.shift.x, near.shift.y);
  };
  std::ranges::sort(*found_, {}, key);
  found_->erase(std::ranges::unique(*found_, {}, key).begin(), found_->end());
}

}  // namespace carom::detail
