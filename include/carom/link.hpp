#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include <carom/particle.hpp>

namespace carom {

/// Names one link for as long as it lasts, as a `ParticleId` does a disk. Final.
struct LinkId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(LinkId, LinkId) = default;
};

/// Keeps the centres of two disks within a range of distances: a rod, a rope or a spring. It has no
/// mass and no shape.
struct Link {
  ParticleId first = {};
  ParticleId second = {};
  /// Left out, each is the distance as the link is made, as far as the other allows. So by default
  /// it is a rod. A rope has a `min_length` of 0.
  std::optional<float> min_length = std::nullopt;
  std::optional<float> max_length = std::nullopt;
  /// The force over the stretch beyond those lengths, and over the rate of that. With neither, the
  /// link is rigid.
  std::optional<float> stiffness = std::nullopt;
  std::optional<float> damping = std::nullopt;
  /// A greater pull or push removes the link, and lists it in `Events::broken`.
  std::optional<float> break_force = std::nullopt;

  friend constexpr bool operator==(const Link&, const Link&) = default;
};

}  // namespace carom

template <>
struct std::hash<carom::LinkId> {
  std::size_t operator()(carom::LinkId id) const noexcept {
    return std::hash<carom::ParticleId>{}({id.index, id.generation});
  }
};
