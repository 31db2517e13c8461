#pragma once

#include <cstdint>

namespace carom::detail {

/// Listed pairs that share no body, with a column for each of their values.
///
/// `b` is the smaller body, and the normal points from `a` to it. Impulses are kept as the change
/// that they make to the velocity of `b` relative to `a`, so masses come in only as shares.
struct alignas(64) Block {
  static constexpr std::uint32_t size = 64;
  /// The pairs are made up to a multiple of this, with a body that touches nothing.
  static constexpr std::uint32_t widest_batch = 16;

  std::uint32_t count;
  /// A bit for each pair that may have an impact in this substep.
  std::uint64_t impacts;
  /// A bit for each that began the part deeper than its force explains.
  std::uint64_t overlaps;
  /// A bit for each that began the part with no force, and for each that began it touching.
  std::uint64_t fresh;
  std::uint64_t touching;

  alignas(64) std::uint32_t a[size];
  std::uint32_t b[size];
  /// From `a` to `b`, before either has moved.
  float offset_x[size];
  float offset_y[size];
  /// The distance at which the contact starts to push: `touch`, less any overlap that no load
  /// caused.
  float rest[size];
  float slowest_impact[size];
  /// The normal impulse in a substep, its sum over the substeps, and the whole impulse as it was
  /// last applied.
  float normal[size];
  float normal_sum[size];
  float applied_x[size];
  float applied_y[size];
  /// The parts of an impulse that the two take.
  float share_a[size];
  float share_b[size];

  // Without friction, a substep reads nothing from here on.
  float touch[size];
  /// The coefficient, the impulse in a substep, and what that last did to the surface speeds.
  float friction[size];
  float tangent[size];
  float applied_turn[size];

  /// Those of `b`, and the pair's reduced mass over that one.
  float radius[size];
  float mass[size];
  float reduced[size];

  // These are only for worlds with rolling friction or locks.

  /// What is in place of the shares for the surface speeds.
  float turn_a[size];
  float turn_b[size];
  /// The coefficient, and the impulse of torque in a substep, over the rolling radius.
  float rolling_friction[size];
  float rolling[size];

  /// Only for worlds with growth: that of the sum of the radii. `touch` is that sum at the end.
  float growth[size];
};

/// The same for links, which are all rigid or all springs. A positive impulse pushes.
struct alignas(64) LinkBlock {
  static constexpr std::uint32_t size = Block::size;

  std::uint32_t count;
  bool may_break;
  /// A bit for each link that has just broken.
  std::uint64_t broken;
  /// A bit for each that began the part further beyond its lengths than its force explains.
  std::uint64_t too_far;

  alignas(64) std::uint32_t a[size];
  std::uint32_t b[size];
  float offset_x[size];
  float offset_y[size];
  /// The distances at which it starts to push and to pull.
  float low[size];
  float high[size];
  /// The most impulse that it can give in a substep.
  float strength[size];
  float normal[size];
  float normal_sum[size];
  /// The sum of each impulse times the distance at which it acted.
  float virial[size];
  float share_a[size];
  float share_b[size];
  float reduced[size];
  /// For rigid ones. The first is the rate of stretching that the last substep left, if that took
  /// all its strength.
  float yielding[size];
  float applied_x[size];
  float applied_y[size];
  /// For springs: the impulse in a substep, over the stretch and over its rate.
  float stiffness[size];
  float damping[size];
  /// Its place in the `LinkList`.
  std::uint32_t entry[size];
};

}  // namespace carom::detail
