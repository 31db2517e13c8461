#include "apps/cli/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "apps/cli/csv.hpp"
#include "apps/common/warnings.hpp"

namespace carom::cli {
namespace {

constexpr double default_radii = 10;

/// Above the fastest disk now, and above all but a few in ten million of the lightest once the
/// energy has been shared out. In a box, a fall from the top counts too.
float default_max_speed(const World& world) {
  const ConstParticleSpans all = world.particles();
  const WorldOptions& options = world.options();
  const double fall = std::abs(double{options.gravity.x} * double{options.size.x}) +
                      std::abs(double{options.gravity.y} * double{options.size.y});
  const double energy =
      kinetic_energy(world) / static_cast<double>(std::max<std::size_t>(all.size(), 1));
  double squared = 0;
  for (std::size_t row = 0; row < all.size(); ++row) {
    const double speed = std::hypot(double{all.vx[row]}, double{all.vy[row]});
    squared = std::max({squared, 1.5 * speed * speed, 30 * energy / double{all.mass[row]}});
  }
  squared += 2 * fall;
  return squared > 0 ? static_cast<float>(std::sqrt(squared)) : 1;
}

/// With room for the disks to draw together.
float default_max_distance(const World& world) {
  const std::span<const float> radius = world.particles().radius;
  const double mean =
      std::accumulate(radius.begin(), radius.end(), 0.0) / static_cast<double>(radius.size());
  const float longest = longest_pair_distance(world);
  if (radius.size() < 2 || longest == 0)
    throw Error("--radial-distribution needs disks that cover an area");
  return std::min(static_cast<float>(default_radii * mean), 0.9F * longest);
}

}  // namespace

const Quantity speeds{"speed",
                      "density",
                      "--max-speed",
                      default_max_speed,
                      [](const World&) { return HUGE_VALF; },
                      speed_distribution};
const Quantity pair_distances{
    "distance",         "g", "--max-distance", default_max_distance, longest_pair_distance,
    radial_distribution};

void MeanDistribution::set_flags(const Quantity& quantity, std::optional<std::uint64_t> new_bins,
                                 std::optional<float> new_end) {
  const auto check = [&](std::string_view flag, const auto& given, auto so_far) {
    if (count == 0 || !given || *given == so_far) return;
    detail::fail(flag, " is ", *given, ", but this run has been measured with ", so_far,
                 ": leave it out");
  };
  check("--bins", new_bins, bins);
  check(quantity.end_flag, new_end, end);
  bins = new_bins.value_or(bins);
  if (new_end) wanted_end = new_end;
}

void MeanDistribution::choose_range(const Quantity& quantity, const World& world, bool anew) {
  if (count > 0) return;
  if (wanted_end) {
    end = *wanted_end;
  } else if (anew || end == 0) {
    end = quantity.default_end(world);
  }
  // So that a bad range is refused before the run, and not after it.
  static_cast<void>(quantity.measure(world, end, bins));
}

void MeanDistribution::add(const Quantity& quantity, const World& world) {
  // Disks may draw together until the range no longer fits them. The mean then loses its last bins.
  const float longest = quantity.longest_end(world);
  const std::size_t so_far = count > 0 ? sum.values.size() : bins;
  const auto end_of = [&](std::size_t some) {
    return static_cast<float>(double{end} * static_cast<double>(some) / static_cast<double>(bins));
  };
  std::size_t kept = so_far;
  while (kept > 0 && end_of(kept) > longest) --kept;
  if (kept < so_far && so_far == bins) {
    common::warn(
        detail::join("the disks have drawn together, so their distribution will end before ",
                     quantity.end_flag, ", which is ", end));
  }
  sum.bin_width = double{end} / static_cast<double>(bins);
  sum.values.resize(kept);
  if (kept > 0) {
    const Distribution more = quantity.measure(world, end_of(kept), kept);
    for (std::size_t bin = 0; bin < kept; ++bin) sum.values[bin] += more.values[bin];
  }
  ++count;
}

void MeanDistribution::print(const Quantity& quantity, const World& world,
                             detail::TextSink sink) const {
  const Distribution total = count > 0 ? sum : quantity.measure(world, end, bins);
  const auto measurements = static_cast<double>(std::max<std::uint64_t>(count, 1));
  sink(csv_row({std::string(quantity.argument), std::string(quantity.value)}));
  for (std::size_t bin = 0; bin < total.values.size(); ++bin) {
    sink(csv_row({cell_of(total.centre(bin)), cell_of(total.values[bin] / measurements)}));
  }
}

}  // namespace carom::cli
