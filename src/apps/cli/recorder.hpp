#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <carom/io.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/plan.hpp"
#include "apps/cli/result_file.hpp"
#include "apps/cli/series.hpp"
#include "platform/trace.hpp"

namespace carom::cli {

/// Measures and saves a run at intervals and at its end, and writes the files that were asked for.
///
/// The process may be killed at any moment. So a checkpoint follows the records that it counts, and
/// precedes the results that it announces. No file changes before the first step has succeeded.
class Recorder {
 public:
  /// Follows the scene and the run as they change. Throws `Error` for a bad range, or for a file
  /// that the run may not replace.
  Recorder(const RunFlags& flags, const Scene& scene, RunState& run, Start start);

  void after_warmup_step();
  void after_step();

  /// Once all steps are taken: the last measurement, the results, and the last checkpoint.
  void finish();
  /// For a run that is stopped: first this, which is all that it needs to go on,
  void save_to_go_on(const std::string& checkpoint);
  /// and then the results so far.
  void write_results_so_far(const std::string& checkpoint);

 private:
  struct Result {
    ResultFile file;
    std::function<void(detail::TextSink)> text;
  };

  void set_up_series(Start start);
  void set_up_results(Start start);
  void start_measuring();
  void open_files();
  void measure();
  void save_on_the_way(bool is_interval_over);
  void save(const std::string& checkpoint);

  const RunFlags& flags_;
  const World& world_;
  float dt_;
  RunState& run_;

  std::optional<Series> log_;
  std::optional<Series> trajectory_;
  std::vector<Result> results_;
  std::optional<detail::Trace> trace_;
  /// A channel takes a single checkpoint, when the run ends or is stopped.
  bool can_save_often_;
  bool has_opened_ = false;
  std::chrono::steady_clock::time_point saved_;
};

}  // namespace carom::cli
