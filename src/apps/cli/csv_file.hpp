#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/stream.hpp"

namespace carom::cli {

/// A table of numbers and fixed words. Each row reaches the file at once, so it can be watched. If
/// it cannot be written, a member throws `std::system_error`.
class CsvFile {
 public:
  explicit CsvFile(std::filesystem::path file);

  void write_row(const std::vector<std::string>& cells);

 private:
  std::filesystem::path file_;
  detail::Stream stream_;
};

/// With the digits that read back to the same number.
std::string cell_of(double value);

}  // namespace carom::cli
