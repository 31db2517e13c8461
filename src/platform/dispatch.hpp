#pragma once

// A kernel file is compiled once for each instruction set. Each time, it defines `compiled_kernels`
// for its table of function pointers and that level; `kernels` picks one of them at run time.

#include <carom/execution.hpp>

namespace carom::detail {

/// `level` itself, or for `Simd::best` the widest there is. Throws `Error` if it cannot run here.
Simd usable_level(Simd level);

template <class Table, Simd level>
const Table& compiled_kernels();

/// `level` must be one that `usable_level` returned.
template <class Table>
const Table& kernels([[maybe_unused]] Simd level) {
#if defined(CAROM_KERNELS_X86)
  if (level == Simd::avx512) return compiled_kernels<Table, Simd::avx512>();
  if (level == Simd::avx2) return compiled_kernels<Table, Simd::avx2>();
  if (level == Simd::sse2) return compiled_kernels<Table, Simd::sse2>();
#elif defined(CAROM_KERNELS_ARM)
  if (level == Simd::neon) return compiled_kernels<Table, Simd::neon>();
#elif defined(CAROM_KERNELS_WASM)
  if (level == Simd::wasm) return compiled_kernels<Table, Simd::wasm>();
#endif
  return compiled_kernels<Table, Simd::scalar>();
}

}  // namespace carom::detail
