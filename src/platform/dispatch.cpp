#include "platform/dispatch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <string>

#include "platform/compiler.hpp"
#include "platform/fail.hpp"

namespace carom {
namespace {

constexpr std::array narrowest_first{Simd::scalar, Simd::sse2, Simd::neon,
                                     Simd::wasm,   Simd::avx2, Simd::avx512};

#if defined(CAROM_KERNELS_X86)
/// Mirrors the compiler flags in cmake/Kernels.cmake. It also asks whether the operating system
/// saves the wide registers, which xsimd 8's own test does not.
Simd widest_x86() {
  using detail::cpuid;
  using detail::saved_registers;
  const auto has = [](std::uint32_t word, std::initializer_list<unsigned> bits) {
    return std::ranges::all_of(bits, [word](unsigned bit) { return (word >> bit & 1U) != 0; });
  };
  // POPCNT, OSXSAVE and AVX.
  if (cpuid(0)[0] < 7 || !has(cpuid(1)[2], {23, 27, 28})) return Simd::sse2;
  const std::uint32_t features = cpuid(7)[1];
  // BMI1, AVX2 and BMI2.
  if (!has(features, {3, 5, 8}) || !has(saved_registers(), {1, 2})) return Simd::sse2;
  // F, DQ, CD, BW and VL.
  if (!has(features, {16, 17, 28, 30, 31}) || !has(saved_registers(), {5, 6, 7})) return Simd::avx2;
  return Simd::avx512;
}
#endif

bool can_run(Simd level) {
#if defined(CAROM_EMULATE_AVX512)
  if (level == Simd::avx512) return true;
#endif
#if defined(CAROM_KERNELS_X86)
  // Asked once, as it is slow. Not a static's initialiser, whose lock a fork could copy.
  static constinit std::atomic<Simd> widest = Simd::best;
  if (widest == Simd::best) widest = widest_x86();
  if (level == Simd::sse2 || level == Simd::avx2 || level == Simd::avx512) return level <= widest;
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
