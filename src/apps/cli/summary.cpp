#include "apps/cli/summary.hpp"

#include <array>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/cli/materials.hpp"
#include "apps/common/phases.hpp"
#include "apps/common/warnings.hpp"

namespace carom::cli {
namespace {

/// The kernels that ran, or that would have if there was no step.
Simd level_of(const World& world, const Statistics& totals) {
  if (totals.threads > 0) return totals.simd;
  return world.options().simd == Simd::best ? simd_levels().back() : world.options().simd;
}

int threads_of(const Statistics& totals) {
  return totals.threads > 0 ? totals.threads : default_threads();
}

std::string hash_of(const World& world) { return fmt::format("{:016x}", world.state_hash()); }

void add_loads(const World& world, const Meter& meter, nlohmann::ordered_json& json) {
  if (const auto stress = meter.stress()) json["stress"] = {stress->xx, stress->xy, stress->yy};
  if (!meter.force_on(Wall::low_x)) return;
  // The sum turns -0 into 0.
  const auto pair_of = [](std::optional<Vec2d> force) {
    const auto [x, y] = force.value_or(Vec2d{}) + Vec2d{};
    return std::array{x, y};
  };
  const Space& obstacles = world.obstacles();
  std::vector<std::array<double, 2>> forces(obstacles.index_limit());
  std::vector<double> heats(obstacles.index_limit());
  bool has_heat = world.options().wall_temperature != 0;
  for (const ColliderId id : obstacles.ids()) {
    forces[id.index] = pair_of(meter.force_on(id));
    heats[id.index] = meter.heat_from(id).value_or(0);
    has_heat |= obstacles.get(id).temperature > 0;
  }
  for (const Wall wall : {Wall::low_x, Wall::high_x, Wall::low_y, Wall::high_y}) {
    json["wall_forces"].push_back(pair_of(meter.force_on(wall)));
    if (has_heat) json["wall_heats"].push_back(meter.heat_from(wall).value_or(0));
  }
  json["obstacle_forces"] = forces;
  if (has_heat) json["obstacle_heats"] = heats;
}

void add_materials(const World& world, const Meter& meter, nlohmann::ordered_json& json) {
  for (const Material material : materials_of(world)) {
    nlohmann::ordered_json& own = json["materials"][label_of(world, material)];
    own["temperature"] = temperature_of(world, material);
    if (const auto pressure = meter.pressure_of(material)) own["pressure"] = *pressure;
  }
}

}  // namespace

void print_text(const Summary& summary) {
  const auto& [world, timing, meter, contacts] = summary;
  const auto line = [](std::string_view label, const std::string& value) {
    fmt::print("  {:<16}{}\n", label, value);
  };
  fmt::print("{} disks, {} steps of the {} solver, to time {:.6g}\n", world.size(), timing.steps,
             name(world.options().solver), world.time());
  line("collisions", fmt::format("{} between disks, {} at walls and obstacles",
                                 timing.totals.collisions, timing.totals.wall_collisions));
  line("kinetic energy", fmt::format("{:.7g}", kinetic_energy(world)));
  line("temperature", fmt::format("{:.7g}", temperature(world)));
  if (const auto pressure = meter.pressure()) line("pressure", fmt::format("{:.7g}", *pressure));
  if (const auto stress = meter.stress())
    line("stress",
         fmt::format("xx {:.5g}, xy {:.5g}, yy {:.5g}", stress->xx, stress->xy, stress->yy));
  if (const auto fraction = world.area_fraction())
    line("area fraction", fmt::format("{:.5g}", *fraction));
  if (timing.totals.added + timing.totals.removed + timing.totals.waiting_steps > 0) {
    line("turnover",
         fmt::format("{} added, {} removed; a source waited in {} steps", timing.totals.added,
                     timing.totals.removed, timing.totals.waiting_steps));
  }
  if (timing.totals.parts > timing.steps) {
    line("parts", fmt::format("{:.1f} a step", static_cast<double>(timing.totals.parts) /
                                                   static_cast<double>(timing.steps)));
  }
  if (timing.totals.substeps > 0) {
    line("contacts", fmt::format("{} at the end, {:.1f} substeps a step", contacts,
                                 static_cast<double>(timing.totals.substeps) /
                                     static_cast<double>(timing.steps)));
  }
  line("state hash", hash_of(world));

  const int threads = threads_of(timing.totals);
  fmt::print("{:.1f} ns a disk and step, {:.0f} steps a second, on {} thread{} with {}\n",
             timing.per_particle(timing.seconds), timing.steps_per_second(), threads,
             threads == 1 ? "" : "s", name(level_of(world, timing.totals)));
  line("a step",
       fmt::format("{:.3g} ms in the median, {:.3g} ms at the 99th percentile",
                   timing.step_seconds.at(0.5) * 1e3, timing.step_seconds.at(0.99) * 1e3));
  for (const auto& [phase, seconds] : common::phases) {
    line(phase, fmt::format("{:.1f} ns", timing.per_particle(timing.totals.seconds.*seconds)));
  }
}

void print_json(const Summary& summary) {
  const auto& [world, timing, meter, contacts] = summary;
  nlohmann::ordered_json json;
  json["particles"] = world.size();
  json["obstacles"] = world.obstacles().size();
  json["links"] = world.links().size();
  json["steps"] = timing.steps;
  json["time"] = world.time();
  json["solver"] = name(world.options().solver);
  json["broadphase"] = name(world.options().broadphase);
  json["threads"] = threads_of(timing.totals);
  json["simd"] = name(level_of(world, timing.totals));
  json["state_hash"] = hash_of(world);
  json["kinetic_energy"] = kinetic_energy(world);
  json["temperature"] = temperature(world);
  if (const auto pressure = meter.pressure()) json["pressure"] = *pressure;
  if (const auto fraction = world.area_fraction()) json["area_fraction"] = *fraction;
  add_loads(world, meter, json);
  add_materials(world, meter, json);
  json["added"] = timing.totals.added;
  json["removed"] = timing.totals.removed;
  json["waiting_steps"] = timing.totals.waiting_steps;
  json["pairs"] = timing.totals.pairs;
  json["collisions"] = timing.totals.collisions;
  json["wall_collisions"] = timing.totals.wall_collisions;
  json["collision_rate"] = meter.collision_rate();
  json["coarse_particles"] = timing.totals.coarse_particles;
  json["crushed_particles"] = timing.totals.crushed_particles;
  json["parts"] = timing.totals.parts;
  json["rounds"] = timing.totals.rounds;
  json["substeps"] = timing.totals.substeps;
  json["contacts"] = contacts;
  json["sleeping"] = timing.totals.sleeping;
  json["limited_steps"] = timing.totals.limited_steps;
  json["ns_per_particle_step"] = timing.per_particle(timing.seconds);
  json["median_step_ms"] = timing.step_seconds.at(0.5) * 1e3;
  json["p99_step_ms"] = timing.step_seconds.at(0.99) * 1e3;
  for (const auto& [phase, seconds] : common::phases) {
    json["phases"][std::string(phase)] = timing.per_particle(timing.totals.seconds.*seconds);
  }
  fmt::print("{}\n", json.dump(2));
}

void warn_of_limits(const Statistics& totals) {
  if (totals.limited_steps > 0) {
    common::warn(
        fmt::format("{} of the steps bent the physics to stay within a bound on their work: "
                    "shorten dt, or give wedged disks room",
                    totals.limited_steps));
  }
  if (totals.waiting_steps > 0) {
    common::warn(fmt::format(
        "in {} of the steps a source found no room and waited, so it fell short of its rate",
        totals.waiting_steps));
  }
  if (totals.crushed_particles > 0) {
    common::warn(
        fmt::format("up to {} of the disks at once were crushed: obstacles left them no room",
                    totals.crushed_particles));
  }
  if (totals.coarse_particles > 0) {
    common::warn(fmt::format(
        "{} of the disks got over 16384 radii from the origin, where float32 makes slow motion "
        "coarse: keep them nearer to it, or make them larger",
        totals.coarse_particles));
  }
}

}  // namespace carom::cli
