#pragma once

// The SIMD kernel that moves columns into a new order.

#include <cstddef>
#include <cstdint>

namespace carom::detail {

/// A column of 32-bit values in a `Buffer`, and where its gathered values go.
struct ColumnMove {
  const void* from;
  void* to;
};

struct GatherKernels {
  /// For each column, `to[n] = from[origins[n]]`.
  void (*gather)(const ColumnMove* columns, std::size_t column_count, const std::uint32_t* origins,
                 std::uint32_t count);
};

}  // namespace carom::detail
