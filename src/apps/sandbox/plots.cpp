#include "apps/sandbox/plots.hpp"

#include <algorithm>
#include <cmath>

#include <carom/measure.hpp>

#include "apps/sandbox/sample.hpp"
#include "apps/sandbox/words.hpp"

namespace carom::sandbox {
namespace {

/// A plot's top over its highest value, which leaves room for a label.
constexpr double headroom = 1.45;

/// In two dimensions.
double maxwell_density(double speed, double mass, double temperature) {
  return mass * speed / temperature * std::exp(-mass * speed * speed / (2 * temperature));
}

float top_speed_for(std::vector<Particle> sample, float dt) {
  const auto fast = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() * 19 / 20);
  std::ranges::nth_element(sample, fast, {}, speed_of);
  // What moves by less than a fifth of its radius in a step counts as slow in any scene.
  const float slowest = dt > 0 ? fast->radius / 5 / dt : 1;
  return std::min(std::max(slowest, 1.6F * speed_of(*fast)), 1e30F);
}

/// The least number of two significant digits that is not below `number`.
double round_up(double number) {
  if (!(number > 0)) return 1;
  const double digit = std::pow(10.0, std::floor(std::log10(number)) - 1);
  return std::ceil(number / digit) * digit;
}

float fraction_of(double value, double low, double high) {
  return high > low ? static_cast<float>((value - low) / (high - low)) : 0;
}

Chart energy_chart(const std::vector<Plots::Energy>& energies) {
  Chart chart{.title = "Energy"};
  if (energies.empty()) return chart;
  double low = 0;
  double high = 0;
  for (const auto& [time, kinetic, total] : energies) {
    low = std::min(low, total);
    high = std::max({high, kinetic, total});
  }
  high = round_up(low + headroom * (high - low));
  const double start = energies.front().time;
  const Plots::Energy& last = energies.back();
  for (const auto& [time, kinetic, total] : energies) {
    const float x = fraction_of(time, start, last.time);
    chart.series[0].points.push_back({x, fraction_of(kinetic, low, high)});
    chart.series[1].points.push_back({x, fraction_of(total, low, high)});
  }
  chart.series[0].label = "kinetic " + rounded(last.kinetic);
  chart.series[1].label = "total " + rounded(last.total);
  chart.top = rounded(high);
  chart.bottom = rounded(low);
  chart.left = "time " + fixed(start, 1);
  chart.right = fixed(last.time, 1);
  return chart;
}

Chart speed_chart(const Plots& plots) {
  const double high = std::min(1.0, round_up(headroom * std::max(std::ranges::max(plots.speeds),
                                                                 std::ranges::max(plots.maxwell))));
  Chart chart{.title = "Speeds",
              .series = {{{"measured", {}}, {"Maxwell's law", {}}}},
              .has_bars = true,
              .top = rounded(100 * high) + "% of the disks",
              .left = "speed 0",
              .right = rounded(plots.top_speed)};
  for (std::size_t bin = 0; bin < Plots::bins; ++bin) {
    const float x = (static_cast<float>(bin) + 0.5F) / Plots::bins;
    chart.series[0].points.push_back({x, fraction_of(plots.speeds[bin], 0, high)});
    chart.series[1].points.push_back({x, fraction_of(std::min(plots.maxwell[bin], high), 0, high)});
  }
  return chart;
}

}  // namespace

void Plots::measure(const World& world, float dt) {
  const double kinetic = kinetic_energy(world);
  if (energies.size() == history) energies.erase(energies.begin());
  energies.push_back({world.time(), kinetic, kinetic + potential_energy(world)});
  speeds = maxwell = {};
  const std::vector<Particle> sample = sample_of(world);
  if (sample.empty()) return;

  const auto [lightest, densest] = std::ranges::minmax(sample, {}, density_of);
  densities = {density_of(lightest), density_of(densest)};
  // Masses are rounded.
  if (densities.max < 1.001F * densities.min) densities.max = densities.min;
  top_speed = steadied(top_speed, static_cast<float>(round_up(top_speed_for(sample, dt))));
  const Distribution seen = speed_distribution(world, top_speed, bins);
  const double heat = temperature(world);
  const double width = double{top_speed} / bins;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    double sum = 0;
    for (const Particle& disk : sample)
      sum += heat > 0 ? maxwell_density(seen.centre(bin), disk.mass, heat) : 0;
    speeds[bin] = seen.values[bin] * width;
    maxwell[bin] = sum / static_cast<double>(sample.size()) * width;
  }
}

std::array<Chart, 2> Plots::charts() const { return {energy_chart(energies), speed_chart(*this)}; }

}  // namespace carom::sandbox
