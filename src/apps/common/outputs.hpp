#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace carom::common {

/// A flag that names a file to write, and its value. An empty value means that it was not given.
struct Output {
  std::string_view flag;
  std::filesystem::path file;
  bool may_replace_input = false;
  /// It is written in place, and not replaced.
  bool grows = false;
};

/// Throws `Error` if an output cannot be written, or is also an input or another output. It changes
/// no file, so it can run before the work starts.
void check_outputs(std::span<const Output> outputs, std::span<const std::filesystem::path> inputs);

}  // namespace carom::common
