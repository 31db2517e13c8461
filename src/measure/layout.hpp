#pragma once

// How the measurements that span many steps are stored. As in a snapshot, tags are only added.

#include <carom/measure.hpp>

#include "platform/sections.hpp"
#include "world/result_fields.hpp"

namespace carom::detail {

void fields(auto& archive, Either<PhaseTimes> auto& seconds) { sections_of(archive, seconds); }
void fields(auto& archive, Either<Statistics> auto& totals) { sections_of(archive, totals); }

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
