#pragma once

#include <carom/carom.hpp>

#include "apps/cli/timing.hpp"

namespace carom::cli {

/// What a run did after its warm-up, and the world that it left.
struct Summary {
  const World& world;
  const Timing& timing;
  const Meter& meter;
  /// Those of the last step.
  std::uint64_t contacts;
};

void print_text(const Summary& summary);
void print_json(const Summary& summary);

/// Says what the statistics show to be amiss, and what to change.
void warn_of_limits(const Statistics& totals);

}  // namespace carom::cli
