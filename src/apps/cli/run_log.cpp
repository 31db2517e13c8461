#include "apps/cli/run_log.hpp"

#include <optional>

#include "apps/cli/csv.hpp"

namespace carom::cli {

std::string RunLog::header() {
  return csv_row({"step", "time", "kinetic_energy", "potential_energy", "momentum_x", "momentum_y",
                  "temperature", "pressure", "collision_rate", "mean_squared_displacement",
                  "worst_overlap"});
}

std::string RunLog::row(const World& world) const {
  const Vec2d total = momentum(world);
  const std::optional<double> pressure = meter.pressure();
  return csv_row({std::to_string(world.steps()), cell_of(world.time()),
                  cell_of(kinetic_energy(world)), cell_of(potential_energy(world)),
                  cell_of(total.x), cell_of(total.y), cell_of(temperature(world)),
                  pressure ? cell_of(*pressure) : "", cell_of(meter.collision_rate()),
                  cell_of(displacement.mean_squared(world)), cell_of(worst_overlap(world))});
}

}  // namespace carom::cli
