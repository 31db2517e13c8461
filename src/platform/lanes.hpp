#pragma once

// The operations that kernels are written in. `Floats` and `Ints` are as wide as the instruction
// set that the file is being compiled for, and every operation also takes one plain float. All give
// the same bits at any width, on any CPU.
//
// Use `divide`, `square_root`, `min` and `max` from here and never xsimd's: on NEON its division
// and root are estimates, and its min and max treat zeros and NaN differently from CPU to CPU.
// Its `!=` is sound only between numbers: not for NaN, nor between masks.
//
// A kernel must leave no inline function behind in its object file, or the linker may hand that
// copy, wide instructions and all, to the rest of the program. So everything here has internal
// linkage, and each kernel is marked CAROM_FLATTEN. The test `kernel_symbols` checks the result.

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include <carom/execution.hpp>

#include "platform/compiler.hpp"

// Any other file gets the scalar operations, and can so share a formula with the kernels.
#if !defined(CAROM_LEVEL_SCALAR) && !defined(CAROM_LEVEL_SSE2) && !defined(CAROM_LEVEL_AVX2) && \
    !defined(CAROM_LEVEL_AVX512) && !defined(CAROM_LEVEL_NEON) && !defined(CAROM_LEVEL_WASM) && \
    !defined(CAROM_LEVEL_EMULATED)
#define CAROM_LEVEL_SCALAR
#endif

#ifndef CAROM_LEVEL_SCALAR
#include <xsimd/xsimd.hpp>
#endif

#ifdef CAROM_LEVEL_AVX512
// xsimd's own gives 0 - x here, which for 0 is not -0.
template <>
inline auto xsimd::batch<float, xsimd::avx512f>::operator-() const noexcept -> batch {
  return *this ^ batch(-0.0F);
}
#endif

