#pragma once

#include <cstdint>
#include <optional>

namespace carom {

/// What a disk is made of: a number below `max_materials`, with the meaning that the caller gives
/// it.
using Material = std::uint32_t;

inline constexpr Material max_materials = 256;

/// How two materials meet, in either order. What is left out is the world's.
struct MaterialPair {
  Material a = 0;
  Material b = 0;
  std::optional<float> restitution = std::nullopt;
  std::optional<float> friction = std::nullopt;
};

}  // namespace carom
