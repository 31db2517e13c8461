#include "dynamics/checks.hpp"

#include <cmath>

#include "dynamics/physics.hpp"
#include "grid/circles.hpp"
#include "grid/period.hpp"
#include "platform/fail.hpp"

namespace carom::detail {
namespace {

/// In a larger box, float32 positions are more than an eighth of a radius apart.
constexpr float most_radii_in_a_box = 0x1p20F;

/// Within these, a mass's inverse and its products with speeds stay within float32's range.
constexpr float smallest_mass = 1e-30F;
constexpr float largest_mass = 1e30F;

bool is_share(float value) { return value >= 0 && value <= 1; }

std::optional<Fault> find_fault(std::string_view key, float centre, float radius,
                                const Axis& axis) {
  if (!std::isfinite(centre)) return fault(key, centre, "must be finite");
  if (axis.boundary == Boundary::open) return std::nullopt;

  if (axis.extent > most_radii_in_a_box * radius) {
    return fault("radius", radius, "float32 cannot resolve that in a box of size ", axis.extent,
                 ": the size may be at most 2^20 radii");
  }
  if (axis.boundary == Boundary::periodic) {
    if (radius <= largest_radius_in({axis.period, 0})) return std::nullopt;
    return fault("radius", radius, "a periodic box of size ", axis.extent,
                 " is too small for that: the size must be over 4 radii");
  }
  if (2 * radius > axis.extent) {
    return fault("radius", radius, "the disk must fit between walls ", axis.extent, " apart");
  }
  if (centre < 0 || centre > axis.extent) {
    return fault(key, centre, "the centre must lie inside the walls, from 0 to ", axis.extent);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> find_fault(const WorldOptions& options) {
  const Vec2 size = options.size;
  if (size != Vec2{} && !(is_finite(size) && size.x > 0 && size.y > 0)) {
    return fault("size", size, "both sides must be positive and finite");
  }
  if (size == Vec2{} &&
      (options.boundary.x == Boundary::periodic || options.boundary.y == Boundary::periodic)) {
    return fault("boundary", "periodic", "that needs a box: give the world a size");
  }
  if (!is_finite(options.gravity)) return fault("gravity", options.gravity, "must be finite");
  if (!is_share(options.restitution)) {
    return fault("restitution", options.restitution, "must be from 0 to 1");
  }
  if (options.wall_restitution && !is_share(*options.wall_restitution)) {
    return fault("wall_restitution", *options.wall_restitution, "must be from 0 to 1");
  }
  return std::nullopt;
}

std::optional<Fault> find_fault(const Particle& particle, const WorldOptions& options) {
  const auto [position, velocity, radius, mass] = particle;
  if (!is_usable_radius(radius)) return Fault{"radius", radius_fault(radius)};
  if (!(mass >= smallest_mass && mass <= largest_mass)) {
    return fault("mass", mass, "must be positive, from 1e-30 to 1e30");
  }
  if (!std::isfinite(velocity.x)) return fault("vx", velocity.x, "must be finite");
  if (!std::isfinite(velocity.y)) return fault("vy", velocity.y, "must be finite");

  const Physics physics = physics_of(options);
  if (auto found = find_fault("x", position.x, radius, physics.x)) return found;
  return find_fault("y", position.y, radius, physics.y);
}

}  // namespace carom::detail
