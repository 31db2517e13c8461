#include "dynamics/inspector.hpp"

#include "dynamics/world_state.hpp"

namespace carom::detail {

float Inspector::cell_side(const World& world) {
  const std::span<const Group> groups = world.state_->workspace.grid.groups();
  return groups.empty() ? 0 : 1 / groups[0].lattice.per_length;
}

std::uint32_t Inspector::strip_rows(const World& world) {
  return std::max(world.state_->workspace.strips.tile_rows(), SearchOptions().strip_rows);
}

}  // namespace carom::detail
