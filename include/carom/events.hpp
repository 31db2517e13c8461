#pragma once

#include <span>

#include <carom/collider.hpp>
#include <carom/layers.hpp>
#include <carom/link.hpp>
#include <carom/particle.hpp>
#include <carom/vec2.hpp>

namespace carom {

/// One side of an event: a disk, an obstacle, or with neither id a wall of the box. It may have
/// been removed since.
struct Party {
  ParticleId particle = {};
  ColliderId obstacle = {};
  /// As it was then. A wall has none.
  Layers layer = 0;

  [[nodiscard]] constexpr bool is_particle() const { return particle != ParticleId{}; }
  [[nodiscard]] constexpr bool is_obstacle() const { return obstacle != ColliderId{}; }
  [[nodiscard]] constexpr bool is_wall() const { return !is_particle() && !is_obstacle(); }

  friend constexpr bool operator==(const Party&, const Party&) = default;
};

/// An impact, or the start of a lasting contact.
struct HitEvent {
  /// On the clock of `World::time`.
  double time = 0;
  /// Always a disk. Of two, it is the one whose layer is reported; if both are, the one that the
  /// hit removes, and failing that the one with the lower index.
  Party first = {};
  Party second = {};
  Vec2 point = {};
  /// Of length 1. It pushes `first` away.
  Vec2 normal = {};
  /// Along the normal.
  float impulse = 0;

  friend constexpr bool operator==(const HitEvent&, const HitEvent&) = default;
};

/// A lasting contact has ended: its two sides are apart, or one was removed.
struct PartingEvent {
  /// The end of the step, or its start if a side had been removed.
  double time = 0;
  /// As when the contact began.
  Party first = {};
  Party second = {};

  friend constexpr bool operator==(const PartingEvent&, const PartingEvent&) = default;
};

/// Two things that press on each other.
struct LastingContact {
  ParticleId first = {};
  Party second = {};
  Vec2 point = {};
  /// Of length 1. It pushes `first` away.
  Vec2 normal = {};
  /// On `first`: along the normal, and along (-normal.y, normal.x).
  float normal_force = 0;
  float tangent_force = 0;

  friend constexpr bool operator==(const LastingContact&, const LastingContact&) = default;
};

/// Something has begun or ceased to overlap a sensor. That may be an obstacle, even a fixed one.
/// Two sensors each report the other.
struct SensorEvent {
  /// On the clock of `World::time`.
  double time = 0;
  Party sensor = {};
  Party other = {};
  /// If not, it has left.
  bool entered = false;
  /// Where the two touch then. For two obstacles that are tested only at the end of a
  /// step, it is the middle of one.
  Vec2 point = {};

  friend constexpr bool operator==(const SensorEvent&, const SensorEvent&) = default;
};

/// What happened in a step. The spans last until the next one or a `restore`, whatever is added or
/// removed.
struct Events {
  /// These two are in order of time.
  std::span<const HitEvent> hits;
  std::span<const SensorEvent> sensed;
  /// The disks that were `removed_on_hit` or touched a sink, in order of index. No new disk gets
  /// one of their indices before the next step.
  std::span<const ParticleId> removed;
  /// The disks that found no room outside an obstacle, or that a moving one presses deep into each
  /// other, in order of index.
  std::span<const ParticleId> crushed;
  /// For the layers of `report_hits`, in order of time.
  std::span<const PartingEvent> parted = {};
  /// The links that a force beyond their `break_force` has removed, in order of index.
  std::span<const LinkId> broken = {};
  /// The disks that sources have added, source by source and the oldest first.
  std::span<const ParticleId> added = {};
};

}  // namespace carom
