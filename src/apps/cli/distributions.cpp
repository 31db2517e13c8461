#include "apps/cli/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "apps/cli/csv_file.hpp"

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

Distributions::Distributions(const Recording& flags, const World& world)
    : flags_(flags), world_(world) {
  choose_ranges();
}

/// Each is measured once now, so that a bad range is refused before the run and not after it.
void Distributions::choose_ranges() {
  if (!flags_.speeds.empty()) {
    max_speed_ = flags_.max_speed ? *flags_.max_speed : default_max_speed(world_);
    static_cast<void>(speed_distribution(world_, max_speed_, flags_.bins));
  }
  if (!flags_.radial.empty()) {
    max_distance_ = flags_.max_distance ? *flags_.max_distance : default_max_distance(world_);
    static_cast<void>(radial_distribution(world_, max_distance_, flags_.bins));
  }
}

void Distributions::measure() {
  if (!flags_.speeds.empty()) speeds_.add(speed_distribution(world_, max_speed_, flags_.bins));
  if (!flags_.radial.empty()) radial_.add(radial_distribution(world_, max_distance_, flags_.bins));
}

void Distributions::write() const {
  if (!flags_.speeds.empty()) speeds_.write(flags_.speeds, "speed", "density");
  if (!flags_.radial.empty()) radial_.write(flags_.radial, "distance", "g");
}

void Distributions::Mean::add(const Distribution& more) {
  sum.bin_width = more.bin_width;
  sum.values.resize(more.values.size());
  for (std::size_t bin = 0; bin < sum.values.size(); ++bin) sum.values[bin] += more.values[bin];
  ++count;
}

void Distributions::Mean::write(const std::string& file, const std::string& of,
                                const std::string& value) const {
  CsvFile table(file);
  table.write_row({of, value});
  for (std::size_t bin = 0; bin < sum.values.size(); ++bin) {
    table.write_row({cell_of(sum.centre(bin)), cell_of(sum.values[bin] / count)});
  }
}

}  // namespace carom::cli
