// Two cores are tested by their shadows on a few axes. A circle goes by the other's nearest point,
// and a capsule by the circles at the corners of both.

#include "geometry/convex.hpp"

#include <limits>

#include "geometry/arc.hpp"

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
    if (one.kind == Kind::polygon) {
      std::pair<double, double> ends{infinity, -infinity};
      for (std::uint32_t at = 0; at < one.corner_count(); ++at) {
        const double along = dot(one.corner(at) - origin, axis);
        ends = {std::min(ends.first, along), std::max(ends.second, along)};
      }
      return ends;
    }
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

/// Whether `visit(slab)` holds for each. The cores meet just where all of them do: the normals of
/// slanting sides, and x and y.
bool all_slabs(const Convex& a, const Convex& b, const auto& visit) {
  for (const Convex* const one : {&b, &a}) {
    const std::uint32_t sides = one->kind == Kind::polygon
                                    ? one->corner_count()
                                    : std::uint32_t{one->kind == Kind::segment};
    for (std::uint32_t at = 0; at < sides; ++at) {
      const Vec2d along = one->corner((at + 1) % one->corner_count()) - one->corner(at);
      if (along.x != 0 && along.y != 0 && !visit(slab_of(a, b, turned(along), one->corner(at))))
        return false;
    }
  }
  const Box of_a = a.bounds();
  const Box of_b = b.bounds();
  const Vec2d low = of_b.low - of_a.high;
  const Vec2d high = of_b.high - of_a.low;
  return visit(Slab{{1, 0}, low.x, high.x}) && visit(Slab{{0, 1}, low.y, high.y});
}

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
  if (one.kind == Kind::polygon) {
    const Vec2d along = unit(direction);
    const double least =
        one.front(along) - 0x1p-40 * (length(one.from) + length(one.bounds().size()));
    Box found{{infinity, infinity}, {-infinity, -infinity}};
    for (std::uint32_t at = 0; at < one.corner_count(); ++at) {
      const Vec2d corner = one.corner(at);
      if (dot(corner, along) >= least)
        found = {lower(found.low, corner), higher(found.high, corner)};
    }
    return found;
  }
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
  all_slabs(a, b, [&](const Slab& slab) {
    const double shorter = std::min(slab.high, -slab.low) / length(slab.axis);
    if (shorter < depth) {
      depth = shorter;
      way = slab.high <= -slab.low ? slab.axis : -slab.axis;
    }
    return true;
  });
  const Vec2d normal = unit(way);
  return {normal, depth, meeting_point(a, normal * depth, b, way)};
}

Push contact_of_circle(const Convex& circle, const Convex& b) {
  const Vec2d nearest = nearest_on_core(b, circle.from);
  const double distance = length(circle.from - nearest);
  // On a segment, so short an offset is only rounding, and has no direction.
  const double least =
      b.kind >= Kind::segment ? 0x1p-40 * (length(b.from) + length(b.to) + length(nearest)) : 0;
  const Push out = distance > least ? Push{(circle.from - nearest) / distance, -distance, nearest}
                                    : contact_of_cores(circle.core(), b.core());
  return {out.normal, out.depth + (circle.radius + b.radius), out.point + out.normal * b.radius};
}

/// One has a radius, and neither is a circle. Cores that are apart are nearest at a corner of one.
Push contact_of_capsule(const Convex& a, const Convex& b) {
  Push out = contact_of_cores(a.core(), b.core());
  if (out.depth < 0) {
    out.depth = -infinity;
    const auto consider = [&](Vec2d on_a, Vec2d on_b) {
      const double distance = length(on_a - on_b);
      if (-distance > out.depth)
        out = {distance > 0 ? (on_a - on_b) / distance : out.normal, -distance, on_b};
    };
    for (std::uint32_t at = 0; at < a.corner_count(); ++at)
      consider(a.corner(at), nearest_on_core(b, a.corner(at)));
    for (std::uint32_t at = 0; at < b.corner_count(); ++at)
      consider(nearest_on_core(a, b.corner(at)), b.corner(at));
  }
  return {out.normal, out.depth + (a.radius + b.radius), out.point + out.normal * b.radius};
}

