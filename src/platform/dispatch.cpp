#include "platform/dispatch.hpp"

#include <array>
#include <string>

#include "platform/fail.hpp"

namespace carom {
namespace {

constexpr std::array narrowest_first{Simd::scalar, Simd::sse2, Simd::neon,
                                     Simd::wasm,   Simd::avx2, Simd::avx512};

/// Mirrors the compiler flags in cmake/Kernels.cmake. The compiler's own test also asks whether
/// the operating system saves the wide registers, which xsimd 8's does not.
bool can_run(Simd level) {
#if defined(CAROM_EMULATE_AVX512)
  if (level == Simd::avx512) return true;
#endif
#if defined(CAROM_KERNELS_X86)
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
  if (level == Simd::sse2) return true;
  if (level == Simd::avx2) return avx2;
  if (level == Simd::avx512) {
    return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vl");
  }
#elif defined(CAROM_KERNELS_ARM)
  if (level == Simd::neon) return true;
#elif defined(CAROM_KERNELS_WASM)
  if (level == Simd::wasm) return true;
#endif
  return level == Simd::scalar;
}

}  // namespace

std::vector<Simd> simd_levels() {
  std::vector<Simd> levels;
  for (const Simd level : narrowest_first) {
    if (can_run(level)) levels.push_back(level);
  }
  return levels;
}

Simd detail::usable_level(Simd level) {
  if (level == Simd::best) {
    for (const Simd wider : narrowest_first) {
      if (can_run(wider)) level = wider;
    }
  }
  if (can_run(level)) return level;

  std::string choices;
  for (const Simd choice : simd_levels()) choices += join(" ", name(choice));
  fail("simd is ", name(level), ", but this CPU runs only:", choices);
}

}  // namespace carom
