// How far the disks have moved.

#include <array>

#include <carom/measure.hpp>

#include "disks/columns.hpp"
#include "measure/sum.hpp"
#include "motion/physics.hpp"

namespace carom {

Displacement::Displacement(const World& world) {
  const ConstParticleSpans all = world.particles();
  const Vec2 period = detail::period_of(world.options());
  for (std::size_t row = 0; row < all.size(); ++row) {
    const std::uint32_t index = all.index[row];
    if (index >= starts_.size()) starts_.resize(index + 1);
    starts_[index] = {world.id(index), detail::unwrapped(all, row, period)};
  }
}

double Displacement::mean_squared(const World& world) const {
  return mean_over(world, std::nullopt);
}

double Displacement::mean_squared_of(const World& world, Material material) const {
  return mean_over(world, material);
}

double Displacement::mean_over(const World& world, std::optional<Material> material) const {
  const ConstParticleSpans all = world.particles();
  const Vec2 period = detail::period_of(world.options());
  const auto [squares, count] = detail::sum_rows(world, [&](std::size_t row) {
    const std::uint32_t index = all.index[row];
    const Material own = all.material.empty() ? 0 : all.material[row];
    if (own != material.value_or(own) || index >= starts_.size() ||
        !world.contains(starts_[index].id))
      return std::array{0.0, 0.0};
    const Vec2d now = detail::unwrapped(all, row, period);
    const double x = now.x - starts_[index].position.x;
    const double y = now.y - starts_[index].position.y;
    return std::array{x * x + y * y, 1.0};
  });
  return count > 0 ? squares / count : 0;
}

}  // namespace carom
