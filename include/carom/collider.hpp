#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include <carom/layers.hpp>
#include <carom/material.hpp>
#include <carom/shapes.hpp>
#include <carom/vec2.hpp>

namespace carom {

/// Names one collider for as long as it lives, and no other ever, short of a `World::restore`. A
/// default id names none. Final.
struct ColliderId {
  constexpr ColliderId() = default;
  /// Explicit, so that a point in braces is never taken for an id.
  constexpr explicit ColliderId(std::uint32_t its_index, std::uint32_t its_generation)
      : index(its_index), generation(its_generation) {}

  /// Dense, and reused after a removal: an index into the caller's own arrays.
  std::uint32_t index = 0;
  /// Tells apart the colliders that have had this index.
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(ColliderId, ColliderId) = default;
};

/// One collider, by value.
struct Collider {
  Shape shape = {};
  /// A call finds it if it asks for any of these.
  Layers layer = 1;
  /// As for a `Particle`. It counts only for the disks of a `World`: searches and movers ignore it.
  Layers collides_with = all_layers;
  /// It stops no mover and no disk. In a world, it reports what enters and leaves it.
  bool sensor = false;
  /// If not zero, it stops only the movers and disks that come from this side: "up" for a platform
  /// to jump through.
  Vec2 one_way = {};

  // These count only for the obstacles of a `World`.

  /// Each step moves it on, whatever is in its way.
  Vec2 velocity = {};
  /// Left out, it is that of the walls.
  std::optional<Material> material = std::nullopt;

  friend bool operator==(const Collider&, const Collider&) = default;
};

/// One from each of the two groups that were asked for, in that order. Final.
struct ColliderPair {
  ColliderId first;
  ColliderId second;

  friend constexpr auto operator<=>(ColliderPair, ColliderPair) = default;
};

/// The `SweepHit` of a cast, and the collider that it hit.
struct ColliderCastHit {
  ColliderId id = {};
  float fraction = 0;
  Vec2 normal = {};
  Vec2 point = {};
};

/// The caller's last word on what the shapes have found; an empty one accepts all. It runs on the
/// calling thread. It may query the space, but must not change it.
using ColliderFilter = std::function<bool(ColliderId)>;
using ColliderPairFilter = std::function<bool(ColliderId first, ColliderId second)>;

}  // namespace carom

template <>
struct std::hash<carom::ColliderId> {
  std::size_t operator()(carom::ColliderId id) const noexcept {
    return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32U | id.index);
  }
};
