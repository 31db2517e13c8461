#pragma once

// How the measurements that span many steps are stored. As in a snapshot, tags are only added.

#include <carom/measure.hpp>

#include "platform/sections.hpp"

namespace carom::detail {

void fields(auto& archive, Either<Simd> auto& level) { archive.choice(level, Simd::wasm); }

void fields(auto& archive, Either<PhaseTimes> auto& seconds) {
  sections(archive, [&](auto& section) {
    section("bin", seconds.bin);
    section("sort", seconds.sort);
    section("search", seconds.search);
    section("resolve", seconds.resolve);
    section("contacts", seconds.contacts);
    section("events", seconds.events);
  });
}

void fields(auto& archive, Either<Statistics> auto& statistics) {
  sections(archive, [&](auto& section) {
    section("duration", statistics.duration);
    section("pairs", statistics.pairs);
    section("collisions", statistics.collisions);
    section("wall_collisions", statistics.wall_collisions);
    section("crushed_particles", statistics.crushed_particles);
    section("virial", statistics.virial);
    section("coarse_particles", statistics.coarse_particles);
    section("parts", statistics.parts);
    section("rounds", statistics.rounds);
    section("substeps", statistics.substeps);
    section("contacts", statistics.contacts);
    section("sleeping", statistics.sleeping);
    section("limited_steps", statistics.limited_steps);
    section("seconds", statistics.seconds);
    section("threads", statistics.threads);
    section("simd", statistics.simd);
  });
}

/// Reaches the private members.
struct MeasureLayout {
  using Start = Displacement::Start;

  static void list(auto& section, Either<Displacement> auto& displacement) {
    section("starts", displacement.starts_);
  }
  static void list(auto& section, Either<Meter> auto& meter) {
    section("totals", meter.totals_);
    section("particle_time", meter.particle_time_);
    section("pressure_time", meter.pressure_time_);
    section("has_pressure", meter.has_pressure_);
  }
};

void fields(auto& archive, Either<MeasureLayout::Start> auto& start) {
  archive(start.id.index, start.id.generation, start.position.x, start.position.y);
}

template <class Measurement>
  requires Either<Measurement, Displacement> || Either<Measurement, Meter>
void fields(auto& archive, Measurement& measurement) {
  sections(archive, [&](auto& section) { MeasureLayout::list(section, measurement); });
}

}  // namespace carom::detail
