#pragma once

#include <optional>

#include "dynamics/columns.hpp"
#include "dynamics/path.hpp"

namespace carom::detail {

/// When the path next meets a wall, if it does before the part ends.
std::optional<float> time_of_wall_impact(const Part& part, const Path& path);

/// Whether the disk, at a hit at that time, is pulled into a wall so that it would be back within a
/// step.
bool settles_on_wall(const Part& part, const Path& path, Material material, float time);

/// Takes that hit, which there must be.
void bounce_off_wall(const Part& part, const DiskPointers& disks, std::uint32_t row, Path& path);

}  // namespace carom::detail
