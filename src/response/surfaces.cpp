#include "response/surfaces.hpp"

#include <algorithm>

namespace carom::detail {

SurfaceTable::SurfaceTable(const WorldOptions& options) {
  Material& unlisted = summary_.unlisted;
  for (const MaterialPair& pair : options.material_pairs) {
    unlisted = std::max({unlisted, pair.between[0] + 1, pair.between[1] + 1});
  }
  summary_.of_walls = options.wall_material.value_or(max_materials);
  const std::size_t materials = unlisted + 1;
  const auto entry = [&](std::size_t line, std::size_t column) -> Surface& {
    return table_[line * 2 * materials + column];
  };

  table_.assign(2 * materials * materials,
                {options.restitution, options.friction, options.rolling_friction});
  for (Material disk = 0; disk < materials; ++disk) {
    for (Material obstacle = 0; obstacle < materials; ++obstacle) {
      entry(disk, materials + obstacle).restitution =
          options.wall_restitution.value_or(options.restitution);
    }
  }
  for (const MaterialPair& pair : options.material_pairs) {
    const auto [a, b] = pair.between;
    for (Surface* const surface :
         {&entry(a, b), &entry(b, a), &entry(a, materials + b), &entry(b, materials + a)}) {
      *surface = {pair.restitution.value_or(surface->restitution),
                  pair.friction.value_or(surface->friction),
                  pair.rolling_friction.value_or(surface->rolling_friction)};
    }
  }

  for (const Surface& surface : table_) {
    summary_.has_friction |= surface.friction > 0 || surface.rolling_friction > 0;
    summary_.has_rolling_friction |= surface.rolling_friction > 0;
    summary_.has_loss |= surface.restitution < 1;
  }
}

Surfaces SurfaceTable::view() const {
  Surfaces surfaces = summary_;
  surfaces.table = table_.data();
  return surfaces;
}

}  // namespace carom::detail
