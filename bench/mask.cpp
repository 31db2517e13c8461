// mask_pygame.py times the same masks and offsets in pygame.

#include "common.hpp"

namespace carom::bench {
namespace {

/// The pixels that lie from `inner` to `outer` times the half side from the centre.
Mask ring(int side, double inner, double outer) {
  std::vector<std::uint8_t> alpha;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double distance = std::hypot(2 * x + 1 - side, 2 * y + 1 - side) / side;
      alpha.push_back(distance >= inner && distance <= outer ? 255 : 0);
    }
  }
  return Mask::from_alpha(alpha, side, side);
}

/// By the side of two rings, over 256 offsets. With `misses`, one lies in the other's hole.
template <class Test>
void time_masks(benchmark::State& state, const Test& test) {
  const auto side = static_cast<int>(state.range(0));
  const bool misses = state.range(1) != 0;
  const Mask own = ring(side, 0.9, 1);
  const Mask other = misses ? ring(side * 3 / 4, 0.9, 1) : own;
  const int first = misses ? side / 8 - side / 32 : -side;
  const int span = misses ? side / 16 : 2 * side;
  for ([[maybe_unused]] const auto iteration : state) {
    for (int at = 0; at < 256; ++at) {
      benchmark::DoNotOptimize(
          test(own, other, Pixel{first + at % 16 * span / 16, first + at / 16 * span / 16}));
    }
  }
  report_per_disk(state, 256);
}

void mask_overlaps(benchmark::State& state) {
  time_masks(state,
             [](const Mask& a, const Mask& b, Pixel offset) { return a.overlaps(b, offset); });
}

void mask_first_overlap(benchmark::State& state) {
  time_masks(state,
             [](const Mask& a, const Mask& b, Pixel offset) { return a.first_overlap(b, offset); });
}

void mask_overlap_area(benchmark::State& state) {
  time_masks(state,
             [](const Mask& a, const Mask& b, Pixel offset) { return a.overlap_area(b, offset); });
}

BENCHMARK(mask_overlaps)->ArgsProduct({{32, 128, 1024}, {0, 1}});
BENCHMARK(mask_first_overlap)->ArgsProduct({{32, 128, 1024}, {0, 1}});
BENCHMARK(mask_overlap_area)->ArgsProduct({{32, 128, 1024}, {0, 1}});

}  // namespace
}  // namespace carom::bench
