#include "grid/survey.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "platform/mix.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t fewest_samples = 32;
constexpr std::uint32_t most_samples = 256;
constexpr std::uint32_t rows_per_sample = 256;

/// A cell fits radii of up to this many medians. Beyond it, a coarser level is cheaper.
constexpr float widest_common_spread = 2.5F;

/// Of the largest one in `tail_share`, those over `tail_start` times the rest are a tail, and get a
/// coarser level too.
constexpr std::size_t tail_share = 32;
constexpr float tail_start = 1.5F;

/// Circles this many times smaller than the largest common one get a finer level. That bounds how
/// many can share a cell without overlapping.
constexpr float narrowest_common_spread = 8;

constexpr float level_ratio = 4;
constexpr std::uint32_t common_level = size_levels / 2;

/// Lines turn only when the other axis is this much longer, since a turn reshuffles every row.
constexpr double turning_aspect = 1.5;

struct Sample {
  float x;
  float y;
  float radius;
  std::uint8_t layer_class;
};

/// One row from each of equal stretches, at an irregular place: even steps could fall in with the
/// lines of the last sort, and see a single column.
std::span<Sample> draw(std::uint32_t count, CircleSource source, const LayerClasses& classes,
                       std::span<Sample> room) {
  const std::uint32_t wanted =
      std::min(count, std::clamp(count / rows_per_sample, fewest_samples, most_samples));
  CircleBlock block;
  std::size_t drawn = 0;
  for (std::uint64_t stretch = 0; stretch < wanted; ++stretch) {
    const auto row = static_cast<std::uint32_t>((stretch * count + mix(stretch) % count) / wanted);
    source({row, row + 1}, block);
    if (is_binnable(block.x[0], block.y[0], block.radius[0])) {
      room[drawn++] = {block.x[0], block.y[0], block.radius[0], classes.of(row)};
    }
  }
  return room.first(drawn);
}

template <class Predicate>
std::span<Sample> keep(std::span<Sample> samples, const Predicate& wanted) {
  const auto end = std::remove_if(samples.begin(), samples.end(),
                                  [&](const Sample& sample) { return !wanted(sample); });
  return {samples.begin(), end};
}

std::uint8_t commonest_class(std::span<const Sample> samples) {
  std::array<std::uint32_t, LayerClasses::most> counts{};
  for (const Sample& sample : samples) ++counts[sample.layer_class];
  return static_cast<std::uint8_t>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

/// Rounds up to five significant bits. That takes in most of what a sample missed, and keeps the
/// cells the same from step to step.
float rounded_up(float radius) {
  constexpr std::uint32_t dropped_bits = (1U << 19U) - 1;
  const auto rounded = (std::bit_cast<std::uint32_t>(radius) + dropped_bits) & ~dropped_bits;
  return std::min(std::bit_cast<float>(rounded), std::numeric_limits<float>::max());
}

/// The largest radius, unless that is far above the rest. Radii with a long tail, such as those of
/// fast disks' paths, give another answer for each sample, and new cells shuffle the rows. So the
/// last answer is kept while it is about right.
float largest_common_radius(std::span<const Sample> samples, SurveyHints hints) {
  std::array<float, most_samples> room{};
  const std::span radii(room.data(), samples.size());
  std::transform(samples.begin(), samples.end(), radii.begin(),
                 [](const Sample& sample) { return sample.radius; });
  const auto with_rank = [&](std::size_t rank) {
    std::nth_element(radii.begin(), radii.begin() + static_cast<std::ptrdiff_t>(rank), radii.end());
    return radii[rank];
  };
  const float median = with_rank(radii.size() / 2);
  const float nearly_all = with_rank(radii.size() - 1 - radii.size() / tail_share);
  const float limit = std::min(median * widest_common_spread, nearly_all * tail_start);

  float largest = median;
  for (const float radius : radii) {
    if (radius <= limit) largest = std::max(largest, radius);
  }
  const float usual = std::min(nearly_all, largest);
  const float wanted = std::max(largest, usual * hints.headroom);
  const float last = hints.last_radius;
  const bool still_fits =
      last >= usual * std::max(1.0F, hints.headroom * 0.9F) && last <= wanted * tail_start;
  return still_fits ? last : rounded_up(wanted);
}

/// Lines are stacked along the longer axis. They are then short, and so is the border between two
/// strips. The order of the samples shows how the rows are stacked now.
bool lines_run_along_y(std::span<const Sample> samples, const Bounds& bounds) {
  double wander_x = 0;
  double wander_y = 0;
  for (std::size_t next = 1; next < samples.size(); ++next) {
    wander_x += std::abs(double{samples[next].x} - double{samples[next - 1].x});
    wander_y += std::abs(double{samples[next].y} - double{samples[next - 1].y});
  }
  const auto score = [](double extent, double wander) {
    return wander < 4 * extent ? extent * turning_aspect : extent;
  };
  return score(bounds.width(), wander_x) > score(bounds.height(), wander_y);
}

/// A sample falls short of the whole at each end, by about one part in its size.
Bounds widened(Bounds bounds, std::size_t samples) {
  const double share = 2 / static_cast<double>(samples);
  const auto shifted = [](float edge, double by) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(double{edge} + by, -largest, largest));
  };
  const double x = bounds.width() * share;
  const double y = bounds.height() * share;
  return {shifted(bounds.min_x, -x), shifted(bounds.min_y, -y), shifted(bounds.max_x, x),
          shifted(bounds.max_y, y)};
}

}  // namespace

CommonCircles survey(std::uint32_t count, CircleSource source, const LayerClasses& classes,
                     SurveyHints hints) {
  std::array<Sample, most_samples> room;
  std::span<Sample> samples = draw(count, source, classes, room);
  if (samples.empty()) {
    room[0] = {0, 0, 1, 0};
    samples = std::span(room).first(1);
  }
  const std::size_t drawn = samples.size();

  CommonCircles common;
  common.layer_class = commonest_class(samples);
  samples = keep(samples, [&](const Sample& one) { return one.layer_class == common.layer_class; });
  common.max_radius = largest_common_radius(samples, hints);
  common.min_radius =
      std::max(common.max_radius / narrowest_common_spread, std::nextafter(smallest_radius, 0.0F));
  samples = keep(samples, [&](const Sample& one) {
    return one.radius > common.min_radius && one.radius <= common.max_radius;
  });

  Bounds bounds;
  for (const Sample& sample : samples) bounds.include(sample.x, sample.y);
  const auto expected = static_cast<std::uint32_t>(std::uint64_t{count} * samples.size() / drawn);
  common.lattice = fit_lattice(widened(bounds, samples.size()), common.max_radius, expected,
                               lines_run_along_y(samples, bounds));
  return common;
}

std::uint32_t size_level(const CommonCircles& common, float radius) {
  std::uint32_t level = common_level;
  for (float edge = common.max_radius; radius > edge && level + 1 < size_levels; ++level) {
    edge *= level_ratio;
  }
  for (float edge = common.min_radius; radius <= edge && level > 0; --level) edge /= level_ratio;
  return level;
}

}  // namespace carom::detail
