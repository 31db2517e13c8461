#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace carom {

/// What a disk is made of: a number below `max_materials`, with the meaning that the caller gives
/// it.
using Material = std::uint32_t;

inline constexpr Material max_materials = 256;

/// How two materials meet, in either order. What is left out is the world's.
struct MaterialPair {
  std::array<Material, 2> between = {};
  /// As in `WorldOptions`.
  std::optional<float> restitution = std::nullopt;
  std::optional<float> friction = std::nullopt;
  std::optional<float> rolling_friction = std::nullopt;

  friend constexpr bool operator==(const MaterialPair&, const MaterialPair&) = default;
};

}  // namespace carom
