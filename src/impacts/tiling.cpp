#include "impacts/tiling.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "platform/mix.hpp"

namespace carom::detail {
namespace {

/// A tile of this many disks takes 3 MB. Smaller ones lose more to their halos than the cache
/// gains.
constexpr std::uint32_t disks_in_cache = 30'000;
/// With fewer, a tile is mostly halo.
constexpr std::uint32_t fewest_disks = 1000;
/// Each tile has a bit for every row of the world, so beyond this many, tiles grow instead.
constexpr std::uint32_t most_for_cache = 128;

/// Tiles are long along the lines of cells, where rows are consecutive and cheap to copy.
constexpr double flatness = 1.5;

/// That many samples give a tile its share to about 3%.
constexpr std::uint32_t samples_per_tile = 1024;

/// Moves the samples below a cut to the front, that share of them, and returns the cut.
float cut_off(std::span<Vec2>& samples, float Vec2::* axis, std::uint32_t share, std::uint32_t of,
              std::span<Vec2>& below) {
  const std::size_t count = samples.size() * share / of;
  std::ranges::nth_element(samples, samples.begin() + static_cast<std::ptrdiff_t>(count), {}, axis);
  below = samples.first(count);
  samples = samples.subspan(count);
  return samples[0].*axis;
}

/// Between the quartiles, which a few stray disks do not move.
double spread_of(std::span<Vec2> samples, float Vec2::* axis) {
  std::span<Vec2> below;
  const float low = cut_off(samples, axis, 1, 4, below);
  return double{cut_off(samples, axis, 2, 3, below)} - double{low};
}

/// Calls `visit(samples, low, high, number)` for slices along an axis, each with its share of the
/// `tiles`.
template <class Visit>
void slice(std::span<Vec2> samples, float Vec2::* axis, float period, std::uint32_t slices,
           std::uint32_t tiles, const Visit& visit) {
  const bool has_ends = period > 0 && slices > 1;
  float low = has_ends ? 0 : -HUGE_VALF;
  std::uint32_t left = tiles;
  for (std::uint32_t number = 0; number < slices; ++number) {
    const std::uint32_t share = Range{0, tiles}.slice(number, slices).size();
    std::span<Vec2> own = samples;
    const float end = has_ends ? period : HUGE_VALF;
    const float high = share >= left ? end : cut_off(samples, axis, share, left, own);
    visit(own, std::exchange(low, high), high, share);
    left -= share;
  }
}

}  // namespace

std::uint32_t tile_count(std::uint32_t disks, int threads) {
  const auto workers = static_cast<std::uint32_t>(threads);
  const std::uint32_t for_cache = std::clamp(disks / disks_in_cache, 1U, most_for_cache);
  const std::uint32_t each = std::max(1U, (for_cache + workers / 2) / workers);
  return std::clamp(disks / fewest_disks, 1U, each * workers);
}

void cut_plane(std::uint32_t count, const Circles& bounds, std::uint32_t rows, Vec2 period,
               bool is_transposed, Buffer<Vec2>& samples, Buffer<Area>& areas) {
  areas.assign(count == 1 ? 1 : 0, {.period = period});
  if (count == 1) return;

  // Even steps could fall in with the lines of the sort, and see a single column.
  samples.resize(std::max(count, std::min(rows, count * samples_per_tile)));
  for (std::uint64_t at = 0; at < samples.size(); ++at) {
    const std::uint64_t row = (at * rows + mix(at) % rows) / samples.size();
    samples[at] = {wrapped(bounds.x[row], period.x), wrapped(bounds.y[row], period.y)};
  }
  const auto along = is_transposed ? &Vec2::y : &Vec2::x;
  const auto across = is_transposed ? &Vec2::x : &Vec2::y;
  const double width = spread_of(samples, along);
  const double square = width > 0 ? std::sqrt(count * spread_of(samples, across) / width) : count;
  const auto bands =
      static_cast<std::uint32_t>(std::clamp<double>(std::round(flatness * square), 1, count));
  slice(samples, across, period.*across, bands, count,
        [&](std::span<Vec2> band, float bottom, float top, std::uint32_t tiles) {
          slice(band, along, period.*along, tiles, tiles,
                [&](std::span<Vec2> /*own*/, float left, float right, std::uint32_t /*one*/) {
                  areas.push_back({is_transposed ? Bounds{bottom, left, top, right}
                                                 : Bounds{left, bottom, right, top},
                                   period});
                });
        });
}

}  // namespace carom::detail
