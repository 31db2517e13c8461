// The distributions of speeds, and of the distances between disks.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <carom/measure.hpp>

#include "grid/period.hpp"
#include "measure/bins.hpp"
#include "measure/neighbours.hpp"
#include "motion/physics.hpp"
#include "platform/fail.hpp"

namespace carom {
namespace {

using detail::fail;

Distribution empty_bins(std::string_view end_name, float end, std::size_t bins) {
  if (!(end > 0 && std::isfinite(end)))
    fail(end_name, " is ", end, ", but must be positive and finite");
  detail::check_bins(bins);
  return {double{end} / static_cast<double>(bins), std::vector<double>(bins)};
}

/// Whole numbers add up exactly, so the order of the calls does not matter.
void count(Distribution& distribution, double value) {
  const double bin = value / distribution.bin_width;
  if (bin < static_cast<double>(distribution.values.size()))
    ++distribution.values[static_cast<std::size_t>(bin)];
}

/// The stretch of one axis over which centres would be spread at random.
struct Window {
  Window(std::span<const float> centres, float period) : length(period), has_edges(period == 0) {
    if (!has_edges || centres.empty()) return;
    const auto [low, high] = std::minmax_element(centres.begin(), centres.end());
    length = double{*high} - double{*low};
  }
  /// The share of pairs that is lost over the edges, for each unit of offset along the axis.
  [[nodiscard]] double loss() const { return has_edges ? 1 / length : 0; }

  double length;
  bool has_edges;
};

/// The chance that two random points are within that distance. At the offset (u, v), a share
/// (1 - |u| x.loss) (1 - |v| y.loss) of the pairs fits the windows: this is its integral.
double chance_within(double distance, const Window& x, const Window& y) {
  const double lost =
      distance * (4.0 / 3 * (x.loss() + y.loss()) - distance / 2 * x.loss() * y.loss());
  return distance * distance * (std::numbers::pi - lost) / (x.length * y.length);
}

}  // namespace

Distribution speed_distribution(const World& world, float max_speed, std::size_t bins) {
  Distribution histogram = empty_bins("max_speed", max_speed, bins);
  const ConstParticleSpans all = world.particles();
  for (std::size_t row = 0; row < all.size(); ++row) {
    const double vx = all.vx[row];
    const double vy = all.vy[row];
    count(histogram, std::sqrt(vx * vx + vy * vy));
  }
  const auto disks = static_cast<double>(std::max<std::size_t>(all.size(), 1));
  for (double& value : histogram.values) value /= disks * histogram.bin_width;
  return histogram;
}

float longest_pair_distance(const World& world) {
  const Vec2 period = detail::period_of(world.options());
  double longest = 2 * double{detail::largest_radius_in(period)};
  for (const Window& window :
       {Window(world.particles().x, period.x), Window(world.particles().y, period.y)}) {
    longest = std::min(longest, window.length);
  }
  return static_cast<float>(longest);
}

Distribution radial_distribution(const World& world, float max_distance, std::size_t bins) {
  Distribution g = empty_bins("max_distance", max_distance, bins);
  if (const float longest = longest_pair_distance(world); max_distance > longest) {
    fail("max_distance is ", max_distance, ", but in this world it can be at most ", longest);
  }
  if (world.size() < 2) return g;

  const std::vector<float> radius(world.size(),
                                  std::max(max_distance / 2, detail::smallest_radius));
  detail::for_all_neighbours(world, radius, [&](std::span<const detail::Neighbours> pairs) {
    for (const detail::Neighbours& pair : pairs) count(g, pair.distance);
  });

  const Vec2 period = detail::period_of(world.options());
  const Window x(world.particles().x, period.x);
  const Window y(world.particles().y, period.y);
  const auto disks = static_cast<double>(world.size());
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const double inner = static_cast<double>(bin) * g.bin_width;
    const double chance = chance_within(inner + g.bin_width, x, y) - chance_within(inner, x, y);
    g.values[bin] /= disks * (disks - 1) / 2 * chance;
  }
  return g;
}

}  // namespace carom
