#pragma once

// What an interrupted run leaves behind, so that it can go on.

#include <cstdint>
#include <string>

#include "apps/cli/commands.hpp"

namespace carom::cli {

/// A name in the folder for temporary files, for a run that was given no `--checkpoint`.
std::string spare_checkpoint();

/// The command that takes the steps that are left. Its outputs do not overwrite what has been
/// recorded up to `step`.
std::string command_to_go_on(const RunFlags& flags, const std::string& checkpoint,
                             std::uint64_t step, std::uint64_t warmup_left,
                             std::uint64_t steps_left);

}  // namespace carom::cli
