// Throwing disks at random and rejecting overlaps jams at 55% full. So all are thrown at once, and
// then pushed apart until none touches another.

#include "world/scatter/spread.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <carom/pair_finder.hpp>

#include "grid/period.hpp"
#include "motion/physics.hpp"
#include "platform/executor.hpp"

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
           const Blockers& blockers, Random& random)
      : region_(region),
        world_(world),
        blockers_(blockers),
        random_(random),
        movable_(particles.size()),
        wedged_(movable_),
        has_moved_(movable_),
        period_(period_of(world.options())),
        finder_(on_machine(machine_of(world.options()), PairFinderOptions{.period = period_})) {
    for (const Particle& particle : particles) {
      add({}, particle.radius);
      rethrow(x_.size() - 1);
    }
    if (!blockers.has_each_other()) return;
    for (const Circle& fixed : blockers.disks()) add(fixed.centre, fixed.radius);
  }

  [[nodiscard]] Vec2 position(std::size_t disk) const { return {x_[disk], y_[disk]}; }

  /// Returns whether no new disk touched anything.
  bool push_apart() {
    bool settled = true;
    for (const auto [a, b] : touching()) {
      if (a >= movable_) continue;
      settled = false;
      if (b < movable_) {
        const Vec2 push = overlap(a, {position(b), radius_[b]});
        const float share = radius_[b] / (radius_[a] + radius_[b]);
        place(a, position(a) - push * share);
        place(b, position(b) + push * (1 - share));
      } else {
        leave(a, {position(b), radius_[b]});
      }
    }
    for (std::size_t disk = 0; disk < movable_; ++disk) {
      if (!has_moved_[disk]) continue;
      has_moved_[disk] = false;
      settled &= !leave_obstacle(disk) && (blockers_.has_each_other() || !leave_fixed_disk(disk));
    }
    return settled;
  }

  /// Breaks up what pushing cannot, such as a line of disks along one edge.
  void shake() {
    for (const auto [a, b] : touching()) {
      if (a < movable_) place(a, position(a) + random_.direction() * (radius_[a] / 4));
    }
  }

 private:
  /// New disks that ignore each other may lie in any heap, whose pairs are too many to list. Each
  /// of those asks the world instead.
  std::span<const Pair> touching() {
    return blockers_.has_each_other() ? finder_.find(x_, y_, padded_radius_)
                                      : std::span<const Pair>();
  }

  /// How far the other would have to move to be clear of the disk.
  Vec2 overlap(std::size_t disk, const Circle& other) {
    const Vec2 offset = nearest_image(other.centre - position(disk), period_);
    const float distance = std::sqrt(offset.x * offset.x + offset.y * offset.y);
    const float depth = std::max(0.0F, (radius_[disk] + other.radius) * overshoot - distance);
    return (distance > 0 ? offset / distance : random_.direction()) * depth;
  }

  void leave(std::size_t disk, const Circle& fixed) {
    const Vec2 push = overlap(disk, fixed);
    if (++wedged_[disk] < 2 * passes_per_throw) {
      place(disk, position(disk) - push);
    } else {
      rethrow(disk);
    }
  }

  /// These two return whether it touched one.
  bool leave_fixed_disk(std::size_t disk) {
    const auto touched = blockers_.disks_at(Circle{position(disk), padded_radius_[disk]});
    if (touched.empty()) return false;
    const Particle fixed = world_.get(touched[0]);
    leave(disk, {fixed.position, fixed.radius});
    return true;
  }

  bool leave_obstacle(std::size_t disk) {
    const Circle circle{position(disk), padded_radius_[disk]};
    const std::vector<ColliderId> touched = blockers_.obstacles_at(circle);
    if (touched.empty()) return false;
    const Contact out =
        contact(circle, posed_shape(world_.obstacles().get(touched[0]))).value_or(Contact{});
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
  const World& world_;
  const Blockers& blockers_;
  Random& random_;
  /// The new disks come first, and the world's after them.
  std::size_t movable_;
  std::vector<int> wedged_;
  /// By disk: whether it has moved since a query of the world last found it clear.
  std::vector<bool> has_moved_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radius_;
  std::vector<float> padded_radius_;
  Vec2 period_;
  PairFinder finder_;
};

}  // namespace

std::vector<Circle> Blockers::disks() const {
  std::vector<Circle> circles;
  const ConstParticleSpans all = world_.particles();
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (has(world_.id(all.index[row])))
      circles.push_back({{all.x[row], all.y[row]}, all.radius[row]});
  }
  return circles;
}

std::vector<ParticleId> Blockers::disks_at(const Shape& shape) const {
  if (kind_.sensor) return {};
  return world_.query(shape, kind_.collides_with, [&](ParticleId id) { return has(id); });
}

std::vector<ColliderId> Blockers::obstacles_at(const Shape& shape) const {
  const Space& obstacles = world_.obstacles();
  if (obstacles.size() == 0) return {};
  return obstacles.query(shape, kind_.collides_with, [&](ColliderId id) { return has(id); });
}

bool Blockers::block(const Circle& circle, Vec2 motion) const {
  if (kind_.sensor) return false;
  const Space& obstacles = world_.obstacles();
  return world_.cast(circle, motion, kind_.collides_with, [&](ParticleId id) {
    return has(id);
  }) || obstacles.cast(circle, motion, kind_.collides_with, [&](ColliderId id) { return has(id); });
}

bool spread(std::span<Particle> particles, const Rect& region, const World& world,
            const Blockers& blockers, Random& random) {
  constexpr int passes_per_shake = 100;
  Spreader spreader(particles, region, world, blockers, random);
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
