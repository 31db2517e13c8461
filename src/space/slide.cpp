// The character mover behind `move_and_slide`.

#include <array>
#include <utility>

#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"
#include "space/queries.hpp"
#include "space/surroundings.hpp"

namespace carom::detail::space {
namespace {

/// What is left of the motion is dropped after this many surfaces, or this many that led nowhere.
constexpr int most_turns = 4096;
constexpr int most_idle_turns = 16;

/// In radii: a circle rounds a corner in straight legs of this length.
constexpr double rounding_leg = 0.125;

/// In skins: how far it feels for what it touches.
constexpr double feeler = 4;

/// Some float32 steps at the mover's place, but always small for its size.
double skin_of(const Box& bounds) {
  const Vec2d farthest = higher(-bounds.low, bounds.high);
  const double thickness = std::min(bounds.size().x, bounds.size().y);
  return std::clamp(std::max(farthest.x, farthest.y) * 0x1p-20, thickness * 0x1p-14, thickness / 8);
}

SlideContact contact_of(const Stop& stop) {
  return {stop.id.collider, narrowed(stop.normal), narrowed(stop.point), stop.id.disk};
}

double share_before(const std::optional<Stop>& stop) {
  return stop ? std::max(0.0, stop->fraction) : 1;
}

/// The shape at the origin, with a size that no position has rounded.
Convex form_of(Shape shape) {
  place(shape, {});
  return hull_of(shape);
}

/// One call of `move_and_slide`.
class Mover {
 public:
  Mover(const Colliders& colliders, const Shape& shape, const SlideOptions& options,
        ColliderId self, const DiskSearch* disks)
      : shape_(shape),
        form_(form_of(shape)),
        position_(widened(position_of(shape))),
        up_(options.up == Vec2{} ? Vec2d{} : unit(widened(options.up))),
        options_(options),
        skin_(skin_of(body().bounds())),
        surroundings_(colliders, options, self, disks, skin_) {}

