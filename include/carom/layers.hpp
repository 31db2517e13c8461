#pragma once

#include <cstdint>

namespace carom {

/// A set of 32 layers, a bit for each. Their meaning is the caller's.
using Layers = std::uint32_t;

inline constexpr Layers all_layers = ~Layers{0};

}  // namespace carom
