#include "dynamics/surfaces.hpp"

#include <algorithm>

namespace carom::detail {

SurfaceTable::SurfaceTable(const WorldOptions& options) {
  Material& unlisted = summary_.unlisted;
  for (const MaterialPair& pair : options.material_pairs) {
    unlisted = std::max({unlisted, pair.a + 1, pair.b + 1});
  }
  const std::size_t wall = unlisted + 1;
  const auto entry = [&](std::size_t line, std::size_t column) -> Surface& {
    return table_[line * (wall + 1) + column];
  };

  table_.assign(wall * (wall + 1), {options.restitution, options.friction});
  for (Material material = 0; material <= unlisted; ++material) {
    entry(material, wall).restitution = options.wall_restitution.value_or(options.restitution);
  }
  for (const MaterialPair& pair : options.material_pairs) {
    const auto change = [&](Surface& surface) {
      surface = {pair.restitution.value_or(surface.restitution),
                 pair.friction.value_or(surface.friction)};
    };
    change(entry(pair.a, pair.b));
    change(entry(pair.b, pair.a));
    if (options.wall_material == pair.a) change(entry(pair.b, wall));
    if (options.wall_material == pair.b) change(entry(pair.a, wall));
  }

  for (const Surface& surface : table_) {
    summary_.has_friction |= surface.friction > 0;
    summary_.has_loss |= surface.restitution < 1;
  }
}

Surfaces SurfaceTable::view() const {
  Surfaces surfaces = summary_;
  surfaces.table = table_.data();
  return surfaces;
}

}  // namespace carom::detail
