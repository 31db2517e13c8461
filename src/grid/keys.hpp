#pragma once

// A key stands for a group and a cell. Rows are sorted by it.

#include <cstdint>

namespace carom::detail {

/// Keys are below 2^30, and signed because SSE2 and AVX2 compare nothing else.
using Key = std::int32_t;

/// Stands for the key of a circle that the kernel left to the slow path.
inline constexpr Key no_key = -1;

/// The lowest and the highest of some keys.
struct KeySpan {
  Key lowest;
  Key highest;
};

/// Sorted keys are padded with this many lower keys before them, and higher ones after.
inline constexpr std::uint32_t key_padding = 32;

}  // namespace carom::detail
