#pragma once

// An arc is the one piece that is not convex. It is met at an end, from outside as its whole circle
// would be, or from inside by a corner.

#include <array>
#include <optional>

#include "geometry/convex.hpp"

namespace carom::detail::geometry {

/// A `Convex` of the kind `arc`, spelled out.
struct Bend {
  explicit Bend(const Convex& arc)
      : centre(arc.from), radius(arc.to.x - arc.from.x), cosine(arc.measure) {
    // A ring's middle lies along +x.
    if (is_ring()) return;
    radius = length(arc.to - arc.from);
    if (radius > 0) middle = (arc.to - arc.from) / radius;
  }

  /// Whether it lies in that direction from its centre.
  [[nodiscard]] bool spans(Vec2d direction) const {
    return is_ring() || dot(direction, middle) >= cosine * length(direction);
  }
  [[nodiscard]] bool is_ring() const { return cosine == -1; }
  /// In the order of their angles. A ring's are one point.
  [[nodiscard]] std::array<Vec2d, 2> ends() const;
  [[nodiscard]] Vec2d nearest(Vec2d point) const;
  /// How far it reaches in a direction of length 1, from the origin.
  [[nodiscard]] double front(Vec2d direction) const;
  [[nodiscard]] Box bounds() const;

  Vec2d centre;
  double radius;
  /// Of length 1, toward the arc's middle.
  Vec2d middle{1, 0};
  /// Of half of its angle.
  double cosine;
};

/// From `from` up to `to`: 0 to a full turn.
double angle_of(const Arc& arc);
Convex hull_of_arc(const Arc& arc);

// As for two convex shapes. `other` may be an arc too.

bool overlaps_arc(const Convex& other, const Convex& arc);
/// For a point, or a circle that fits the hollow, it is the shortest way out. Otherwise it is a
/// short one.
Push contact_with_arc(const Convex& other, const Convex& arc);
std::optional<Impact> sweep_to_arc(const Convex& other, Vec2d motion, const Convex& arc);

}  // namespace carom::detail::geometry