  SlideResult move(Vec2d motion) && {
    const Vec2d start = position_;
    const bool is_rising = dot(motion, up_) > 0;
    position_ = position_ + surroundings_.way_out(body(), any_up());
    if (step() > 0 && !is_rising)
      advance(up_ * surroundings_.rise_onto_one_way(body(), up_, step()));
    result_.pushed = narrowed(position_ - start);

    const bool keeps_to_ground = !is_rising && options_.snap_distance + options_.step_height > 0 &&
                                 ground_within(feeler * skin_);
    slide(motion, keeps_to_ground);
    if (const auto ground =
            keeps_to_ground ? ground_within(options_.snap_distance) : std::nullopt) {
      position_ =
          position_ - up_ * (double{options_.snap_distance} * std::max(0.0, ground->fraction));
    }
    feel();
    round_position();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Convex body() const { return form_.moved(position_); }
  [[nodiscard]] Vec2d any_up() const { return up_ == Vec2d{} ? Vec2d{0, 1} : up_; }

  [[nodiscard]] double step() const { return up_ == Vec2d{} ? 0 : double{options_.step_height}; }

  /// As ground or as a ceiling.
  [[nodiscard]] bool is_gentle(Vec2d normal) const {
    // A circle feels a joint that rounding has left a little proud as a slope.
    const double slope = options_.max_slope;
    const double rounding = 0.01 + (form_.radius > 0 ? std::sqrt(skin_ / form_.radius) : 0);
    const double rise = std::abs(dot(normal, up_));
    return rise > 0 && std::abs(dot(normal, turned(up_))) <= (slope + rounding) * rise;
  }

  /// For a circle, so is a corner that is no higher than a step.
  [[nodiscard]] bool is_ground(const Stop& stop) const {
    constexpr double steepest_corner = 0.1;
    const double rise = dot(stop.normal, up_);
    const bool is_step = stop.is_corner && form_.radius > 0 && rise > steepest_corner &&
                         form_.radius * (1 - rise) <= step();
    return is_step || (rise > 0 && is_gentle(stop.normal));
  }

  [[nodiscard]] std::optional<Stop> ground_within(double distance) const {
    if (distance == 0) return std::nullopt;
    const std::optional<Stop> stop = surroundings_.first_stop(body(), up_ * -distance);
    return stop && is_ground(*stop) ? stop : std::nullopt;
  }

  /// Moves as far as it can in a straight line.
  std::optional<Stop> advance(Vec2d motion) {
    if (motion == Vec2d{}) return std::nullopt;
    const std::optional<Stop> stop = surroundings_.first_stop(body(), motion);
    position_ = position_ + motion * share_before(stop);
    return stop;
  }

  /// What becomes of a wish to move, on a surface.
  [[nodiscard]] Vec2d along(const Stop& stop, Vec2d wish) const {
    const Vec2d tangent = turned(stop.normal);
    if (is_ground(stop)) return tangent * (dot(wish, turned(up_)) / dot(stop.normal, up_));
    const Vec2d slid = tangent * dot(wish, tangent);
    const double most_rise = std::max(0.0, dot(wish, up_));
    const double rise = dot(slid, up_);
    return rise > most_rise ? slid * (most_rise / rise) : slid;
  }

  /// The share of a motion along a surface that takes it to that surface's end.
  [[nodiscard]] double share_on(const Stop& stop, Vec2d motion) const {
    const double run = dot(motion, turned(stop.normal)) > 0 ? stop.ahead : stop.behind;
    const double shortest = std::max(
        feeler * skin_, rounding_leg * form_.radius * std::max(dot(stop.normal, up_), 0.25));
    return std::min(1.0, std::max(run, shortest) / length(motion));
  }

  /// Takes a rectangle up, a little on and down again, if that ends on ground. Returns the share of
  /// the wish that this used, or 0.
  double climb(Vec2d wish) {
    const Vec2d start = position_;
    const Vec2d sideways = turned(up_) * dot(wish, turned(up_));
    if (sideways == Vec2d{}) return 0;
    const double share = std::min(1.0, 2 * feeler * skin_ / length(sideways));
    advance(up_ * (step() + skin_));
    if (!advance(sideways * share)) {
      const std::optional<Stop> landing = advance(up_ * -dot(position_ - start, up_));
      if (landing && is_ground(*landing)) return share;
    }
    position_ = start;
    return 0;
  }

  void record(const Stop& stop) {
    constexpr double alike = 0.9;
    std::vector<SlideContact>& hits = result_.hits;
    if (hits.empty() || Blocker{hits.back().id, hits.back().particle} != stop.id ||
        dot(widened(hits.back().normal), stop.normal) < alike) {
      hits.push_back(contact_of(stop));
    }
  }

  /// Follows the wish to a surface, that surface to its end or to the next, and then the wish
  /// again.
  void slide(Vec2d wish, bool is_grounded) {
    std::optional<Stop> on;
    Vec2d earlier = position_;
    for (int turn = 1; turn <= most_turns; ++turn) {
      if (turn % most_idle_turns == 0 && length(position_ - std::exchange(earlier, position_)) <
                                             feeler * skin_ + rounding_leg * form_.radius) {
        return;
      }
      const Vec2d motion = on ? along(*on, wish) : wish;
      if (motion == Vec2d{}) return;
      const double share = on ? share_on(*on, motion) : 1;
      const std::optional<Stop> stop = advance(motion * share);
      wish = wish * (1 - share * share_before(stop));

      const std::optional<Stop> last = std::exchange(on, stop);
      if (!stop) continue;
      is_grounded |= is_ground(*stop);
      const bool may_climb = is_grounded && step() > 0 && form_.radius == 0 &&
                             !is_gentle(stop->normal) && dot(wish, up_) <= 0;
      if (const double climbed = may_climb ? climb(wish) : 0; climbed > 0) {
        wish = wish * (1 - climbed);
        on.reset();
        continue;
      }
      record(*stop);
      // Between two surfaces that each turn it toward the other, it is in a corner.
      const Vec2d next = along(*stop, wish);
      if (last && dot(next, last->normal) < -0x1p-30 * length(next) && is_touching(*last)) return;
    }
  }

  [[nodiscard]] bool is_touching(const Stop& stop) const {
    return surroundings_.first_stop(body(), stop.normal * (-feeler * skin_)).has_value();
  }

  /// Finds what it touches, and gets out of that by whatever it has sunk in.
  void feel() {
    const Vec2d up = any_up();
    for (const Vec2d direction : {-up, up, turned(up), -turned(up)}) {
      const Vec2d motion = direction * (feeler * skin_);
      const std::optional<Stop> stop = surroundings_.first_stop(body(), motion);
      if (!stop) continue;
      const bool is_flat = is_ground(*stop) || is_gentle(stop->normal);
      auto& flat = dot(stop->normal, up) > 0 ? result_.ground : result_.ceiling;
      auto& contact = is_flat ? flat : result_.wall;
      if (!contact) contact = contact_of(*stop);
      if (stop->fraction < 0) {
        // Straight out of the ground, or it would creep down a slope.
        position_ = position_ + (is_flat && dot(direction, turned(up)) == 0
                                     ? motion * stop->fraction
                                     : stop->normal * (dot(motion, stop->normal) * stop->fraction));
      }
      touched_[touched_count_++] = *stop;
    }

    if (result_.wall && !result_.ground && is_wedged()) {
      result_.ground = {result_.wall->id, narrowed(up_), result_.wall->point,
                        result_.wall->particle};
    }
  }

  /// Whether it touches two surfaces that together hold it up.
  [[nodiscard]] bool is_wedged() const {
    const auto touched = std::span(touched_).first(touched_count_);
    return std::ranges::any_of(touched, [&](const Stop& a) {
      return std::ranges::any_of(touched, [&](const Stop& b) {
        const double side_a = dot(a.normal, turned(up_));
        const double side_b = dot(b.normal, turned(up_));
        return side_a > 0 && side_b < 0 &&
               dot(a.normal * -side_b + b.normal * side_a, up_) > 0x1p-10;
      });
    });
  }

  /// To the nearest float32 that is not inside what it touches.
  void round_position() {
    const auto cleaned = [&](double value) {
      return touched_count_ > 0 && std::abs(value) < skin_ * 0x1p-20 ? 0 : value;
    };
    Vec2& position = result_.position;
    position = narrowed({cleaned(position_.x), cleaned(position_.y)});
    place(shape_, position);
    check(shape_);
    for (const Stop& stop : std::span(touched_).first(touched_count_)) {
      const bool is_x = !is_ground(stop) ? std::abs(stop.normal.x) > std::abs(stop.normal.y)
                                         : std::abs(up_.x) > std::abs(up_.y);
      float& coordinate = is_x ? position.x : position.y;
      const auto outward =
          static_cast<float>(std::copysign(1.0, is_x ? stop.normal.x : stop.normal.y));
      const Box bounds = body().bounds();
      const double farthest =
          is_x ? std::max(-bounds.low.x, bounds.high.x) : std::max(-bounds.low.y, bounds.high.y);
      for (int tries = 0; tries < 2 && surroundings_.is_inside(hull_of(shape_), stop.id); ++tries) {
        coordinate = coordinate + outward * static_cast<float>(farthest * 0x1.01p-24);
        place(shape_, position);
      }
    }
  }

  Shape shape_;
  Convex form_;
  Vec2d position_;
  /// Of length 1, or 0.
  Vec2d up_;
  const SlideOptions& options_;
  double skin_;
  Surroundings surroundings_;
  std::array<Stop, 4> touched_{};
  std::size_t touched_count_ = 0;
  SlideResult result_;
};

}  // namespace

SlideResult slide(const Colliders& colliders, const Shape& shape, Vec2 motion,
                  const SlideOptions& options, ColliderId self, const DiskSearch* disks) {
  return Mover(colliders, shape, options, self, disks).move(widened(motion));
}

}  // namespace carom::detail::space
