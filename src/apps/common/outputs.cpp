#include "apps/common/outputs.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>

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

/// Whether the shell has sent standard output or error to that file.
bool is_redirection(const fs::path& file) {
  struct stat own{};
  if (stat(file.c_str(), &own) != 0 || !S_ISREG(own.st_mode)) return false;
  return std::ranges::any_of(std::array{STDOUT_FILENO, STDERR_FILENO}, [&](int stream) {
    struct stat open{};
    return fstat(stream, &open) == 0 && open.st_dev == own.st_dev && open.st_ino == own.st_ino;
  });
}

/// Why a file cannot be written, or nothing.
std::string obstacle_to(const fs::path& file) {
  const auto because = [](std::error_code cause) {
    return "it cannot be written: " + cause.message();
  };
  std::error_code fault;
  const fs::file_status status = fs::status(file, fault);
  if (fs::is_directory(status) || !file.has_filename()) return "that is a folder";
  if (!fs::status_known(status)) return because(fault);
  if (fs::exists(status) && access(file.c_str(), W_OK) != 0)
    return because({errno, std::generic_category()});
  try {
    // Only a try shows whether its folder takes a file. Opening a pipe would wait for its reader.
    if (!fs::exists(status) || fs::is_regular_file(status)) const detail::OutputFile draft(file);
  } catch (const std::system_error& refusal) {
    return because(refusal.code());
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
    if (const std::string why = obstacle_to(output.file); !why.empty()) refuse(why);
    if (is_redirection(output.file)) refuse("the program's messages go to that file too");
    for (const fs::path& input : inputs) {
      if (!output.may_replace_input && is_same_file(output.file, input))
        refuse("that is an input, which would be lost");
    }
    for (const Output& other : outputs) {
      if (&other != &output && !other.file.empty() && is_same_file(output.file, other.file)) {
        refuse(detail::join(other.flag, " names that file too"));
      }
    }
  }
}

}  // namespace carom::common
