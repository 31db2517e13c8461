#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace carom {

/// An instruction set for the kernels. All of them give the same bits.
enum class Simd : std::uint8_t {
  best,  ///< The widest that this CPU runs.
  scalar,
  sse2,
  avx2,
  avx512,
  neon,
  wasm,  ///< WebAssembly's 128 bits.
};

/// How touching pairs are found. Both find the same pairs, each in an order of its own.
enum class Broadphase : std::uint8_t {
  grid,
  brute,  ///< Tests every pair: an oracle, at a cost that grows with the square of the count.
};

/// The levels that this build and this CPU can run, from `scalar` to the widest.
[[nodiscard]] std::vector<Simd> simd_levels();

/// The number of threads that `threads = 0` stands for: those of the caller's oneTBB arena.
[[nodiscard]] int default_threads();

/// The enumerator as it is spelled in code, scene files and flags. Such a name lasts for good.
[[nodiscard]] std::string_view name(Simd level);
[[nodiscard]] std::string_view name(Broadphase broadphase);

/// The library's version, as "major.minor.patch".
[[nodiscard]] std::string_view version();

}  // namespace carom