namespace carom::detail {
namespace {
namespace lanes {

template <class Lanes, class Value>
inline Lanes load(const Value* values) {
  if constexpr (sizeof(Lanes) == sizeof(Value)) {
    // The analyser misses that two loops over one count are as long as each other.
    return *values;  // NOLINT(clang-analyzer-core.uninitialized.UndefReturn)
  } else {
    return Lanes::load_unaligned(values);
  }
}

inline void store(float* values, float lane) { *values = lane; }
inline void store(std::int32_t* values, std::int32_t lane) { *values = lane; }
template <class Value>
inline Value select(bool condition, Value yes, Value no) {
  return condition ? yes : no;
}
inline float divide(float a, float b) { return a / b; }
inline double divide(double a, double b) { return a / b; }
inline float square_root(float a) { return std::sqrt(a); }
inline double square_root(double a) { return std::sqrt(a); }
inline float abs(float a) { return std::fabs(a); }
/// Rounds toward zero. The value must fit.
inline std::int32_t to_ints(float a) { return static_cast<std::int32_t>(a); }
inline float to_floats(std::int32_t a) { return static_cast<float>(a); }
/// a * b + c, modulo 2^32.
inline std::int32_t multiply_add(std::int32_t a, std::int32_t b, std::int32_t c) {
  return static_cast<std::int32_t>(std::int64_t{a} * b + c);
}
/// One bit a lane, the first lane lowest.
inline std::uint32_t bits(bool condition) { return condition ? 1 : 0; }

#if defined(CAROM_LEVEL_SCALAR)

constexpr Simd level = Simd::scalar;
using Floats = float;
using Ints = std::int32_t;

#else

#if defined(CAROM_LEVEL_SSE2)
constexpr Simd level = Simd::sse2;
using Architecture = xsimd::sse2;
#elif defined(CAROM_LEVEL_AVX2)
constexpr Simd level = Simd::avx2;
using Architecture = xsimd::avx2;
#elif defined(CAROM_LEVEL_AVX512)
constexpr Simd level = Simd::avx512;
using Architecture = xsimd::avx512f;
#elif defined(CAROM_LEVEL_WASM)
constexpr Simd level = Simd::wasm;
using Architecture = xsimd::wasm;
#elif defined(CAROM_LEVEL_EMULATED)
// AVX-512's sixteen lanes in plain C++, to test them on any CPU.
constexpr Simd level = Simd::avx512;
using Architecture = xsimd::emulated<512>;
#elif defined(CAROM_LEVEL_NEON)
constexpr Simd level = Simd::neon;
using Architecture = xsimd::neon64;
#endif

using Floats = xsimd::batch<float, Architecture>;
using Ints = xsimd::batch<std::int32_t, Architecture>;
using FloatMask = xsimd::batch_bool<float, Architecture>;
using IntMask = xsimd::batch_bool<std::int32_t, Architecture>;
#if defined(CAROM_LEVEL_NEON) || defined(CAROM_LEVEL_WASM)
using Four = Floats;
#else
using Four = xsimd::batch<float, xsimd::sse2>;
#endif

inline void store(float* values, Floats wide) { wide.store_unaligned(values); }
inline void store(std::int32_t* values, Ints wide) { wide.store_unaligned(values); }
inline Floats select(FloatMask mask, Floats yes, Floats no) { return xsimd::select(mask, yes, no); }
inline Ints select(IntMask mask, Ints yes, Ints no) { return xsimd::select(mask, yes, no); }
inline Floats abs(Floats a) { return xsimd::abs(a); }
inline Ints to_ints(Floats a) { return xsimd::batch_cast<std::int32_t>(a); }
inline Floats to_floats(Ints a) { return xsimd::batch_cast<float>(a); }
inline Ints multiply_add(Ints a, Ints b, Ints c) {
  using Unsigned = xsimd::batch<std::uint32_t, Architecture>;
  const auto wrapping = [](Ints value) { return std::bit_cast<Unsigned>(value); };
  return std::bit_cast<Ints>(wrapping(a) * wrapping(b) + wrapping(c));
}

#if defined(CAROM_LEVEL_NEON)
inline Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
inline Floats square_root(Floats a) { return vsqrtq_f32(a); }
#else
inline Floats divide(Floats a, Floats b) { return a / b; }
inline Floats square_root(Floats a) { return xsimd::sqrt(a); }
#endif

// xsimd 8 cannot turn a mask into bits.
#if defined(CAROM_LEVEL_SSE2)
inline std::uint32_t bits(FloatMask mask) {
  return static_cast<std::uint32_t>(_mm_movemask_ps(mask));
}
inline std::uint32_t bits(IntMask mask) { return bits(FloatMask(_mm_castsi128_ps(mask))); }
#elif defined(CAROM_LEVEL_AVX2)
inline std::uint32_t bits(FloatMask mask) {
  return static_cast<std::uint32_t>(_mm256_movemask_ps(mask));
}
inline std::uint32_t bits(IntMask mask) { return bits(FloatMask(_mm256_castsi256_ps(mask))); }
#elif defined(CAROM_LEVEL_AVX512)
inline std::uint32_t bits(FloatMask mask) { return mask.data; }
inline std::uint32_t bits(IntMask mask) { return mask.data; }
#elif defined(CAROM_LEVEL_WASM)
inline std::uint32_t bits(FloatMask mask) { return wasm_i32x4_bitmask(mask); }
inline std::uint32_t bits(IntMask mask) { return wasm_i32x4_bitmask(mask); }
#elif defined(CAROM_LEVEL_EMULATED)
inline std::uint32_t bits(FloatMask mask) { return static_cast<std::uint32_t>(mask.mask()); }
inline std::uint32_t bits(IntMask mask) { return static_cast<std::uint32_t>(mask.mask()); }
#elif defined(CAROM_LEVEL_NEON)
inline std::uint32_t bits(FloatMask mask) {
  return vaddvq_u32(vandq_u32(mask, uint32x4_t{1, 2, 4, 8}));
}
inline std::uint32_t bits(IntMask mask) { return bits(FloatMask(mask.data)); }
#endif

#endif

template <class F>
constexpr std::uint32_t width_of = sizeof(F) / sizeof(std::uint32_t);
constexpr std::uint32_t width = width_of<Floats>;

/// One bit a lane of `mask(0)`, `mask(1)` and so on, for 64 lanes at most.
template <std::uint32_t count, class MaskAt>
inline std::uint64_t bits_of(const MaskAt& mask) {
  std::uint64_t all = 0;
  std::uint32_t at = 0;
#if defined(CAROM_LEVEL_AVX2)
  const auto packed = [&](std::uint32_t first) {
    const auto whole = [&](std::uint32_t one) { return _mm256_castps_si256(mask(one)); };
    return _mm256_packs_epi32(whole(first), whole(first + 1));
  };
  CAROM_UNROLL(2)
  for (; at + 4 <= count; at += 4) {
    const __m256i bytes = _mm256_permutevar8x32_epi32(
        _mm256_packs_epi16(packed(at), packed(at + 2)), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    all |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes))} << at * width;
  }
#endif
  CAROM_UNROLL(16)
  for (; at < count; ++at) all |= std::uint64_t{lanes::bits(mask(at))} << at * width;
  return all;
}

/// `value(lane)` in each lane.
template <class F, class Value>
inline F collect(const Value& value) {
  // In registers: a wide load of what was just stored piece by piece would stall.
  return [&]<std::uint32_t... lane>(std::integer_sequence<std::uint32_t, lane...>) {
    if constexpr (width_of<F> == 1) {
      return F(value(0U));
    } else {
      return F{typename F::value_type{value(lane)}...};
    }
  }(std::make_integer_sequence<std::uint32_t, width_of<F>>());
}

/// The reverse: `place(lane)` is the float that takes that lane.
template <class F, class Place>
inline void hand_out(F values, const Place& place) {
  float each[width_of<F>];
  lanes::store(each, values);
  for (std::uint32_t lane = 0; lane < width_of<F>; ++lane) place(lane) = each[lane];
}

/// `to[c][n] = from[c][row(n)]`, for each column c and each n below `count`. Four rows at a time by
/// plain loads: that beats the gather instructions of most CPUs, and needs few registers.
template <std::size_t columns, std::size_t capacity, class Row>
inline void gather(const float* const (&from)[columns], float (&to)[columns][capacity],
                   std::size_t count, const Row& row) {
  std::size_t at = 0;
#if !defined(CAROM_LEVEL_SCALAR)
  for (; at + 4 <= count; at += 4) {
    const std::size_t rows[] = {row(at), row(at + 1), row(at + 2), row(at + 3)};
    for (std::size_t column = 0; column < columns; ++column) {
      const float* const values = from[column];
      const Four four{values[rows[0]], values[rows[1]], values[rows[2]], values[rows[3]]};
      four.store_unaligned(&to[column][at]);
    }
  }
#endif
  for (; at < count; ++at) {
    for (std::size_t column = 0; column < columns; ++column) to[column][at] = from[column][row(at)];
  }
}

/// The reverse, for the first columns of `from`.
template <std::size_t columns, std::size_t capacity, class Row>
inline void scatter(const float (*from)[capacity], float* const (&to)[columns], std::size_t count,
                    const Row& row) {
  CAROM_UNROLL(2)
  for (std::size_t at = 0; at < count; ++at) {
    const std::size_t target = row(at);
    for (std::size_t column = 0; column < columns; ++column) {
      std::memcpy(to[column] + target, &from[column][at], sizeof(float));
    }
  }
}

#if defined(CAROM_LEVEL_AVX512)
#define CAROM_LANES_CAN_PICK
/// `window[place]` in each lane, for places below twice the width.
inline Floats pick(const float* window, Ints place) {
  return _mm512_permutex2var_ps(load<Floats>(window), place, load<Floats>(window + width));
}
#elif defined(CAROM_LEVEL_AVX2)
#define CAROM_LANES_CAN_PICK
inline Floats pick(const float* window, Ints place) {
  return _mm256_blendv_ps(_mm256_permutevar8x32_ps(load<Floats>(window), place),
                          _mm256_permutevar8x32_ps(load<Floats>(window + width), place),
                          _mm256_castsi256_ps(_mm256_slli_epi32(place, 28)));
}
#elif defined(CAROM_LEVEL_EMULATED)
#define CAROM_LANES_CAN_PICK
inline Floats pick(const float* window, Ints place) {
  return collect<Floats>([&](std::uint32_t lane) { return window[place.get(lane) & 31]; });
}
#endif

/// The significand of a number: from 1 up to 2.
template <class F>
inline F significand(F a) {
  using I = decltype(lanes::to_ints(a));
  return std::bit_cast<F>((std::bit_cast<I>(a) & I(0x007f'ffff)) | I(0x3f80'0000));
}

/// A double has digits to spare, so it needs none of what that is for.
inline double significand(double /*a*/) { return 1; }

/// The power of two that a number's significand multiplies, with its sign.
template <class F>
inline F leading_bit(F a) {
  using I = decltype(lanes::to_ints(a));
  return std::bit_cast<F>(std::bit_cast<I>(a) & I(~0x007f'ffff));
}

/// For an exponent up to 30. One from -126 to -1 gives 0.
template <class I>
inline I power_of_two(I exponent) {
  using F = decltype(lanes::to_floats(exponent));
  return lanes::to_ints(std::bit_cast<F>((exponent + I(127)) << 23));
}

/// Gives `a` if either is NaN.
template <class Lanes>
inline Lanes min(Lanes a, Lanes b) {
  return lanes::select(b < a, b, a);
}
/// Gives `a` if either is NaN.
template <class Lanes>
inline Lanes max(Lanes a, Lanes b) {
  return lanes::select(b > a, b, a);
}

// With the operands in this order, these instructions give the very same bits.
#if defined(CAROM_LEVEL_SSE2)
template <>
inline Floats min(Floats a, Floats b) {
  return _mm_min_ps(b, a);
}
template <>
inline Floats max(Floats a, Floats b) {
  return _mm_max_ps(b, a);
}
#elif defined(CAROM_LEVEL_AVX2)
template <>
inline Floats min(Floats a, Floats b) {
  return _mm256_min_ps(b, a);
}
template <>
inline Floats max(Floats a, Floats b) {
  return _mm256_max_ps(b, a);
}
template <>
inline Ints min(Ints a, Ints b) {
  return _mm256_min_epi32(b, a);
}
template <>
inline Ints max(Ints a, Ints b) {
  return _mm256_max_epi32(b, a);
}
#elif defined(CAROM_LEVEL_AVX512)
template <>
inline Floats min(Floats a, Floats b) {
  return _mm512_min_ps(b, a);
}
template <>
inline Floats max(Floats a, Floats b) {
  return _mm512_max_ps(b, a);
}
#elif defined(CAROM_LEVEL_WASM)
template <>
inline Floats min(Floats a, Floats b) {
  return wasm_f32x4_pmin(a, b);
}
template <>
inline Floats max(Floats a, Floats b) {
  return wasm_f32x4_pmax(a, b);
}
#endif

/// The nearest value that is no further than `limit` from 0.
template <class F>
inline F within(F a, F limit) {
  return lanes::min(lanes::max(a, -limit), limit);
}

/// Rounds down. The value must fit an int.
template <class F>
inline F floor(F a) {
  const F whole = lanes::to_floats(lanes::to_ints(a));
  return lanes::select(whole > a, whole - F(1.0F), whole);
}

#if defined(CAROM_LEVEL_AVX2)
template <>
inline Floats floor(Floats a) {
  return Floats(_mm256_floor_ps(a)) + Floats(0.0F);  // The sum turns -0 into 0, as above.
}
#endif

/// Calls `body(lane)` for each bit that is set.
template <class Body>
inline void for_each_bit(std::uint64_t mask, const Body& body) {
  for (; mask != 0; mask &= mask - 1) body(static_cast<std::uint32_t>(std::countr_zero(mask)));
}

/// Combines the lanes into one value. The order of `combine`'s calls must not matter.
template <class Lanes, class Value>
inline Value fold(Lanes wide, Value (*combine)(Value, Value)) {
  Value each[width];
  lanes::store(each, wide);
  for (std::uint32_t lane = 1; lane < width; ++lane) each[0] = combine(each[0], each[lane]);
  return each[0];
}

/// In double, and in the same order at any width.
inline double sum(const float* values, std::size_t count) {
  double sums[4] = {};
  std::size_t at = 0;
  for (; at + 4 <= count; at += 4) {
    for (std::size_t part = 0; part < 4; ++part) sums[part] += double{values[at + part]};
  }
  for (; at < count; ++at) sums[0] += double{values[at]};
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

inline std::uint32_t count_bits(std::uint64_t mask) {
  return static_cast<std::uint32_t>(std::popcount(mask));
}

/// Calls `body(F(), row)` over the rows, with F = Floats while whole batches last and then float.
/// It touches no row outside them, which may be another thread's.
template <class Body>
inline void for_each(std::uint32_t begin, std::uint32_t end, const Body& body) {
  std::uint32_t row = begin;
  for (; row + width <= end; row += width) body(Floats(), row);
  for (; row < end; ++row) body(float(), row);
}

}  // namespace lanes
}  // namespace
}  // namespace carom::detail
