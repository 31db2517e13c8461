#pragma once

#include <cstdint>
#include <string>

#include "apps/cli/commands.hpp"

namespace carom::cli {

/// From now on, Ctrl-C and SIGTERM only make `is_interrupted` true. Another one, a second later or
/// more, ends the process.
void catch_interruptions();
[[nodiscard]] bool is_interrupted();

/// A name in the folder for temporary files, for a run that was given no `--checkpoint`.
std::string spare_checkpoint();

/// The command that takes the steps that are left. Its outputs do not overwrite what has been
/// recorded up to `step`.
std::string command_to_go_on(const RunFlags& flags, const std::string& checkpoint,
                             std::uint64_t step, std::uint64_t warmup_left,
                             std::uint64_t steps_left);

}  // namespace carom::cli
