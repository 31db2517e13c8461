#include <array>

#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"
#include "space/queries.hpp"
#include "space/surroundings.hpp"

namespace carom::detail::space {
namespace {

/// What is left of the motion after this many is dropped.
constexpr std::size_t most_hits = 64;

/// In skins: how far it feels for what it touches.
constexpr double feeler = 4;

/// Some float32 steps at the mover's place, but always small for its size.
double skin_of(const Box& bounds) {
  const Vec2d farthest = higher(-bounds.low, bounds.high);
  const double thickness = std::min(bounds.size().x, bounds.size().y);
  return std::clamp(std::max(farthest.x, farthest.y) * 0x1p-20, thickness * 0x1p-14, thickness / 8);
}

SlideContact contact_of(const Stop& stop) {
  return {stop.id, narrowed(stop.normal), narrowed(stop.point)};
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
        ColliderId self)
      : shape_(shape),
        form_(form_of(shape)),
        position_(widened(position_of(shape))),
        up_(options.up == Vec2{} ? Vec2d{} : unit(widened(options.up))),
        options_(options),
        skin_(skin_of(body().bounds())),
        surroundings_(colliders, options, self, skin_) {}

  SlideResult move(Vec2d motion) && {
    const Vec2d way_out = surroundings_.way_out(body(), any_up());
    position_ = position_ + way_out;
    result_.was_inside = way_out != Vec2d{};

    const bool may_snap =
        options_.snap > 0 && dot(motion, up_) <= 0 && ground_within(feeler * skin_);
    slide(motion);
    if (const auto ground = may_snap ? ground_within(options_.snap) : std::nullopt) {
      position_ = position_ - up_ * (double{options_.snap} * ground->fraction);
    }
    feel();
    round_position();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Convex body() const { return form_.moved(position_); }
  [[nodiscard]] Vec2d any_up() const { return up_ == Vec2d{} ? Vec2d{0, 1} : up_; }

  [[nodiscard]] bool is_ground(Vec2d normal) const {
    constexpr double rounding = 1e-3;
    const double rise = dot(normal, up_);
    return rise > 0 &&
           std::abs(dot(normal, turned(up_))) <= (double{options_.max_slope} + rounding) * rise;
  }

  [[nodiscard]] std::optional<Stop> ground_within(double distance) const {
    const std::optional<Stop> stop = surroundings_.first_stop(body(), up_ * -distance);
    return stop && is_ground(stop->normal) ? stop : std::nullopt;
  }

  /// What becomes of a wish to move, on a surface.
  [[nodiscard]] Vec2d along(Vec2d normal, Vec2d wish) const {
    const Vec2d tangent = turned(normal);
    if (is_ground(normal)) return tangent * (dot(wish, turned(up_)) / dot(normal, up_));
    const Vec2d slid = tangent * dot(wish, tangent);
    const double most_rise = std::max(0.0, dot(wish, up_));
    const double rise = dot(slid, up_);
    return rise > most_rise ? slid * (most_rise / rise) : slid;
  }

  void slide(Vec2d wish) {
    Vec2d motion = wish;
    std::optional<Vec2d> last_normal;
    while (motion != Vec2d{} && result_.hits.size() < most_hits) {
      const std::optional<Stop> stop = surroundings_.first_stop(body(), motion);
      const double done = stop ? std::max(0.0, stop->fraction) : 1;
      position_ = position_ + motion * done;
      if (!stop) return;

      result_.hits.push_back(contact_of(*stop));
      wish = wish * (1 - done);
      motion = along(stop->normal, wish);
      // Between two surfaces that each turn it toward the other, it is in a corner.
      if (last_normal && dot(motion, *last_normal) < -0x1p-30 * length(motion)) return;
      last_normal = stop->normal;
    }
  }

  /// Finds what it touches, and gets out of that by whatever it has sunk in.
  void feel() {
    const Vec2d up = any_up();
    for (const Vec2d direction : {-up, up, turned(up), -turned(up)}) {
      const Vec2d motion = direction * (feeler * skin_);
      const std::optional<Stop> stop = surroundings_.first_stop(body(), motion);
      if (!stop) continue;
      const bool is_flat = is_ground(stop->normal) || is_ground(-stop->normal);
      auto& contact = !is_flat                    ? result_.wall
                      : dot(stop->normal, up) > 0 ? result_.ground
                                                  : result_.ceiling;
      if (!contact) contact = contact_of(*stop);
      if (stop->fraction < 0) {
        // Straight out of the ground, or it would creep down a slope.
        position_ = position_ + (is_flat && dot(direction, turned(up)) == 0
                                     ? motion * stop->fraction
                                     : stop->normal * (dot(motion, stop->normal) * stop->fraction));
      }
      touched_[touched_count_++] = *stop;
    }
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
      const bool is_x = !is_ground(stop.normal) ? std::abs(stop.normal.x) > std::abs(stop.normal.y)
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
                  const SlideOptions& options, ColliderId self) {
  return Mover(colliders, shape, options, self).move(widened(motion));
}

}  // namespace carom::detail::space
