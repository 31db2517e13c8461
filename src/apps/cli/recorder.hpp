#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/distributions.hpp"
#include "apps/cli/run_log.hpp"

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
  void measure();
  void save_if_due();

  const Recording& flags_;
  const World& world_;
  float dt_;
  const StepsLeft& left_;
  std::uint64_t every_;
  std::uint64_t steps_ = 0;
  bool has_warmed_up_ = false;
  std::chrono::steady_clock::time_point saved_ = std::chrono::steady_clock::now();

  Distributions distributions_;
  std::optional<RunLog> log_;
  std::optional<Trajectory> trajectory_;
};

}  // namespace carom::cli
