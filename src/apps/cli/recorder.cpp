#include "apps/cli/recorder.hpp"

#include <algorithm>

namespace carom::cli {
namespace {

constexpr std::uint64_t default_measurements = 100;

/// Each checkpoint waits for the disk, which would slow a short run down.
constexpr std::chrono::seconds shortest_default_wait(1);

}  // namespace

Recorder::Recorder(const Recording& flags, const Scene& scene, const StepsLeft& left)
    : flags_(flags),
      world_(scene.world),
      dt_(scene.dt),
      left_(left),
      every_(
          flags.every.value_or(std::max<std::uint64_t>(1, left.measured / default_measurements))),
      distributions_(flags, scene.world) {}

void Recorder::after_warmup_step() {
  has_warmed_up_ = true;
  if (left_.warmup % every_ == 0) save_if_due();
}

void Recorder::start() {
  if (has_warmed_up_) distributions_.choose_ranges();
  if (!flags_.trajectory.empty()) trajectory_.emplace(flags_.trajectory);
  if (!flags_.log.empty()) log_.emplace(flags_.log, world_);
}

void Recorder::after_step() {
  if (log_) log_->after_step();
  if (++steps_ % every_ != 0) return;
  if (left_.measured > 0) save_if_due();
  measure();
}

void Recorder::finish() {
  if (steps_ == 0 || steps_ % every_ != 0) measure();
  distributions_.write();
}

void Recorder::save_if_due() {
  if (flags_.every || std::chrono::steady_clock::now() - saved_ >= shortest_default_wait) save();
}

void Recorder::save() {
  if (flags_.checkpoint.empty()) return;
  write_checkpoint(flags_.checkpoint, world_, dt_, left_.total());
  saved_ = std::chrono::steady_clock::now();
}

void Recorder::measure() {
  if (trajectory_) trajectory_->add_frame(world_);
  if (log_) log_->write_row();
  distributions_.measure();
}

}  // namespace carom::cli
