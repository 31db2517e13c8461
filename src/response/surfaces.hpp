#pragma once

#include <cstddef>
#include <vector>

#include <carom/world.hpp>

namespace carom::detail {

/// How two things meet.
struct Surface {
  float restitution = 1;
  float friction = 0;
  float rolling_friction = 0;
};

/// The surface of each two materials, as the solvers look it up.
struct Surfaces {
  /// A line for each material up to `unlisted`. Each has an entry for the disks of those materials,
  /// and then one for the obstacles.
  const Surface* table = nullptr;
  /// This material and all above it are in no pair, and so alike.
  Material unlisted = 0;
  /// That of the walls.
  Material of_walls = max_materials;
  /// Of either kind.
  bool has_friction = false;
  bool has_rolling_friction = false;
  /// Whether some restitution is below 1. In a step, drag counts too.
  bool has_loss = false;

  [[nodiscard]] Surface between(Material a, Material b) const { return line(a)[place(b)]; }
  [[nodiscard]] Surface at_obstacle(Material disk, Material obstacle) const {
    return line(disk)[unlisted + 1 + place(obstacle)];
  }
  [[nodiscard]] Surface at_wall(Material disk) const { return at_obstacle(disk, of_walls); }

 private:
  [[nodiscard]] std::size_t place(Material one) const { return one < unlisted ? one : unlisted; }
  [[nodiscard]] const Surface* line(Material one) const {
    return table + place(one) * 2 * (unlisted + 1);
  }
};

/// Owns what `Surfaces` points at.
class SurfaceTable {
 public:
  SurfaceTable() = default;
  /// The options must have no fault.
  explicit SurfaceTable(const WorldOptions& options);

  [[nodiscard]] Surfaces view() const;

 private:
  std::vector<Surface> table_;
  Surfaces summary_;
};

}  // namespace carom::detail
