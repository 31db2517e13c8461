// Two cores are tested by their shadows on a few axes. Once there is a radius, one of the two is a
// circle, and the test goes by the other's nearest point.

#include "geometry/convex.hpp"

#include <array>
#include <limits>
#include <span>

namespace carom::detail::geometry {
namespace {

using Kind = Convex::Kind;

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The two cores' shadows on an axis meet while `a` has been moved along it by an amount from `low`
/// to `high`. The axis is not normalised, which would round it.
struct Slab {
  Vec2d axis;
  double low;
  double high;
};

Slab slab_of(const Convex& a, const Convex& b, Vec2d axis, Vec2d origin) {
  const auto shadow = [&](const Convex& one) {
    const Vec2d from = one.from - origin;
    const Vec2d to = one.to - origin;
    if (one.kind != Kind::box)
      return std::pair<double, double>(std::minmax({dot(from, axis), dot(to, axis)}));
    const auto [low_x, high_x] = std::minmax({from.x * axis.x, to.x * axis.x});
    const auto [low_y, high_y] = std::minmax({from.y * axis.y, to.y * axis.y});
    return std::pair(low_x + low_y, high_x + high_y);
  };
  const auto [low_a, high_a] = shadow(a);
  const auto [low_b, high_b] = shadow(b);
  return {axis, low_b - high_a, high_b - low_a};
}

/// The cores meet just where all of these do: the normals of slanting segments, and x and y.
class Slabs {
 public:
  Slabs(const Convex& a, const Convex& b) {
    for (const Convex* const one : {&b, &a}) {
      const Vec2d along = one->to - one->from;
      if (one->kind == Kind::segment && along.x != 0 && along.y != 0) {
        slabs_[count_++] = slab_of(a, b, turned(along), one->from);
      }
    }
    const Vec2d low = lower(b.from, b.to) - higher(a.from, a.to);
    const Vec2d high = higher(b.from, b.to) - lower(a.from, a.to);
    slabs_[count_++] = {{1, 0}, low.x, high.x};
    slabs_[count_++] = {{0, 1}, low.y, high.y};
  }

  [[nodiscard]] const Slab* begin() const { return slabs_.data(); }
  [[nodiscard]] const Slab* end() const { return slabs_.data() + count_; }

 private:
  std::array<Slab, 4> slabs_;
  std::size_t count_ = 0;
};

/// A box lacks its high edges, as far as points and other boxes go.
bool meets_now(const Slab& slab, const Convex& a, const Convex& b, Touching touching) {
  const auto is_open = [&](const Convex& one, const Convex& other) {
    return touching == Touching::ignored && one.kind == Kind::box &&
           (other.kind == Kind::box || other.kind == Kind::point);
  };
  return (is_open(a, b) ? slab.low < 0 : slab.low <= 0) &&
         (is_open(b, a) ? slab.high > 0 : slab.high >= 0);
}

/// The bounds of the corner, end or side that lies farthest in that direction.
Box face(const Convex& one, Vec2d direction) {
  if (one.kind != Kind::box) {
    const double rise = dot(one.to - one.from, direction);
    if (rise == 0) return one.bounds();
    return rise > 0 ? Box{one.to, one.to} : Box{one.from, one.from};
  }
  return {{direction.x > 0 ? one.to.x : one.from.x, direction.y > 0 ? one.to.y : one.from.y},
          {direction.x < 0 ? one.from.x : one.to.x, direction.y < 0 ? one.from.y : one.to.y}};
}

/// The middle of what two cores share, if they just touch across that normal once `a` has moved.
Vec2d meeting_point(const Convex& a, Vec2d offset, const Convex& b, Vec2d normal) {
  const Box of_a = face(a, -normal).moved(offset);
  const Box of_b = face(b, normal);
  return Box{higher(of_a.low, of_b.low), lower(of_a.high, of_b.high)}.centre();
}

Push contact_of_cores(const Convex& a, const Convex& b) {
  Vec2d way;
  double depth = infinity;
  for (const Slab& slab : Slabs(a, b)) {
    const double shorter = std::min(slab.high, -slab.low) / length(slab.axis);
    if (shorter >= depth) continue;
    depth = shorter;
    way = slab.high <= -slab.low ? slab.axis : -slab.axis;
  }
  const Vec2d normal = unit(way);
  return {normal, depth, meeting_point(a, normal * depth, b, way)};
}

Push contact_of_circle(const Convex& circle, const Convex& b) {
  const Vec2d nearest = nearest_on_core(b, circle.from);
  const double distance = length(circle.from - nearest);
  // On a segment, so short an offset is only rounding, and has no direction.
  const double least = b.kind == Kind::segment ? 0x1p-40 * (length(b.from) + length(b.to)) : 0;
  const Push out = distance > least ? Push{(circle.from - nearest) / distance, -distance, nearest}
                                    : contact_of_cores({Kind::point, circle.from, circle.to},
                                                       {b.kind, b.from, b.to});
  return {out.normal, out.depth + (circle.radius + b.radius), out.point + out.normal * b.radius};
}

/// Whether the way of `a` leads through `b`, however far ahead or behind. Shapes with no area must
/// not slip between two that touch, so for them a graze counts. A corner that two shapes share
/// gives the same number for both, so rounding opens no gap there either.
bool is_in_line(const Convex& a, Vec2d motion, const Convex& b) {
  const Slab across = slab_of(a, b, turned(motion), a.from);
  const bool is_thin = a.kind != Kind::box && dot(a.to - a.from, across.axis) == 0;
  const bool is_solid = !is_thin && (a.kind == Kind::box || b.kind == Kind::box) &&
                        (b.kind == Kind::box || b.kind == Kind::segment);
  return is_solid ? across.low < 0 && across.high > 0 : across.low <= 0 && across.high >= 0;
}

Strike at_once(const Convex& a, const Convex& b) {
  const Push out = contact(a, b);
  return {0, out.normal, out.point};
}

std::optional<Strike> sweep_cores(const Convex& a, Vec2d motion, const Convex& b) {
  double enter = -infinity;
  double leave = infinity;
  Vec2d way;
  for (const Slab& slab : Slabs(a, b)) {
    const double speed = dot(motion, slab.axis);
    if (speed == 0) {
      if (!meets_now(slab, a, b, Touching::ignored)) return std::nullopt;
      continue;
    }
    const auto [first, last] = std::minmax({slab.low / speed, slab.high / speed});
    leave = std::min(leave, last);
    if (first <= enter) continue;
    enter = first;
    way = speed > 0 ? -slab.axis : slab.axis;
  }
  if (enter > 1 || leave <= 0 || !is_in_line(a, motion, b)) return std::nullopt;
  if (enter < 0) return at_once(a, b);
  return Strike{enter, unit(way), meeting_point(a, motion * enter, b, way)};
}

/// The distance that a circle goes until it touches a core, and the normal there.
struct Approach {
  double distance = infinity;
  Vec2d normal;
};

/// `corners` go around the core from +x toward +y. The circle must not be inside it yet.
Approach approach(Vec2d centre, double radius, Vec2d direction, std::span<const Vec2d> corners) {
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vec2d side = corners[(at + 1) % corners.size()] - corners[at];
    if (dot(direction, turned(side)) <= 0) continue;
    const Vec2d normal = -turned(unit(side));
    const double height = dot(centre - corners[at], normal);
    const double distance = std::max(0.0, height - radius) / -dot(direction, normal);
    const double along = dot(centre + direction * distance - corners[at], side);
    if (height >= 0 && distance >= 0 && along >= 0 && along <= dot(side, side))
      return {distance, normal};
  }

