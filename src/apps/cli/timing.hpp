#pragma once

#include <chrono>
#include <cstdint>

#include <carom/world.hpp>

#include "apps/cli/quantiles.hpp"
#include "measure/layout.hpp"

namespace carom::cli {

/// The wall time of some steps: all of `World::step`, and nothing else.
struct Timing {
  std::uint64_t steps = 0;
  double particle_steps = 0;
  double seconds = 0;
  Statistics totals;
  Quantiles step_seconds;

  void step(World& world, float dt) {
    const auto start = std::chrono::steady_clock::now();
    world.step(dt);
    const double own =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    seconds += own;
    step_seconds.add(own);
    ++steps;
    particle_steps += static_cast<double>(world.size());
    if (dt > 0) totals += world.statistics();
  }

  /// Some of those seconds, in nanoseconds a particle and step.
  [[nodiscard]] double per_particle(double part) const {
    return particle_steps > 0 ? part * 1e9 / particle_steps : 0;
  }
  [[nodiscard]] double steps_per_second() const {
    return seconds > 0 ? static_cast<double>(steps) / seconds : 0;
  }
};

void fields(auto& archive, detail::Either<Timing> auto& timing) {
  sections(archive, [&](auto& section) {
    section("steps", timing.steps);
    section("particle_steps", timing.particle_steps);
    section("seconds", timing.seconds);
    section("totals", timing.totals);
    section("step_seconds", timing.step_seconds);
  });
}

}  // namespace carom::cli
