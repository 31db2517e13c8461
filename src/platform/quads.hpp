#pragma once

// For kernel files: moves records of four floats into the lanes and back, a record a lane. For
// scattered rows, that beats gathering each of four columns.

#include <cstring>

#include "platform/compiler.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {
namespace lanes {

/// The four fields of a batch of records.
struct Quad {
  Floats first;
  Floats second;
  Floats third;
  Floats fourth;
};

#if defined(CAROM_LEVEL_SCALAR)

/// `at(lane)` points at that lane's record.
template <class At>
inline Quad load_quads(const At& at) {
  const float* const record = at(0U);
  return {record[0], record[1], record[2], record[3]};
}

template <class At>
inline void store_quads(const At& at, const Quad& quad) {
  std::memcpy(at(0U), &quad, sizeof quad);
}

/// The same for records of two floats.
template <class At>
inline void store_twos(const At& at, Floats first, Floats second) {
  at(0U)[0] = first;
  at(0U)[1] = second;
}

#else

// `join` puts records `lane`, `lane + 4` and so on side by side in one register, and `split` takes
// them apart. `zip_low` and `zip_high` interleave within each 128 bits.

#if defined(CAROM_LEVEL_AVX512)
inline Floats zip_low(Floats a, Floats b) { return _mm512_unpacklo_ps(a, b); }
inline Floats zip_high(Floats a, Floats b) { return _mm512_unpackhi_ps(a, b); }
template <class At>
inline Floats join(const At& at, std::uint32_t lane) {
  __m512 wide = _mm512_castps128_ps512(_mm_loadu_ps(at(lane)));
  wide = _mm512_insertf32x4(wide, _mm_loadu_ps(at(lane + 4)), 1);
  wide = _mm512_insertf32x4(wide, _mm_loadu_ps(at(lane + 8)), 2);
  return _mm512_insertf32x4(wide, _mm_loadu_ps(at(lane + 12)), 3);
}
template <class At>
inline void split(const At& at, std::uint32_t lane, Floats wide) {
  _mm_storeu_ps(at(lane), _mm512_castps512_ps128(wide));
  _mm_storeu_ps(at(lane + 4), _mm512_extractf32x4_ps(wide, 1));
  _mm_storeu_ps(at(lane + 8), _mm512_extractf32x4_ps(wide, 2));
  _mm_storeu_ps(at(lane + 12), _mm512_extractf32x4_ps(wide, 3));
}
#elif defined(CAROM_LEVEL_AVX2)
inline Floats zip_low(Floats a, Floats b) { return _mm256_unpacklo_ps(a, b); }
inline Floats zip_high(Floats a, Floats b) { return _mm256_unpackhi_ps(a, b); }
template <class At>
inline Floats join(const At& at, std::uint32_t lane) {
  return _mm256_loadu2_m128(at(lane + 4), at(lane));
}
template <class At>
inline void split(const At& at, std::uint32_t lane, Floats wide) {
  _mm256_storeu2_m128(at(lane + 4), at(lane), wide);
}
#elif defined(CAROM_LEVEL_EMULATED)
inline Floats zip(Floats a, Floats b, std::uint32_t first) {
  return collect<Floats>([&](std::uint32_t lane) {
    return (lane % 2 == 0 ? a : b).get(lane / 4 * 4 + first + lane % 4 / 2);
  });
}
inline Floats zip_low(Floats a, Floats b) { return lanes::zip(a, b, 0); }
inline Floats zip_high(Floats a, Floats b) { return lanes::zip(a, b, 2); }
template <class At>
inline Floats join(const At& at, std::uint32_t lane) {
  return collect<Floats>([&](std::uint32_t place) { return at(lane + place / 4 * 4)[place % 4]; });
}
template <class At>
inline void split(const At& at, std::uint32_t lane, Floats wide) {
  hand_out(wide,
           [&](std::uint32_t place) -> float& { return at(lane + place / 4 * 4)[place % 4]; });
}
#else
#if defined(CAROM_LEVEL_SSE2)
inline Floats zip_low(Floats a, Floats b) { return _mm_unpacklo_ps(a, b); }
inline Floats zip_high(Floats a, Floats b) { return _mm_unpackhi_ps(a, b); }
#elif defined(CAROM_LEVEL_WASM)
inline Floats zip_low(Floats a, Floats b) { return wasm_i32x4_shuffle(a.data, b.data, 0, 4, 1, 5); }
inline Floats zip_high(Floats a, Floats b) {
  return wasm_i32x4_shuffle(a.data, b.data, 2, 6, 3, 7);
}
#else
inline Floats zip_low(Floats a, Floats b) { return vzip1q_f32(a, b); }
inline Floats zip_high(Floats a, Floats b) { return vzip2q_f32(a, b); }
#endif
template <class At>
inline Floats join(const At& at, std::uint32_t lane) {
  return load<Floats>(at(lane));
}
template <class At>
inline void split(const At& at, std::uint32_t lane, Floats wide) {
  lanes::store(at(lane), wide);
}
#endif

inline Quad transposed(const Quad& rows) {
  const Floats low_even = lanes::zip_low(rows.first, rows.third);
  const Floats high_even = lanes::zip_high(rows.first, rows.third);
  const Floats low_odd = lanes::zip_low(rows.second, rows.fourth);
  const Floats high_odd = lanes::zip_high(rows.second, rows.fourth);
  return {lanes::zip_low(low_even, low_odd), lanes::zip_high(low_even, low_odd),
          lanes::zip_low(high_even, high_odd), lanes::zip_high(high_even, high_odd)};
}

/// `at(lane)` points at that lane's record.
template <class At>
inline Quad load_quads(const At& at) {
  return transposed(
      {lanes::join(at, 0), lanes::join(at, 1), lanes::join(at, 2), lanes::join(at, 3)});
}

template <class At>
inline void store_quads(const At& at, const Quad& quad) {
  const Quad records = transposed(quad);
  lanes::split(at, 0, records.first);
  lanes::split(at, 1, records.second);
  lanes::split(at, 2, records.third);
  lanes::split(at, 3, records.fourth);
}

/// The same for records of two floats.
template <class At>
inline void store_twos(const At& at, Floats first, Floats second) {
#if defined(CAROM_LEVEL_AVX2)
  const auto store_two = [&](std::uint32_t lane, __m128 records) {
    _mm_storel_pi(reinterpret_cast<__m64*>(at(lane)), records);
    _mm_storeh_pi(reinterpret_cast<__m64*>(at(lane + 1)), records);
  };
  const __m256 low = lanes::zip_low(first, second);
  const __m256 high = lanes::zip_high(first, second);
  store_two(0, _mm256_castps256_ps128(low));
  store_two(2, _mm256_castps256_ps128(high));
  store_two(4, _mm256_extractf128_ps(low, 1));
  store_two(6, _mm256_extractf128_ps(high, 1));
#else
  float low[width];
  float high[width];
  lanes::store(low, lanes::zip_low(first, second));
  lanes::store(high, lanes::zip_high(first, second));
  CAROM_UNROLL(16)
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    // Two steps: GCC 12's UndefinedBehaviorSanitizer miscompiles an index into a choice of arrays.
    const float* const half = lane % 4 < 2 ? &low[0] : &high[0];
    const std::uint32_t place = lane / 4 * 4 + lane % 2 * 2;
    std::memcpy(at(lane), half + place, 2 * sizeof(float));
  }
#endif
}

#endif

}  // namespace lanes
}  // namespace
}  // namespace carom::detail
