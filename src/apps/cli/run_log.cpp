#include "apps/cli/run_log.hpp"

#include <optional>
#include <string>

namespace carom::cli {

RunLog::RunLog(const std::filesystem::path& file, const World& world)
    : world_(world), file_(file), displacement_(world) {
  file_.write_row({"step", "time", "kinetic_energy", "potential_energy", "momentum_x", "momentum_y",
                   "temperature", "pressure", "collision_rate", "mean_squared_displacement",
                   "worst_overlap"});
}

void RunLog::write_row() {
  const Vec2d total = momentum(world_);
  const std::optional<double> pressure = meter_.pressure();
  file_.write_row({std::to_string(world_.steps()), cell_of(world_.time()),
                   cell_of(kinetic_energy(world_)), cell_of(potential_energy(world_)),
                   cell_of(total.x), cell_of(total.y), cell_of(temperature(world_)),
                   pressure ? cell_of(*pressure) : "", cell_of(meter_.collision_rate()),
                   cell_of(displacement_.mean_squared(world_)), cell_of(worst_overlap(world_))});
  meter_ = {};
}

}  // namespace carom::cli
