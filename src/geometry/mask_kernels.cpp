// Compiled once for each instruction set: see platform/lanes.hpp.

#include "geometry/mask_kernels.hpp"

#include <bit>

#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using geometry::Overlay;
using geometry::SharedRow;

// A row in each lane.
#if defined(CAROM_LEVEL_SCALAR)
using Words = std::uint64_t;
#else
using Words = xsimd::batch<std::uint64_t, lanes::Architecture>;
#endif
constexpr std::uint32_t rows_at_once = (lanes::width + 1) / 2;

template <class Rows>
Rows shared(const Overlay& overlay, std::uint32_t row) {
  const auto load = [row](const std::uint64_t* band) { return lanes::load<Rows>(band + row); };
  const auto shift = static_cast<std::int32_t>(overlay.shift);
  return load(overlay.own) &
         ((load(overlay.left) >> shift) | (load(overlay.right) << 1 << (63 - shift)));
}

/// The lanes as plain words.
struct EachWord {
  std::uint64_t words[rows_at_once];
};

CAROM_FLATTEN SharedRow first_shared(const Overlay& overlay) {
  constexpr std::uint32_t stretch = 16;
  for (std::uint32_t row = 0; row < overlay.rows; row += stretch) {
    Words some(0);
    for (std::uint32_t at = 0; at < stretch; at += rows_at_once)
      some |= shared<Words>(overlay, row + at);
    std::uint64_t any = 0;
    for (const std::uint64_t word : std::bit_cast<EachWord>(some).words) any |= word;
    if (any == 0) continue;
    while (shared<std::uint64_t>(overlay, row) == 0) ++row;
    return {row, shared<std::uint64_t>(overlay, row)};
  }
  return {overlay.rows, 0};
}

CAROM_FLATTEN std::uint32_t count_shared(const Overlay& overlay) {
  const auto each_byte = [](std::uint64_t byte) { return Words(byte * 0x0101'0101'0101'0101U); };
  const Words low_bytes(0x00ff'00ff'00ff'00ffU);
  // Neighbouring counts are added within each word, until they have 32 bits each.
  Words counts(0);
  for (std::uint32_t row = 0; row < overlay.rows; row += rows_at_once) {
    auto bits = shared<Words>(overlay, row);
    bits -= (bits >> 1) & each_byte(0x55);
    bits = (bits & each_byte(0x33)) + ((bits >> 2) & each_byte(0x33));
    bits = (bits + (bits >> 4)) & each_byte(0x0f);
    bits = (bits + (bits >> 8)) & low_bytes;
    counts += (bits + (bits >> 16)) & Words(0x0000'ffff'0000'ffffU);
  }
  std::uint64_t both = 0;
  for (const std::uint64_t word : std::bit_cast<EachWord>(counts).words) both += word;
  return static_cast<std::uint32_t>(both + (both >> 32U));
}

constexpr geometry::MaskKernels table{first_shared, count_shared};

}  // namespace

template <>
const geometry::MaskKernels& compiled_kernels<geometry::MaskKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
