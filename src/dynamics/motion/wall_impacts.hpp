#pragma once

#include <optional>

#include "dynamics/disks/columns.hpp"
#include "dynamics/motion/path.hpp"
#include "dynamics/part.hpp"

namespace carom::detail {

/// Under the load of lasting contacts, a disk may sink this many radii into a wall, and no further.
inline constexpr float wall_give = 0.2F;

// These three hold for any flat side. `pull` is gravity's part away from it.

/// The time until gap + speed t + pull t² / 2 falls to 0, in a part of that duration.
double time_to_close(double gap, double speed, double pull, double duration);
/// For a disk that arrives at that speed.
double leaving_speed(double speed, double restitution, double pull, double duration);
/// The speed of a disk that is `depth` past it, once it is put back against it. It gives up what it
/// gained by falling beyond it, or a ball would climb.
float speed_at_wall(double speed, double depth, double pull, double duration);

/// When the path next meets a wall, if it does before the part ends.
std::optional<float> time_of_wall_impact(const Part& part, const Path& path);

/// Whether the disk, at a hit at that time, is pulled into a wall so that it would be back within a
/// step.
bool settles_on_wall(const Part& part, const Path& path, Material material, float time);

/// Takes that hit, which there must be. Returns the change of velocity along the normal.
Vec2 bounce_off_wall(const Part& part, const DiskPointers& disks, std::uint32_t row, Path& path);

}  // namespace carom::detail
