// Throwing disks at random and rejecting overlaps jams at 55% full. So all are thrown at once, and
// then pushed apart until none touches another.

#include "dynamics/scatter/spread.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <carom/pair_finder.hpp>

#include "dynamics/physics.hpp"
#include "grid/period.hpp"

namespace carom::detail {
namespace {

/// Disks count as apart with this much added to their radii, which rounding cannot undo.
constexpr float clearance = 1.002F;
/// They are pushed to this many times their distance at touch, so that few pairs meet again.
constexpr float overshoot = 1.05F;

/// An empty region settles in under a hundred passes, at any count.
constexpr int most_passes = 2000;
/// A disk that is still wedged between fixed ones after this many passes is thrown again.
constexpr int passes_per_throw = 8;

class Spreader {
 public:
  Spreader(std::span<const Particle> particles, const Rect& region, const World& world,
           Random& random)
      : region_(region),
        obstacles_(world.obstacles()),
        random_(random),
        movable_(particles.size()),
        wedged_(movable_),
        has_moved_(movable_),
        period_(period_of(world.options())),
        finder_({.period = period_, .threads = world.options().threads}) {
    for (const Particle& particle : particles) {
      add({}, particle.radius);
      rethrow(x_.size() - 1);
    }
    const ConstParticleSpans fixed = world.particles();
    for (std::size_t row = 0; row < fixed.size(); ++row) {
      add({fixed.x[row], fixed.y[row]}, fixed.radius[row]);
    }
  }

  [[nodiscard]] Vec2 position(std::size_t disk) const { return {x_[disk], y_[disk]}; }

  /// Returns whether no new disk touched anything.
  bool push_apart() {
    bool settled = true;
    for (const auto [a, b] : finder_.find(x_, y_, padded_radius_)) {
      if (a >= movable_) continue;
      settled = false;
      const Vec2 offset = nearest_image(position(b) - position(a), period_);
      const float distance = std::sqrt(offset.x * offset.x + offset.y * offset.y);
      const float depth = std::max(0.0F, (radius_[a] + radius_[b]) * overshoot - distance);
      const Vec2 push = (distance > 0 ? offset / distance : random_.direction()) * depth;
      if (b < movable_) {
        const float share = radius_[b] / (radius_[a] + radius_[b]);
        place(a, position(a) - push * share);
        place(b, position(b) + push * (1 - share));
      } else if (++wedged_[a] < 2 * passes_per_throw) {
        place(a, position(a) - push);
      } else {
        rethrow(a);
      }
    }
    for (std::size_t disk = 0; obstacles_.size() > 0 && disk < movable_; ++disk) {
      if (has_moved_[disk]) settled &= !leave_obstacle(disk);
    }
    return settled;
  }

  /// Breaks up what pushing cannot, such as a line of disks along one edge.
  void shake() {
    for (const auto [a, b] : finder_.find(x_, y_, padded_radius_)) {
      if (a < movable_) place(a, position(a) + random_.direction() * (radius_[a] / 4));
    }
  }

 private:
  /// Returns whether it touched one.
  bool leave_obstacle(std::size_t disk) {
    has_moved_[disk] = false;
    const Circle circle{position(disk), padded_radius_[disk]};
    const std::vector<ColliderId> touched = obstacles_.query(
        circle, all_layers, [&](ColliderId id) { return !obstacles_.get(id).sensor; });
    if (touched.empty()) return false;
    const Contact out = contact(circle, obstacles_.get(touched[0]).shape).value_or(Contact{});
    if (out.depth > circle.radius || ++wedged_[disk] >= 2 * passes_per_throw) {
      rethrow(disk);
    } else {
      place(disk, circle.centre + out.normal * (out.depth + circle.radius * (overshoot - 1)));
    }
    return true;
  }

  void add(Vec2 centre, float radius) {
    x_.push_back(centre.x);
    y_.push_back(centre.y);
    radius_.push_back(radius);
    padded_radius_.push_back(std::min(radius * clearance, largest_radius_in(period_)));
  }

  void place(std::size_t disk, Vec2 centre) {
    has_moved_[disk] = true;
    const float radius = radius_[disk];
    x_[disk] = std::min(std::max(centre.x, region_.x + radius), region_.x + region_.width - radius);
    y_[disk] =
        std::min(std::max(centre.y, region_.y + radius), region_.y + region_.height - radius);
  }

  void rethrow(std::size_t disk) {
    const float radius = radius_[disk];
    wedged_[disk] = 0;
    place(disk, {region_.x + random_.uniform(radius, region_.width - radius),
                 region_.y + random_.uniform(radius, region_.height - radius)});
  }

  Rect region_;
  const Space& obstacles_;
  Random& random_;
  /// The new disks come first, and the world's after them.
  std::size_t movable_;
  std::vector<int> wedged_;
  /// Since it was last found clear of the obstacles.
  std::vector<bool> has_moved_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radius_;
  std::vector<float> padded_radius_;
  Vec2 period_;
  PairFinder finder_;
};

}  // namespace

bool spread(std::span<Particle> particles, const Rect& region, const World& world, Random& random) {
  constexpr int passes_per_shake = 100;
  Spreader spreader(particles, region, world, random);
  for (int pass = 1; !spreader.push_apart(); ++pass) {
    if (pass == most_passes) return false;
    if (pass % passes_per_shake == 0) spreader.shake();
  }
  for (std::size_t disk = 0; disk < particles.size(); ++disk) {
    particles[disk].position = spreader.position(disk);
  }
  return true;
}

}  // namespace carom::detail
