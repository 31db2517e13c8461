#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include <carom/carom.hpp>
#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/outputs.hpp"

namespace carom::cli {

struct StepsLeft {
  std::uint64_t warmup;
  std::uint64_t measured;

  [[nodiscard]] std::uint64_t total() const { return warmup + measured; }
};

/// Measures and saves a run at intervals and at its end, and writes the files that were asked for.
class Recorder {
 public:
  /// Follows the scene and the count as they change. Throws `Error`, and writes nothing, for a bad
  /// range.
  Recorder(const Recording& flags, const Scene& scene, const StepsLeft& left);

  void after_warmup_step();
  /// Measurements count from the world's present state.
  void start();
  void after_step();
  /// Writes the checkpoint, if one was asked for.
  void save();
  /// And then the rest.
  void finish();

 private:
  /// The mean of the distributions added so far.
  struct Mean {
    Distribution sum;
    double count = 0;

    void add(const Distribution& more);
    void write(const std::string& file, const std::string& of, const std::string& value) const;
  };

  void choose_ranges();
  void measure();
  void save_if_due();
  void write_log_row(CsvFile& log, const Displacement& displacement);

  const Recording& flags_;
  const World& world_;
  float dt_;
  const StepsLeft& left_;
  std::uint64_t every_;
  std::uint64_t steps_ = 0;
  float max_speed_ = 0;
  float max_distance_ = 0;

  struct Log {
    CsvFile file;
    Displacement displacement;
  };
  std::optional<Log> log_;
  std::optional<Trajectory> trajectory_;
  std::chrono::steady_clock::time_point saved_ = std::chrono::steady_clock::now();
  /// Since the last row of the log.
  Meter meter_;
  Mean speeds_;
  Mean radial_;
};

}  // namespace carom::cli
