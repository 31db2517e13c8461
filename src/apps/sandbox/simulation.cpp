#include "apps/sandbox/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "apps/common/gas.hpp"
#include "apps/common/phases.hpp"
#include "apps/sandbox/sample.hpp"
#include "platform/join.hpp"
#include "platform/stopwatch.hpp"

namespace carom::sandbox {
namespace {

using detail::join;

constexpr double fullest = 0.5;
constexpr double full_after_growth = 0.35;

/// A frame takes no further step after this many seconds, and a step of more is a stall.
constexpr double frame_budget = 1.0 / 40;
constexpr double stall = 0.2;

/// Below this, a step's fixed costs would pass for those of its pairs.
constexpr double fewest_to_time_pairs = 2000;

constexpr double notice_lasts = 6;

Rect bounds_of(const World& world) {
  Vec2 low{HUGE_VALF, HUGE_VALF};
  Vec2 high = low * -1;
  const auto include = [&](const Shape& shape) {
    const Rect own = bounding_rect(shape);
    low = {std::min(low.x, own.x), std::min(low.y, own.y)};
    high = {std::max(high.x, own.x + own.width), std::max(high.y, own.y + own.height)};
  };
  const ConstParticleSpans all = world.particles();
  constexpr float farthest = 1e17F;
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (std::abs(all.x[row]) + std::abs(all.y[row]) < farthest) {
      include(Circle{{all.x[row], all.y[row]}, all.radius[row]});
    }
  }
  for (const ColliderId id : world.obstacles().ids())
    include(posed_shape(world.obstacles().get(id)));
  if (!(high.x > low.x && high.y > low.y)) return {0, 0, 100, 100};
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

/// Leaves out the extremes, such as a few giants.
ScatterOptions recipe_of(const World& world, const Rect& bounds) {
  if (world.size() == 0) return {.radius = std::min(bounds.width, bounds.height) / 200};
  const auto usual = [&](const auto& value) {
    std::vector<float> values;
    for (const Particle& disk : sample_of(world)) values.push_back(value(disk));
    std::ranges::sort(values);
    const std::size_t outliers = values.size() / 50;
    return Uniform(values[outliers], values[values.size() - 1 - outliers]);
  };
  return {.radius = usual([](const Particle& disk) { return disk.radius; }),
          .speed = usual(speed_of),
          .density = usual(density_of)};
}

}  // namespace

Scene default_scene() { return common::gas(3000, /*restitution=*/0.95F); }

Simulation::Simulation(Scene scene)
    : world_(std::move(scene.world)),
      dt_(scene.dt),
      start_(world_.snapshot()),
      first_bounds_(bounds_of(world_)),
      recipe_(recipe_of(world_, bounds())) {
  if (!scene.warnings.empty()) say(scene.warnings.front());
}

Rect Simulation::bounds() const {
  const Vec2 size = world_.options().size;
  return size == Vec2{} ? first_bounds_ : Rect{0, 0, size.x, size.y};
}

/// A scene in seconds runs in real time. One in other units runs at a rate that can be watched.
double Simulation::steps_per_second() const { return std::clamp(1 / double{dt_}, 60.0, 250.0); }

void Simulation::advance(double seconds, detail::FunctionRef<void()> before) {
  if (is_paused) return;
  notice_seconds_ -= seconds;
  if (notice_seconds_ < 0) notice_.clear();
  detail::Stopwatch watch;
  double spent = 0;
  // A tab that was hidden does not catch up.
  steps_due_ += std::min(seconds, stall) * steps_per_second();
  for (; steps_due_ >= 1 && spent < frame_budget && !is_paused; --steps_due_) {
    before();
    step();
    spent += watch.lap("frame");
  }
  steps_due_ -= std::floor(steps_due_);
}

bool Simulation::step() {
  leave_brute_force_if_slow();
  try {
    world_.step(dt_);
  } catch (const std::exception& refusal) {
    say(refusal.what());
    is_paused = true;
    return false;
  }
  const PhaseTimes& last = world_.statistics().seconds;
  const double weight = times_.total() == 0 ? 1 : 0.1;
  for (const auto& [name, phase] : common::phases)
    times_.*phase += weight * (last.*phase - times_.*phase);

  const auto count = static_cast<double>(world_.size());
  if (world_.options().broadphase == Broadphase::brute && count >= fewest_to_time_pairs) {
    brute_seconds_ += 0.25 * (last.total() / (count * count) - brute_seconds_);
  }
  return true;
}

void Simulation::leave_brute_force_if_slow() {
  const auto count = static_cast<double>(world_.size());
  if (world_.options().broadphase == Broadphase::grid || brute_seconds_ * count * count < stall)
    return;
  change([](WorldOptions& options) { options.broadphase = Broadphase::grid; });
  say(join("Back to the grid: testing all pairs of ", world_.size(),
           " disks would stall the window."));
}

void Simulation::switch_broadphase() {
  change([](WorldOptions& options) {
    options.broadphase =
        options.broadphase == Broadphase::grid ? Broadphase::brute : Broadphase::grid;
  });
  times_ = {};
  leave_brute_force_if_slow();
}

void Simulation::change(detail::FunctionRef<void(WorldOptions&)> edit) {
  WorldOptions options = world_.options();
  edit(options);
  try {
    world_.set_options(options);
  } catch (const std::exception& refusal) {
    say(refusal.what());
  }
}

void Simulation::reset() {
  world_.restore(start_);
  recipe_.seed = 1;
  times_ = {};
  notice_.clear();
}

void Simulation::make_room(std::uint64_t count) {
  const Vec2 size = world_.options().size;
  const double low = recipe_.radius.min;
  const double high = recipe_.radius.max;
  double squares = static_cast<double>(count) * (low * low + low * high + high * high) / 3;
  for (const double radius : std::as_const(world_).particles().radius) squares += radius * radius;
  const double full = std::numbers::pi * squares / (double{size.x} * double{size.y});
  if (size == Vec2{} || full <= fullest) return;
  const auto growth = static_cast<float>(std::sqrt(full / full_after_growth));
  change([&](WorldOptions& options) { options.size = size * growth; });
}

void Simulation::add_disks(std::uint64_t count) {
  const WorldOptions before = world_.options();
  try {
    make_room(count);
    ++recipe_.seed;
    ScatterOptions more = recipe_;
    more.count = count;
    more.region = bounds();
    scatter(world_, more);
  } catch (const std::exception& refusal) {
    change([&](WorldOptions& options) { options = before; });
    say(join("No disks were added: ", refusal.what()));
  }
}

void Simulation::say(std::string notice) {
  notice_ = std::move(notice);
  notice_seconds_ = notice_lasts;
}

}  // namespace carom::sandbox