  Approach first;
  for (const Vec2d corner : corners) {
    const double ahead = dot(corner - centre, direction);
    const double aside = dot(corner - centre, turned(direction));
    if (ahead <= 0 || std::abs(aside) >= radius) continue;
    const double early = std::sqrt((radius - aside) * (radius + aside));
    if (const double distance = std::max(0.0, ahead - early); distance < first.distance) {
      first = {distance, (direction * early + turned(direction) * aside) / -radius};
    }
  }
  return first;
}

std::optional<Strike> sweep_circle(const Convex& circle, Vec2d motion, const Convex& b) {
  const double radius = circle.radius + b.radius;
  const Vec2d offset = circle.from - nearest_on_core(b, circle.from);
  if (dot(offset, offset) < radius * radius) return at_once(circle, b);

  const std::array box{b.from, Vec2d{b.to.x, b.from.y}, b.to, Vec2d{b.from.x, b.to.y}};
  const std::array ends{b.from, b.to};
  const double way = length(motion);
  const auto [distance, normal] =
      approach(circle.from, radius, motion / way,
               b.kind == Kind::box ? std::span<const Vec2d>(box)
                                   : std::span(ends).first(b.from == b.to ? 1 : 2));
  if (distance > way) return std::nullopt;
  return Strike{distance / way, normal,
                circle.from + motion * (distance / way) - normal * circle.radius};
}

}  // namespace

bool overlaps(const Convex& a, const Convex& b, Touching touching) {
  if (a.radius > 0 || b.radius > 0) {
    const Vec2d offset =
        a.radius > 0 ? a.from - nearest_on_core(b, a.from) : b.from - nearest_on_core(a, b.from);
    return dot(offset, offset) <= (a.radius + b.radius) * (a.radius + b.radius);
  }
  return std::ranges::all_of(Slabs(a, b),
                             [&](const Slab& slab) { return meets_now(slab, a, b, touching); });
}

Push contact(const Convex& a, const Convex& b) {
  if (a.radius > 0) return contact_of_circle(a, b);
  if (b.radius == 0) return contact_of_cores(a, b);
  const Push reverse = contact_of_circle(b, a);
  return {-reverse.normal, reverse.depth, b.from - reverse.normal * b.radius};
}

std::optional<Strike> sweep(const Convex& a, Vec2d motion, const Convex& b) {
  if (motion == Vec2d{})
    return contact(a, b).depth > 0 ? std::optional(at_once(a, b)) : std::nullopt;
  if (a.radius > 0) return sweep_circle(a, motion, b);
  if (b.radius == 0) return sweep_cores(a, motion, b);
  const std::optional<Strike> reverse = sweep_circle(b, -motion, a);
  if (!reverse) return std::nullopt;
  return Strike{reverse->fraction, -reverse->normal, b.from - reverse->normal * b.radius};
}

}  // namespace carom::detail::geometry