/// Whether the way of `a` leads through `b`, however far ahead or behind. Shapes with no area must
/// not slip between two that touch, so for them a graze counts. A corner that two shapes share
/// gives the same number for both, so rounding opens no gap there either.
bool is_in_line(const Convex& a, Vec2d motion, const Convex& b) {
  const Slab across = slab_of(a, b, turned(motion), a.from);
  const bool is_thin = !a.has_area() && dot(a.to - a.from, across.axis) == 0;
  const bool is_solid =
      !is_thin && (a.has_area() || b.has_area()) && (b.has_area() || b.kind == Kind::segment);
  return is_solid ? across.low < 0 && across.high > 0 : across.low <= 0 && across.high >= 0;
}

Impact at_once(const Convex& a, const Convex& b) {
  const Push out = contact(a, b);
  return {0, out.normal, out.point};
}

std::optional<Impact> sweep_cores(const Convex& a, Vec2d motion, const Convex& b) {
  double enter = -infinity;
  double leave = infinity;
  Vec2d way;
  const bool may_meet = all_slabs(a, b, [&](const Slab& slab) {
    const double speed = dot(motion, slab.axis);
    if (speed == 0) return meets_now(slab, a, b, Touching::ignored);
    const auto [first, last] = std::minmax({slab.low / speed, slab.high / speed});
    leave = std::min(leave, last);
    if (first > enter) {
      enter = first;
      way = speed > 0 ? -slab.axis : slab.axis;
    }
    return true;
  });
  if (!may_meet || enter > 1 || leave <= 0 || !is_in_line(a, motion, b)) return std::nullopt;
  if (enter < 0) return at_once(a, b);
  return Impact{enter, unit(way), meeting_point(a, motion * enter, b, way)};
}

/// The distance that a circle goes until it touches a core, and the normal there.
struct Approach {
  double distance = infinity;
  Vec2d normal;
};

