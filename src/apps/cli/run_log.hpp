#pragma once

#include <filesystem>

#include <carom/measure.hpp>

#include "apps/cli/csv_file.hpp"

namespace carom::cli {

/// The file of `--log`.
class RunLog {
 public:
  /// Follows the world as it changes. Displacement counts from its present state.
  RunLog(const std::filesystem::path& file, const World& world);

  void after_step() { meter_.record(world_); }
  void write_row();

 private:
  const World& world_;
  CsvFile file_;
  Displacement displacement_;
  /// Since the last row.
  Meter meter_;
};

}  // namespace carom::cli
