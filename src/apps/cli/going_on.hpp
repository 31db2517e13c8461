#pragma once

// What an interrupted run leaves behind so that it can go on, and what it must then leave alone.

#include <cstdint>
#include <string>

#include "apps/cli/commands.hpp"
#include "apps/common/outputs.hpp"

namespace carom::cli {

/// A name in the folder for temporary files, for a run that was given no `--checkpoint`.
std::string spare_checkpoint();

/// The command that takes the steps that are left, and continues the same outputs.
std::string command_to_go_on(const RunFlags& flags, const std::string& checkpoint);

/// Throws `Error`.
[[noreturn]] void refuse_as_foreign(const common::Output& output);

/// Throws `Error` if `--checkpoint` names a file that does not hold the run with that id.
void check_own_checkpoint(const RunFlags& flags, std::uint64_t id);

}  // namespace carom::cli