/// The circle must not be inside it yet.
Approach approach(Vec2d centre, double radius, Vec2d direction, const Convex& core) {
  const std::uint32_t count = core.corner_count();
  for (std::uint32_t at = 0; at < count; ++at) {
    const Vec2d corner = core.corner(at);
    const Vec2d side = core.corner(at + 1 < count ? at + 1 : 0) - corner;
    if (dot(direction, turned(side)) <= 0) continue;
    const Vec2d normal = -turned(unit(side));
    const double height = dot(centre - corner, normal);
    const double distance = std::max(0.0, height - radius) / -dot(direction, normal);
    const double along = dot(centre + direction * distance - corner, side);
    if (height >= 0 && distance >= 0 && along >= 0 && along <= dot(side, side))
      return {distance, normal};
  }

  Approach first;
  for (std::uint32_t at = 0; at < count; ++at) {
    const Vec2d corner = core.corner(at);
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

std::optional<Impact> sweep_circle(const Convex& circle, Vec2d motion, const Convex& b) {
  const double radius = circle.radius + b.radius;
  const Vec2d offset = circle.from - nearest_on_core(b, circle.from);
  if (dot(offset, offset) < radius * radius) return at_once(circle, b);

  const double way = length(motion);
  const auto [distance, normal] = approach(circle.from, radius, motion / way, b);
  if (distance > way) return std::nullopt;
  return Impact{distance / way, normal,
                circle.from + motion * (distance / way) - normal * circle.radius};
}

/// Of `a`, if `b` had the same with the roles swapped.
Impact reversed(const Impact& of_b, Vec2d motion) {
  return {of_b.fraction, -of_b.normal, of_b.point + motion * of_b.fraction};
}

std::optional<Impact> sweep_capsule(const Convex& a, Vec2d motion, const Convex& b) {
  if (contact(a, b).depth > 0) return at_once(a, b);
  std::optional<Impact> first;
  const auto consider = [&](const Impact& impact) {
    if (!first || impact.fraction < first->fraction) first = impact;
  };
  for (std::uint32_t at = 0; at < a.corner_count(); ++at) {
    if (const auto impact = sweep_circle(Convex::at(a.corner(at), a.radius), motion, b))
      consider(*impact);
  }
  for (std::uint32_t at = 0; at < b.corner_count(); ++at) {
    if (const auto impact = sweep_circle(Convex::at(b.corner(at), b.radius), -motion, a))
      consider(reversed(*impact, motion));
  }
  return first;
}

bool is_disk(const Convex& one) { return one.radius > 0 && one.kind == Kind::circle; }

}  // namespace

Box Convex::bounds_of_other() const {
  if (kind == Kind::arc) return Bend(*this).bounds();
  Box box{from, from};
  for (std::uint32_t at = 0; at < corner_count(); ++at)
    box = {lower(box.low, corner(at)), higher(box.high, corner(at))};
  return box;
}

double Convex::front(Vec2d direction) const {
  if (kind == Kind::arc) return Bend(*this).front(direction);
  if (kind == Kind::box)
    return dot({direction.x > 0 ? to.x : from.x, direction.y > 0 ? to.y : from.y}, direction);
  double most = std::max(dot(from, direction), dot(to, direction));
  for (std::uint32_t at = 0; kind == Kind::polygon && at < corner_count(); ++at)
    most = std::max(most, dot(corner(at), direction));
  return most + radius;
}

Vec2d nearest_on_other(const Convex& one, Vec2d point) {
  if (one.kind == Kind::arc) return Bend(one).nearest(point);
  Vec2d nearest = point;
  double least = infinity;
  Vec2d from = one.corner(one.corner_count() - 1);
  for (std::uint32_t at = 0; at < one.corner_count(); ++at) {
    const Convex side{Kind::segment, from, one.corner(at)};
    from = side.to;
    // Only a side that faces the point can have it. If none does, the point is inside.
    if (dot(point - side.from, turned(side.to - side.from)) >= 0) continue;
    const Vec2d on_side = nearest_on_core(side, point);
    if (const double square = dot(point - on_side, point - on_side); square < least) {
      least = square;
      nearest = on_side;
    }
  }
  return nearest;
}

double farthest_from(Vec2d point, const Convex& one) {
  if (one.kind == Kind::arc) return length(Bend(one).nearest(one.from * 2 - point) - point);
  double most = 0;
  for (std::uint32_t at = 0; at < one.corner_count(); ++at)
    most = std::max(most, length(one.corner(at) - point));
  return most + one.radius;
}

bool overlaps(const Convex& a, const Convex& b, Touching touching) {
  if (is_disk(a) || is_disk(b)) {
    const Vec2d offset =
        is_disk(a) ? a.from - nearest_on_core(b, a.from) : b.from - nearest_on_core(a, b.from);
    return dot(offset, offset) <= (a.radius + b.radius) * (a.radius + b.radius);
  }
  if (a.kind == Kind::arc || b.kind == Kind::arc)
    return b.kind == Kind::arc ? overlaps_arc(a, b) : overlaps_arc(b, a);
  if (a.radius > 0 || b.radius > 0) return contact_of_capsule(a, b).depth >= 0;
  return all_slabs(a, b, [&](const Slab& slab) { return meets_now(slab, a, b, touching); });
}

Push contact(const Convex& a, const Convex& b) {
  if (b.kind == Kind::arc) return contact_with_arc(a, b);
  if (a.kind == Kind::arc) {
    const Push reverse = contact_with_arc(b, a);
    return {-reverse.normal, reverse.depth, reverse.point - reverse.normal * reverse.depth};
  }
  if (is_disk(a)) return contact_of_circle(a, b);
  if (!is_disk(b))
    return a.radius > 0 || b.radius > 0 ? contact_of_capsule(a, b) : contact_of_cores(a, b);
  const Push reverse = contact_of_circle(b, a);
  return {-reverse.normal, reverse.depth, b.from - reverse.normal * b.radius};
}

std::optional<Impact> sweep(const Convex& a, Vec2d motion, const Convex& b) {
  if (b.kind == Kind::arc) return sweep_to_arc(a, motion, b);
  if (a.kind == Kind::arc) {
    const std::optional<Impact> reverse = sweep_to_arc(b, -motion, a);
    if (!reverse) return std::nullopt;
    return reverse->fraction > 0 || !overlaps_arc(b, a) ? reversed(*reverse, motion)
                                                        : at_once(a, b);
  }
  if (motion == Vec2d{})
    return contact(a, b).depth > 0 ? std::optional(at_once(a, b)) : std::nullopt;
  if (is_disk(a)) return sweep_circle(a, motion, b);
  if (!is_disk(b))
    return a.radius > 0 || b.radius > 0 ? sweep_capsule(a, motion, b) : sweep_cores(a, motion, b);
  const std::optional<Impact> reverse = sweep_circle(b, -motion, a);
  if (!reverse) return std::nullopt;
  return Impact{reverse->fraction, -reverse->normal, b.from - reverse->normal * b.radius};
}

}  // namespace carom::detail::geometry
