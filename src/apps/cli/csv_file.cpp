#include "apps/cli/csv_file.hpp"

#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace carom::cli {

CsvFile::CsvFile(std::filesystem::path file)
    : file_(std::move(file)), stream_(std::fopen(file_.c_str(), "w")) {
  if (!stream_) detail::fail_to_write(file_);
}

void CsvFile::write_row(const std::vector<std::string>& cells) {
  const std::string row = fmt::format("{}\n", fmt::join(cells, ","));
  if (std::fputs(row.c_str(), stream_.get()) == EOF || std::fflush(stream_.get()) != 0) {
    detail::fail_to_write(file_);
  }
}

// The sum turns -0 into 0.
std::string cell_of(double value) { return fmt::format("{}", value + 0.0); }

}  // namespace carom::cli
