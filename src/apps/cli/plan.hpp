#pragma once

#include <cstdint>
#include <optional>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/run_state.hpp"

namespace carom::cli {

/// How a run relates to the file that it starts from. That decides which older files it may touch.
enum class Start : std::uint8_t {
  /// The file holds no run. All outputs start afresh.
  fresh,
  /// A new run follows the one in the checkpoint, and continues its log and its trajectory.
  sequel,
  /// The run in the checkpoint goes on, and replaces nothing but its own files.
  carried_on,
};

struct Plan {
  Start start;
  RunState run;
};

/// What the flags make of the scene, and of the run that came with it.
Plan plan_run(const RunFlags& flags, const Scene& scene, std::optional<RunState> saved);

}  // namespace carom::cli
