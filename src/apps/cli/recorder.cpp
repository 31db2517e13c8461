#include "apps/cli/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace carom::cli {
namespace {

constexpr std::uint64_t default_measurements = 100;
constexpr double default_radii = 10;

/// Each checkpoint waits for the disk, which would slow a short run down.
constexpr std::chrono::seconds shortest_default_wait(1);

/// The sum turns -0 into 0.
std::string number(double value) { return fmt::format("{}", value + 0.0); }

/// Above the fastest disk now, and above all but a few in ten million of the lightest once the
/// energy has been shared out. In a box, a fall from the top counts too.
float default_max_speed(const World& world) {
  const ConstParticleSpans all = world.particles();
  const WorldOptions& options = world.options();
  const double fall = std::abs(double{options.gravity.x} * double{options.size.x}) +
                      std::abs(double{options.gravity.y} * double{options.size.y});
  const double energy =
      kinetic_energy(world) / static_cast<double>(std::max<std::size_t>(all.size(), 1));
  double squared = 0;
  for (std::size_t row = 0; row < all.size(); ++row) {
    const double speed = std::hypot(double{all.vx[row]}, double{all.vy[row]});
    squared = std::max({squared, 1.5 * speed * speed, 30 * energy / double{all.mass[row]}});
  }
  squared += 2 * fall;
  return squared > 0 ? static_cast<float>(std::sqrt(squared)) : 1;
}

/// With room for the disks to draw together.
float default_max_distance(const World& world) {
  const std::span<const float> radius = world.particles().radius;
  const double mean =
      std::accumulate(radius.begin(), radius.end(), 0.0) / static_cast<double>(radius.size());
  const float longest = longest_pair_distance(world);
  if (radius.size() < 2 || longest == 0)
    throw Error("--radial-distribution needs disks that cover an area");
  return std::min(static_cast<float>(default_radii * mean), 0.9F * longest);
}

}  // namespace

Recorder::Recorder(const Recording& flags, const Scene& scene, const StepsLeft& left)
    : flags_(flags),
      world_(scene.world),
      dt_(scene.dt),
      left_(left),
      every_(
          flags.every.value_or(std::max<std::uint64_t>(1, left.measured / default_measurements))) {
  choose_ranges();
}

/// Each is measured once now, so that a bad range is refused before the run and not after it.
void Recorder::choose_ranges() {
  if (!flags_.speeds.empty()) {
    max_speed_ = flags_.max_speed ? *flags_.max_speed : default_max_speed(world_);
    static_cast<void>(speed_distribution(world_, max_speed_, flags_.bins));
  }
  if (!flags_.radial.empty()) {
    max_distance_ = flags_.max_distance ? *flags_.max_distance : default_max_distance(world_);
    static_cast<void>(radial_distribution(world_, max_distance_, flags_.bins));
  }
}

void Recorder::after_warmup_step() {
  if (left_.warmup % every_ == 0) save_if_due();
}

void Recorder::start() {
  choose_ranges();
  if (!flags_.trajectory.empty()) trajectory_.emplace(flags_.trajectory);
  if (!flags_.log.empty()) {
    log_ = Log{CsvFile(flags_.log), Displacement(world_)};
    log_->file.write_row({"step", "time", "kinetic_energy", "potential_energy", "momentum_x",
                          "momentum_y", "temperature", "pressure", "collision_rate",
                          "mean_squared_displacement", "worst_overlap"});
  }
}

void Recorder::after_step() {
  if (log_) meter_.record(world_);
  if (++steps_ % every_ != 0) return;
  if (left_.measured > 0) save_if_due();
  measure();
}

void Recorder::finish() {
  if (steps_ == 0 || steps_ % every_ != 0) measure();
  if (!flags_.speeds.empty()) speeds_.write(flags_.speeds, "speed", "density");
  if (!flags_.radial.empty()) radial_.write(flags_.radial, "distance", "g");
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
  if (log_) write_log_row(log_->file, log_->displacement);
  if (!flags_.speeds.empty()) speeds_.add(speed_distribution(world_, max_speed_, flags_.bins));
  if (!flags_.radial.empty()) radial_.add(radial_distribution(world_, max_distance_, flags_.bins));
}

void Recorder::write_log_row(CsvFile& log, const Displacement& displacement) {
  const Vec2d total = momentum(world_);
  const std::optional<double> pressure = meter_.pressure();
  log.write_row({std::to_string(world_.steps()), number(world_.time()),
                 number(kinetic_energy(world_)), number(potential_energy(world_)), number(total.x),
                 number(total.y), number(temperature(world_)), pressure ? number(*pressure) : "",
                 number(meter_.collision_rate()), number(displacement.mean_squared(world_)),
                 number(worst_overlap(world_))});
  meter_ = {};
}

void Recorder::Mean::add(const Distribution& more) {
  sum.bin_width = more.bin_width;
  sum.values.resize(more.values.size());
  for (std::size_t bin = 0; bin < sum.values.size(); ++bin) sum.values[bin] += more.values[bin];
  ++count;
}

void Recorder::Mean::write(const std::string& file, const std::string& of,
                           const std::string& value) const {
  CsvFile table(file);
  table.write_row({of, value});
  for (std::size_t bin = 0; bin < sum.values.size(); ++bin) {
    table.write_row({number(sum.centre(bin)), number(sum.values[bin] / count)});
  }
}

}  // namespace carom::cli
