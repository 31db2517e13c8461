#include "apps/cli/outputs.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <carom/error.hpp>

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored))
    return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  return fs::weakly_canonical(fs::absolute(a), ignored) ==
         fs::weakly_canonical(fs::absolute(b), ignored);
}

/// Why a file cannot be written, or nothing.
std::string obstacle_to(const fs::path& file) {
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) return "that is a folder";
  const bool exists = fs::exists(file, ignored);
  const bool is_replaced = !exists || fs::is_regular_file(file, ignored);
  const fs::path folder = fs::weakly_canonical(fs::absolute(file), ignored).parent_path() / ".";
  if ((exists && access(file.c_str(), W_OK) != 0) ||
      (is_replaced && access(folder.c_str(), W_OK) != 0)) {
    return "it cannot be written: " + std::generic_category().message(errno);
  }
  return {};
}

}  // namespace

void check_outputs(std::span<const Output> outputs, std::span<const fs::path> inputs) {
  for (const Output& output : outputs) {
    if (output.file.empty()) continue;
    const auto refuse = [&](std::string_view why) {
      throw Error(fmt::format("{} is {}, but {}", output.flag, output.file.string(), why));
    };
    if (const std::string why = obstacle_to(output.file); !why.empty()) refuse(why);
    for (const fs::path& input : inputs) {
      if (is_same_file(output.file, input)) refuse("that is an input, which would be lost");
    }
    for (const Output& other : outputs) {
      if (&other != &output && !other.file.empty() && is_same_file(output.file, other.file)) {
        refuse(fmt::format("{} names that file too", other.flag));
      }
    }
  }
}

void CsvFile::write_row(const std::vector<std::string>& cells) {
  stream_ << fmt::format("{}\n", fmt::join(cells, ",")) << std::flush;
  if (stream_.fail()) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), file_.string() + ": cannot be written");
  }
}

}  // namespace carom::cli
