#include "apps/sandbox/plots.hpp"

#include <carom/measure.hpp>

#include "apps/sandbox/sample.hpp"
#include "platform/join.hpp"

namespace carom::sandbox {
namespace {

void append(std::vector<float>& values, double value) {
  if (values.size() == Plots::history) values.erase(values.begin());
  constexpr double largest = 1e38;
  values.push_back(static_cast<float>(std::clamp(value, -largest, largest)));
}

/// In two dimensions.
double maxwell_density(double speed, double mass, double temperature) {
  return mass * speed / temperature * std::exp(-mass * speed * speed / (2 * temperature));
}

/// Moves in steps, so that the axis and the colours do not flicker.
float top_speed_for(std::vector<Particle> sample, float dt, float before) {
  const auto fast = sample.begin() + static_cast<std::ptrdiff_t>(sample.size() * 19 / 20);
  std::ranges::nth_element(sample, fast, {}, speed_of);
  // What moves by less than a fiftieth of its radius in a step is as good as at rest.
  const float slowest = dt > 0 ? fast->radius / 50 / dt : 1;
  const float wanted = std::min(std::max(slowest, 1.6F * speed_of(*fast)), 1e30F);
  return wanted > 1.25F * before || wanted < 0.7F * before ? wanted : before;
}

}  // namespace

std::string Plots::speed_title() const {
  const double digit = std::pow(10.0, std::floor(std::log10(double{top_speed})) - 1);
  return detail::join("speeds, 0 to ",
                      static_cast<float>(std::round(double{top_speed} / digit) * digit));
}

void Plots::measure(const World& world, float dt) {
  const double kinetic = carom::kinetic_energy(world);
  append(kinetic_energy, kinetic);
  append(total_energy, kinetic + potential_energy(world));
  speeds.assign(bins, 0);
  maxwell.assign(bins, 0);
  const std::vector<Particle> sample = sample_of(world);
  if (sample.empty()) return;

  const auto [lightest, densest] = std::ranges::minmax(sample, {}, density_of);
  densities = {density_of(lightest), density_of(densest)};
  top_speed = top_speed_for(sample, dt, top_speed);
  const Distribution seen = speed_distribution(world, top_speed, bins);
  const double heat = temperature(world);
  for (std::size_t bin = 0; bin < bins; ++bin) {
    double sum = 0;
    for (const Particle& disk : sample)
      sum += heat > 0 ? maxwell_density(seen.centre(bin), disk.mass, heat) : 0;
    speeds[bin] = static_cast<float>(seen.values[bin]);
    maxwell[bin] = static_cast<float>(sum / static_cast<double>(sample.size()));
  }
}

}  // namespace carom::sandbox
