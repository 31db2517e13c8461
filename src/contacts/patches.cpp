#include "contacts/patches.hpp"

#include <algorithm>

#include "motion/images.hpp"

namespace carom::detail {
namespace {

/// The radius of a patch, in radii of the disk at its centre: one that is touched, or an anchor
/// that is overloaded. At a pile's surface, the first takes about a thousand disks.
constexpr float around_a_touch = 48;
constexpr float around_an_anchor = 16;
constexpr std::uint32_t fewest_in_a_patch = 1024;

}  // namespace

void Patches::set_budgets(std::span<const std::uint32_t> sleepers,
                          std::span<const std::uint32_t> islands, std::size_t limit) {
  budgets_.assign(limit, 0);
  for (const std::uint32_t index : sleepers) ++budgets_[islands[index]];
  for (std::uint32_t& budget : budgets_) budget /= 4;
}

bool Patches::mark_around(std::uint32_t index, const Columns& disks, Vec2 period,
                          const Links& links, std::span<const std::uint32_t> islands,
                          std::span<std::uint8_t> marks) {
  const std::uint32_t island = islands[index];
  if (budgets_[island] < fewest_in_a_patch) return false;
  const Circle own = disks.circle(
      static_cast<std::uint32_t>(std::ranges::find(disks.index, index) - disks.index.begin()));
  const float size = scale_ * own.radius * (marks[index] == 0 ? around_a_touch : around_an_anchor);
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    const auto [centre, radius] = disks.circle(row);
    const Vec2 offset = nearest_offset(centre - own.centre, period);
    const float reach = size + own.radius + radius * waking_size;
    const std::uint32_t other = disks.index[row];
    if (offset.x * offset.x + offset.y * offset.y > reach * reach || other >= islands.size() ||
        islands[other] != island)
      continue;
    if (links.has_any_of(other) || (marks[other] == 0 && budgets_[island]-- == 0)) return false;
    marks[other] |= length(offset) + radius <= size ? woken : new_anchor;
  }
  return true;
}

}  // namespace carom::detail
