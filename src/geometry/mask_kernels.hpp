#pragma once

// The SIMD kernels that compare the pixels of two masks.

#include <cstdint>

namespace carom::detail::geometry {

/// Some rows of a band of one mask, and the two bands of another that lie across it. Beyond those
/// rows, one of the masks has only zeros.
struct Overlay {
  const std::uint64_t* own;
  const std::uint64_t* left;
  const std::uint64_t* right;
  /// The column of `left` that lies on the first of `own`: from 0 to 63.
  std::uint32_t shift;
  std::uint32_t rows;
};

/// The pixels that both masks have in a row.
struct SharedRow {
  std::uint32_t row;
  std::uint64_t pixels;
};

struct MaskKernels {
  /// Its `pixels` are 0 if there is none.
  SharedRow (*first_shared)(const Overlay& overlay);
  std::uint32_t (*count_shared)(const Overlay& overlay);
};

}  // namespace carom::detail::geometry
