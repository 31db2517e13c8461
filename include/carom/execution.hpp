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

/// Threads of your own, such as a game engine's job system, for carom to use in place of oneTBB.
/// They give the same bits. Final.
struct ParallelFor {
  /// It throws nothing, and never waits for another job.
  using Job = void (*)(void* data, std::int32_t number);

  /// Calls `job(data, number)` once for each number below `count`, on any threads and in any order,
  /// and returns when all have ended. `count` is from 2 to `threads`. It is never called from
  /// within a job, but threads that read one world at once may call it at once. Null stands for
  /// oneTBB.
  void (*run)(void* context, std::int32_t count, Job job, void* data) = nullptr;
  /// Yours. It must last for as long as the options that hold it are in use.
  void* context = nullptr;
  /// How many jobs can run at once, up to 4096. Count the calling thread if it takes part.
  std::int32_t threads = 0;

  friend bool operator==(const ParallelFor&, const ParallelFor&) = default;
};

/// The levels that this build and this CPU can run, from `scalar` to the widest.
[[nodiscard]] std::vector<Simd> simd_levels();

/// The number of threads that `threads = 0` stands for without a `ParallelFor`: those of the
/// caller's oneTBB arena, or 1 in a build without oneTBB.
[[nodiscard]] int default_threads();

/// The enumerator as it is spelled in code, scene files and flags. Such a name lasts for good.
[[nodiscard]] std::string_view name(Simd level);
[[nodiscard]] std::string_view name(Broadphase broadphase);

/// The library's version, as "major.minor.patch".
[[nodiscard]] std::string_view version();

}  // namespace carom
