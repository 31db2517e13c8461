#include "apps/common/outputs.hpp"

#include <system_error>

#include "io/file_system.hpp"
#include "io/output_file.hpp"
#include "platform/fail.hpp"

namespace carom::common {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored))
    return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  const auto place = [&](const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(detail::behind_links(file)), ignored);
  };
  return place(a) == place(b);
}

/// Why a file cannot be written, or nothing.
std::string obstacle_to(const Output& output) {
  const fs::path& file = output.file;
  std::error_code ignored;
  if (fs::is_directory(file, ignored) || !file.has_filename()) return "that is a folder";
  try {
    detail::check_permission(file);
    // Only a try shows whether its folder takes a file. Opening a pipe would wait for its reader.
    const bool is_kept = detail::is_channel(file) || (output.grows && fs::exists(file));
    if (!is_kept) const detail::OutputFile draft(file);
  } catch (const std::system_error& refusal) {
    // Its message starts with the file's name and a colon.
    const std::string message = refusal.what();
    return "it" + message.substr(message.rfind(": cannot be ") + 1);
  }
  return {};
}

}  // namespace

void check_outputs(std::span<const Output> outputs, std::span<const fs::path> inputs) {
  for (const Output& output : outputs) {
    if (output.file.empty()) continue;
    const auto refuse = [&](std::string_view why) {
      detail::fail(output.flag, " is ", output.file.string(), ", but ", why);
    };
    if (const std::string why = obstacle_to(output); !why.empty()) refuse(why);
    const bool is_channel = detail::is_channel(output.file);
    if (!is_channel && detail::is_redirection(output.file))
      refuse("the program's messages go to that file too");
    for (const fs::path& input : inputs) {
      if ((is_channel || !output.may_replace_input) && is_same_file(output.file, input))
        refuse("that is an input, which would be lost");
    }
    for (const Output& other : outputs) {
      if (&other != &output && !is_channel && !other.file.empty() &&
          is_same_file(output.file, other.file)) {
        refuse(detail::join(other.flag, " names that file too"));
      }
    }
  }
}

}  // namespace carom::common
