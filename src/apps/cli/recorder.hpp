#pragma once

#include <cstdint>
#include <optional>

#include <carom/carom.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/outputs.hpp"

namespace carom::cli {

/// Measures a run at intervals and at its end, and writes the files that were asked for.
class Recorder {
 public:
  /// Starts at the world's present state. Throws `Error`, and writes nothing, for a bad range.
  Recorder(const Recording& flags, const World& world, std::uint64_t steps);

  void after_step();
  void finish();

 private:
  /// The mean of the distributions added so far.
  struct Mean {
    Distribution sum;
    double count = 0;

    void add(const Distribution& more);
    void write(const std::string& file, const std::string& of, const std::string& value) const;
  };

  void measure();
  void write_log_row(CsvFile& log, const Displacement& displacement);

  const Recording& flags_;
  const World& world_;
  std::uint64_t every_;
  std::uint64_t steps_ = 0;
  float max_speed_ = 0;
  float max_distance_ = 0;

  struct Log {
    CsvFile file;
    Displacement displacement;
  };
  std::optional<Log> log_;
  /// Since the last row of the log.
  Meter meter_;
  Mean speeds_;
  Mean radial_;
};

}  // namespace carom::cli
