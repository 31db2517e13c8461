#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom::cli {

/// A flag that names a file to write, and its value. An empty value means that it was not given.
struct Output {
  std::string_view flag;
  std::filesystem::path file;
  bool may_replace_input = false;
};

/// Throws `Error` if an output cannot be written, or is also an input or another output. It changes
/// no file, so it can run before the work starts.
void check_outputs(std::span<const Output> outputs, std::span<const std::filesystem::path> inputs);

/// A table of numbers and fixed words. Each row reaches the file at once, so it can be watched.
class CsvFile {
 public:
  explicit CsvFile(const std::filesystem::path& file) : file_(file), stream_(file) {}

  /// Throws if the file cannot be written.
  void write_row(const std::vector<std::string>& cells);

 private:
  std::filesystem::path file_;
  std::ofstream stream_;
};

}  // namespace carom::cli
