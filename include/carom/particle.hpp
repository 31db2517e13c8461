#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <span>

#include <carom/layers.hpp>
#include <carom/material.hpp>
#include <carom/vec2.hpp>

namespace carom {

/// The most disks in one world, colliders in one space, or circles in one search.
inline constexpr std::size_t max_particles = 100'000'000;

/// Names one disk for as long as it lives, and no other disk ever, short of a `World::restore`.
/// A default id names none. Final.
struct ParticleId {
  /// Dense, and reused after a removal: an index into the caller's own arrays.
  std::uint32_t index = 0;
  /// Tells apart the disks that have had this index.
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(ParticleId, ParticleId) = default;
};

/// One disk, by value.
struct Particle {
  /// Of the centre.
  Vec2 position = {};
  Vec2 velocity = {};
  /// Has no usable default. From 1e-12 to 1e12.
  float radius = 0;
  /// From 1e-30 to 1e30. Left out of the initialiser, it is the disk's area; it does not follow a
  /// radius that is set later.
  float mass = std::numbers::pi_v<float> * radius * radius;
  /// In radians a unit of time, positive from +x toward +y. The disk is uniform: I = m r^2 / 2.
  float spin = 0;
  /// Counts only where `WorldOptions::material_pairs` lists it.
  Material material = 0;
  /// Two things meet only if each has a layer that the other collides with. All meet the walls.
  Layers layer = 1;
  Layers collides_with = all_layers;
  /// It passes through disks and obstacles, and reports them.
  bool sensor = false;
  /// Its first hit removes it, at that moment. So does, for a sensor, the first solid thing that it
  /// enters.
  bool removed_on_hit = false;
  /// Times the world's gravity, for this disk.
  float gravity_scale = 1;
  /// Added to the world's.
  float drag = 0;
  /// It acts on the centre, and stays until it is changed.
  Vec2 force = {};
  /// Nothing moves it, and a step clears its velocity. It may still spin. It meets no walls, no
  /// obstacles and no other pinned disks.
  bool pinned = false;
  /// Nothing in a step changes its spin. With a spin, it is a motor.
  bool fixed_rotation = false;
  /// In radians. With `WorldOptions::track_angles` it follows the spin, within a turn of 0.
  float angle = 0;
  /// The radius grows by this in a unit of time, and the mass stays. See
  /// `WorldOptions::max_pressure`.
  float growth_rate = 0;

  friend constexpr bool operator==(const Particle&, const Particle&) = default;
};

/// The `SweepHit` of a cast, and the disk that it hit.
struct ParticleCastHit {
  ParticleId id = {};
  float fraction = 0;
  Vec2 normal = {};
  Vec2 point = {};
};

/// The caller's last word on what a query has found; an empty one accepts all. It runs on the
/// calling thread. It may query the world, but must not change it.
using ParticleFilter = std::function<bool(ParticleId)>;

/// Every disk of a world, as columns in storage order. That order changes at each step: `index`
/// says which disk a row holds. The spans last until the next `step`, `add`, `remove`,
/// `set_options` or `restore`, and show what other calls change.
template <class Writable>
struct BasicParticleSpans {
  std::span<const float> x;
  std::span<const float> y;
  std::span<Writable> vx;
  std::span<Writable> vy;
  std::span<const float> radius;
  std::span<const float> mass;
  /// Each row's `ParticleId::index`.
  std::span<const std::uint32_t> index;
  /// Crossings of the high periodic edge, less those of the low. Empty if no axis is periodic.
  std::span<const std::int32_t> wraps_x;
  std::span<const std::int32_t> wraps_y;
  /// Empty until the world has friction, or a disk that spins.
  std::span<Writable> spin;
  /// Empty until some disk has a material other than 0.
  std::span<const Material> material;
  /// Empty until some disk has layers or flags other than the defaults.
  std::span<const Layers> layer;
  /// The forces. Only those of a const world can be empty, while no disk has any.
  std::span<Writable> fx = {};
  std::span<Writable> fy = {};
  /// Each is empty until some disk has another value than the default, or for `angle` until the
  /// world has `track_angles`.
  std::span<const float> gravity_scale = {};
  std::span<const float> drag = {};
  std::span<const float> angle = {};
  std::span<const float> growth_rate = {};

  [[nodiscard]] std::size_t size() const { return index.size(); }
};

/// Velocities, spins and forces can be written in place. One that is not finite makes the next step
/// throw.
using ParticleSpans = BasicParticleSpans<float>;
using ConstParticleSpans = BasicParticleSpans<const float>;

}  // namespace carom

template <>
struct std::hash<carom::ParticleId> {
  std::size_t operator()(carom::ParticleId id) const noexcept {
    return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32U | id.index);
  }
};
