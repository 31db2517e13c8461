#include "apps/sandbox/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "apps/common/gas.hpp"
#include "apps/common/phases.hpp"
#include "apps/sandbox/words.hpp"
#include "platform/join.hpp"
#include "platform/stopwatch.hpp"

namespace carom::sandbox {
namespace {

using detail::join;

/// In seconds. A frame takes no further step once its budget is spent, and a step that takes as
/// long as a stall would make the picture seem stuck.
constexpr double frame_budget = 1.0 / 40;
constexpr double hurried_frame_budget = 0.1;
constexpr double stall = 0.2;
constexpr double notice_lasts = 6;

/// Below this, a step's fixed costs would pass for those of its pairs.
constexpr double fewest_to_time_pairs = 2000;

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

}  // namespace

Scene default_scene() {
  Scene scene = common::gas(3000, /*restitution=*/0.95F);
  scene.description =
      "Disks of many sizes and densities fly in a box. Each hit takes a little energy, so they "
      "slowly cool.";
  return scene;
}

Simulation::Simulation(Scene scene)
    : world_(std::move(scene.world)),
      dt_(scene.dt),
      description_(std::move(scene.description)),
      start_(world_.snapshot()),
      first_bounds_(bounds_of(world_)),
      placer_(world_, bounds()) {
  if (!scene.warnings.empty()) say(scene.warnings.front());
}

Rect Simulation::bounds() const {
  const Vec2 size = world_.options().size;
  return size == Vec2{} ? first_bounds_ : Rect{0, 0, size.x, size.y};
}

bool Simulation::has_piles() const {
  return world_.options().gravity != Vec2{} || has_had_contacts_;
}

/// A scene in seconds runs in real time. One in other units runs at a rate that can be watched.
double Simulation::steps_per_second() const { return std::clamp(1 / double{dt_}, 60.0, 250.0); }

float Simulation::most_gravity() const {
  const auto second = static_cast<float>(steps_per_second()) * dt_;
  return second > 0 ? 2 * bounds().height / (second * second) : 1;
}

void Simulation::advance(double seconds, detail::FunctionRef<void()> passed) {
  // A tab that was hidden does not catch up.
  seconds = std::min(seconds, 2 * stall);
  notice_seconds_ -= seconds;
  if (notice_seconds_ < 0) notice_.clear();
  if (goal_) {
    hurry(passed);
    return;
  }
  if (is_paused_) return;
  detail::Stopwatch watch;
  double spent = 0;
  steps_due_ += seconds * steps_per_second();
  for (; steps_due_ >= 1 && spent < frame_budget && step(); --steps_due_)
    spent += watch.lap("frame");
  steps_due_ -= std::floor(steps_due_);
}

void Simulation::hurry(detail::FunctionRef<void()> passed) {
  detail::Stopwatch watch;
  double spent = 0;
  while (goal_ && spent < hurried_frame_budget) {
    if (applied_ < edits_.size() && edits_[applied_].step <= steps_) {
      apply_next_edit();
    } else if (steps_ < *goal_) {
      if (step()) passed();
    } else {
      set_paused(pauses_at_goal_);
    }
    spent += watch.lap("frame");
  }
}

void Simulation::hurry_to(std::uint64_t steps, bool then_pauses, std::span<const Edit> edits) {
  set_paused(false);
  edits_.insert(edits_.end(), edits.begin(), edits.end());
  goal_ = steps;
  pauses_at_goal_ = then_pauses;
}

void Simulation::stop_hurrying() {
  goal_.reset();
  edits_.erase(edits_.begin() + static_cast<std::ptrdiff_t>(applied_), edits_.end());
}

void Simulation::set_paused(bool is_paused) {
  stop_hurrying();
  is_paused_ = is_paused;
}

bool Simulation::step() {
  leave_brute_force_if_slow();
  ++revision_;
  try {
    push_disks();
    world_.step(dt_);
  } catch (const std::exception& refusal) {
    say(refusal.what());
    set_paused(true);
    return false;
  }
  ++steps_;
  turn_disks();
  const Statistics& last = world_.statistics();
  has_had_contacts_ |= last.contacts > 0;
  const double weight = times_.total() == 0 ? 1 : 0.1;
  for (const auto& [name, phase] : common::phases)
    times_.*phase += weight * (last.seconds.*phase - times_.*phase);

  const auto count = static_cast<double>(world_.size());
  if (world_.options().broadphase == Broadphase::brute && count >= fewest_to_time_pairs) {
    brute_seconds_ += 0.25 * (last.seconds.total() / (count * count) - brute_seconds_);
  }
  return true;
}

void Simulation::push_disks() {
  // In radii of the circle and seconds of real time.
  constexpr double acceleration = 120;
  const double rate = steps_per_second();
  const double radius = std::clamp(pushed_.radius, 0.0F, bounds().width + bounds().height);
  const auto kick = static_cast<float>(acceleration * radius / (rate * rate * double{dt_}));
  if (kick == 0 || !std::isfinite(kick)) return;
  const ParticleSpans all = world_.particles();
  for (std::size_t row = 0; row < all.size(); ++row) {
    const Vec2 away = Vec2{all.x[row], all.y[row]} - pushed_.centre;
    const float square = away.x * away.x + away.y * away.y;
    if (square >= pushed_.radius * pushed_.radius || square == 0) continue;
    const Vec2 change = away * (kick / std::sqrt(square));
    all.vx[row] += change.x;
    all.vy[row] += change.y;
  }
}

void Simulation::turn_disks() {
  constexpr float turn = 2 * std::numbers::pi_v<float>;
  const ConstParticleSpans all = std::as_const(world_).particles();
  angles_.resize(all.spin.empty() ? 0 : world_.index_limit());
  for (std::size_t row = 0; row < all.spin.size(); ++row) {
    float& angle = angles_[all.index[row]];
    angle += all.spin[row] * dt_;
    if (std::abs(angle) > turn) angle = std::fmod(angle, turn);
  }
}

void Simulation::leave_brute_force_if_slow() {
  const auto count = static_cast<double>(world_.size());
  if (world_.options().broadphase == Broadphase::grid || brute_seconds_ * count * count < stall)
    return;
  record_and_apply({Edit::Kind::broadphase, {0}});
  say(join("Back to the grid: testing all pairs of ", grouped(world_.size()),
           " disks would stall the picture."));
}

void Simulation::edit(Edit edit) {
  stop_hurrying();
  record_and_apply(edit);
  leave_brute_force_if_slow();
}

void Simulation::record_and_apply(Edit edit) {
  edit.step = steps_;
  edits_.insert(edits_.begin() + static_cast<std::ptrdiff_t>(applied_), edit);
  apply_next_edit();
}

void Simulation::apply_next_edit() {
  ++revision_;
  try {
    apply(edits_[applied_++]);
  } catch (const std::exception& refusal) {
    say(join("That changed nothing: ", refusal.what()));
  }
}

void Simulation::apply(const Edit& edit) {
  const std::array<float, 5>& values = edit.values;
  const Circle circle{{values[0], values[1]}, values[2]};
  const auto set = [&](auto option, auto value) {
    change([&](WorldOptions& options) { options.*option = value; });
  };
  switch (edit.kind) {
    case Edit::Kind::gravity:
      set(&WorldOptions::gravity,
          Vec2{world_.options().gravity.x, 0 - std::clamp(values[0], 0.0F, most_gravity())});
      break;
    case Edit::Kind::restitution: set(&WorldOptions::restitution, values[0]); break;
    case Edit::Kind::friction: set(&WorldOptions::friction, values[0]); break;
    case Edit::Kind::solver:
      set(&WorldOptions::solver, values[0] == 0 ? Solver::discrete : Solver::continuous);
      break;
    case Edit::Kind::broadphase:
      set(&WorldOptions::broadphase, values[0] == 0 ? Broadphase::grid : Broadphase::brute);
      break;
    case Edit::Kind::add: {
      const auto wanted = static_cast<std::size_t>(values[0]);
      if (const std::size_t added = placer_.spread(world_, wanted, ++seed_); added < wanted)
        say(join("There was room for ", grouped(added), " of ", grouped(wanted), " disks."));
      break;
    }
    case Edit::Kind::spray: placer_.spray(world_, circle, ++seed_); break;
    case Edit::Kind::push: pushed_ = circle; break;
    case Edit::Kind::dig: {
      const Capsule way{circle.centre, {values[2], values[3]}, values[4]};
      Space& obstacles = world_.obstacles();
      for (const ColliderId id : obstacles.query(way)) {
        const bool is_mask = std::holds_alternative<PlacedMask>(obstacles.get(id).shape);
        if (is_mask) obstacles.carve(id, way);
      }
      break;
    }
  }
}

void Simulation::change(detail::FunctionRef<void(WorldOptions&)> change) {
  WorldOptions options = world_.options();
  change(options);
  world_.set_options(options);
}

void Simulation::reset() {
  world_.restore(start_);
  steps_ = applied_ = 0;
  stop_hurrying();
  ++revision_;
  pushed_ = {};
  seed_ = 1;
  angles_.clear();
  has_had_contacts_ = false;
  times_ = {};
  notice_.clear();
}

void Simulation::say(std::string notice) {
  notice_ = std::move(notice);
  notice_seconds_ = notice_lasts;
}

}  // namespace carom::sandbox
