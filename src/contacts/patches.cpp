// How much of an island a touch wakes.

#include <algorithm>

#include "contacts/sleep.hpp"
#include "motion/images.hpp"

namespace carom::detail {
namespace {

/// In radii: what a touch wakes, which at the surface is about a thousand disks, and what an
/// overloaded anchor does.
constexpr float around_a_touch = 48;
constexpr float around_an_anchor = 16;
constexpr std::uint32_t fewest_in_a_patch = 1024;

}  // namespace

void Sleep::wake_around(std::span<const std::uint32_t> indices, const Links& links) {
  for (const std::uint32_t index : indices) {
    if (rest_of(index) == Rest::awake) continue;
    if (spare_[island_of(index)] < fewest_in_a_patch || !wake_patch(index, links))
      wake(island_of(index));
  }
  // So all tries at a step cost little more than the last.
  if (!indices.empty()) patch_scale_ *= 2;
}

/// Wakes the disks of its island that lie within a circle around it, and makes anchors of those
/// that touch that. Returns false if all of the island must wake: the patch is too large, or has a
/// link.
bool Sleep::wake_patch(std::uint32_t index, const Links& links) {
  const Columns& disks = *world_;
  const std::uint32_t island = island_of(index);
  const Circle own = disks.circle(
      static_cast<std::uint32_t>(std::ranges::find(disks.index, index) - disks.index.begin()));
  const float size =
      patch_scale_ * own.radius * (is_asleep(index) ? around_a_touch : around_an_anchor);
  has_woken_ = has_patches_ = true;
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    const auto [centre, radius] = disks.circle(row);
    const Vec2 offset = nearest_offset(centre - own.centre, physics_.period());
    const float reach = size + own.radius + radius * waking_size;
    const std::uint32_t other = disks.index[row];
    if (offset.x * offset.x + offset.y * offset.y > reach * reach || island_of(other) != island)
      continue;
    if (links.has_any_of(other) || (is_asleep(other) && spare_[island]-- == 0)) return false;
    now_.marks[other] |= length(offset) + radius <= size ? woken : new_anchor;
  }
  return true;
}

}  // namespace carom::detail
