#pragma once

#include <string>

#include <carom/measure.hpp>

#include "measure/layout.hpp"

namespace carom::cli {

/// What the rows of `--log` need beside the world.
struct RunLog {
  /// Since the warm-up.
  Displacement displacement{World()};
  /// Since the last row.
  Meter meter = {};

  [[nodiscard]] static std::string header();
  [[nodiscard]] std::string row(const World& world) const;
};

void fields(auto& archive, detail::Either<RunLog> auto& log) {
  sections(archive, [&](auto& section) {
    section("displacement", log.displacement);
    section("meter", log.meter);
  });
}

}  // namespace carom::cli
