#include "geometry/arc.hpp"

#include "geometry/angles.hpp"

namespace carom::detail::geometry {
namespace {

/// The fractions of the motion at which a point enters and leaves a circle about the origin.
std::optional<std::array<double, 2>> crossings(Vec2d point, Vec2d motion, double radius) {
  const double square = dot(motion, motion);
  const double miss = dot(point, turned(motion));
  const double discriminant = square * radius * radius - miss * miss;
  if (radius <= 0 || discriminant <= 0) return std::nullopt;
  const double root = std::sqrt(discriminant);
  return std::array{(-dot(point, motion) - root) / square, (-dot(point, motion) + root) / square};
}

/// A distance that is no more than rounding.
double slack_of(const Bend& bend) { return 0x1p-40 * (length(bend.centre) + bend.radius); }

bool side_touches(Vec2d from, Vec2d to, double radius, const Bend& bend) {
  if (length(from - bend.nearest(from)) <= radius) return true;
  if (from == to) return false;
  const Vec2d foot = nearest_on_core({Convex::Kind::segment, from, to}, bend.centre);
  if (length(foot - bend.nearest(foot)) <= radius) return true;
  const auto both = crossings(from - bend.centre, to - from, bend.radius);
  return both && std::ranges::any_of(*both, [&](double share) {
           return share >= 0 && share <= 1 && bend.spans(from + (to - from) * share - bend.centre);
         });
}

bool bends_cross(const Bend& a, const Bend& b) {
  const Vec2d apart = b.centre - a.centre;
  const double square = dot(apart, apart);
  if (square == 0) return a.radius == b.radius && (a.spans(b.middle) || b.spans(a.middle));
  const double along = (square + a.radius * a.radius - b.radius * b.radius) / (2 * square);
  const double aside = a.radius * a.radius / square - along * along;
  return aside >= 0 && std::ranges::any_of(std::array{-1.0, 1.0}, [&](double side) {
           const Vec2d point = apart * along + turned(apart) * (side * std::sqrt(aside));
           return a.spans(point) && b.spans(point - apart);
         });
}

void for_each_touch_at_ends(const Convex& other, Vec2d motion, const Bend& bend,
                            const auto& visit) {
  for (const Vec2d end : bend.ends()) {
    if (other.kind != Convex::Kind::arc) {
      if (const auto impact = sweep(other, motion, Convex::at(end))) visit(*impact);
    } else if (const auto back = sweep(Convex::at(end), -motion, other)) {
      visit(Impact{back->fraction, -back->normal, end});
    }
  }
}

/// Calls `visit(impact)` for each time from which the two would touch, in any order.
void for_each_touch(const Convex& other, Vec2d motion, const Convex& arc, const auto& visit) {
  const Bend bend(arc);
  // A point of `other` gets that far from the centre, where `side` is 1 from outside and -1 from
  // inside.
  const auto reach = [&](Vec2d point, double distance, double side, const auto& accept) {
    const auto both = crossings(point - bend.centre, motion, distance);
    if (!both) return;
    const double fraction = (*both)[side > 0 ? 0 : 1];
    if (fraction * length(motion) >= -slack_of(bend))
      accept(std::max(0.0, fraction), unit(point + motion * fraction - bend.centre));
  };
  const auto on_arc = [&](double fraction, Vec2d outward, Vec2d normal) {
    if (bend.spans(outward)) visit(Impact{fraction, normal, bend.centre + outward * bend.radius});
  };
  const auto corner = [&](Vec2d point, double radius) {
    for (const double side : {1.0, -1.0}) {
      reach(point, bend.radius + side * radius, side,
            [&](double fraction, Vec2d outward) { on_arc(fraction, outward, outward * side); });
    }
  };

  if (!bend.is_ring()) for_each_touch_at_ends(other, motion, bend, visit);
  if (other.kind != Convex::Kind::arc) {
    for (std::uint32_t at = 0; at < other.corner_count(); ++at)
      corner(other.corner(at), other.radius);
    const Convex circle = Convex::at(bend.centre, bend.radius);
    const auto outside = sweep(other, motion, circle);
    if (outside && (outside->fraction > 0 || (contact(other, circle).depth <= slack_of(bend) &&
                                              dot(motion, outside->normal) < 0)))
      on_arc(outside->fraction, outside->normal, outside->normal);
    return;
  }
  const Bend own(other);
  for (const Vec2d end : own.ends()) corner(end, 0);
  reach(own.centre, own.radius + bend.radius, 1, [&](double fraction, Vec2d apart) {
    if (own.spans(-apart)) on_arc(fraction, apart, apart);
  });
  reach(own.centre, std::abs(own.radius - bend.radius), -1, [&](double fraction, Vec2d apart) {
    const Vec2d outward = own.radius < bend.radius ? apart : -apart;
    if (own.spans(outward)) on_arc(fraction, outward, -apart);
  });
}

std::optional<Impact> first_touch_of(const Convex& other, Vec2d motion, const Convex& arc) {
  std::optional<Impact> first;
  for_each_touch(other, motion, arc, [&](const Impact& impact) {
    if (impact.fraction <= 1 && (!first || impact.fraction < first->fraction)) first = impact;
  });
  return first;
}

/// For two whose cores do not cross. They are nearest at a corner or an end, or on a line through
/// the arc's centre.
Push nearest_approach(const Convex& other, const Bend& bend) {
  Push best{{}, -HUGE_VAL, {}};
  const auto consider = [&](Vec2d own) {
    const Vec2d nearest = bend.nearest(own);
    const double distance = length(own - nearest);
    if (other.radius - distance <= best.depth) return;
    best = {distance > slack_of(bend) ? (own - nearest) / distance : unit(nearest - bend.centre),
            other.radius - distance, nearest};
  };
  for (const Vec2d point : {bend.centre, bend.ends()[0], bend.ends()[1]})
    consider(nearest_on_core(other, point));
  if (other.kind != Convex::Kind::arc) {
    for (std::uint32_t at = 0; at < other.corner_count(); ++at) consider(other.corner(at));
  } else {
    const Bend own(other);
    for (const Vec2d point :
         {own.ends()[0], own.ends()[1], own.nearest(own.centre * 2 - bend.centre)})
      consider(point);
  }
  return best;
}

}  // namespace

std::array<Vec2d, 2> Bend::ends() const {
  const Vec2d half{cosine, std::sqrt((1 - cosine) * (1 + cosine))};
  return {centre + unrotated(middle, half) * radius, centre + rotated(middle, half) * radius};
}

Vec2d Bend::nearest(Vec2d point) const {
  const Vec2d away = point - centre;
  if (away == Vec2d{}) return centre + middle * radius;
  if (spans(away)) return centre + unit(away) * radius;
  return ends()[dot(away, turned(middle)) > 0 ? 1 : 0];
}

double Bend::front(Vec2d direction) const {
  if (spans(direction)) return dot(centre, direction) + radius;
  const auto [first, last] = ends();
  return std::max(dot(first, direction), dot(last, direction));
}

Box Bend::bounds() const {
  return {{-front({-1, 0}), -front({0, -1})}, {front({1, 0}), front({0, 1})}};
}

double angle_of(const Arc& arc) {
  const double angle = double{arc.to} - double{arc.from};
  // A full turn may have been rounded to a little less.
  const double rounding = (std::abs(double{arc.from}) + std::abs(double{arc.to})) * 0x1p-23;
  if (std::abs(angle) >= full_turn - rounding) return full_turn;
  return angle < 0 ? angle + full_turn : angle;
}

Convex hull_of_arc(const Arc& arc) {
  const Vec2d centre = widened(arc.centre);
  const double half = angle_of(arc) / 2;
  const double cosine = direction_of(half).x;
  const bool is_ring = cosine == -1;
  const Vec2d middle = centre + direction_of(is_ring ? 0 : double{arc.from} + half) * arc.radius;
  if (middle == centre || half == 0) return Convex::at(middle);
  return {.kind = Convex::Kind::arc, .from = centre, .to = middle, .measure = cosine};
}

bool overlaps_arc(const Convex& other, const Convex& arc) {
  const Bend bend(arc);
  if (other.kind == Convex::Kind::arc) return bends_cross(Bend(other), bend);
  const std::uint32_t count = other.corner_count();
  for (std::uint32_t at = 0; at < count; ++at) {
    if (side_touches(other.corner(at), other.corner((at + 1) % count),
                     other.radius + slack_of(bend), bend))
      return true;
  }
  return std::ranges::any_of(
      bend.ends(), [&](Vec2d end) { return overlaps(other, Convex::at(end), Touching::counts); });
}

Push contact_with_arc(const Convex& other, const Convex& arc) {
  const Bend bend(arc);
  if (other.is_round() || !overlaps_arc(other, arc)) {
    const Push out = nearest_approach(other, bend);
    // A circle may be too large for the hollow that this leads into.
    const Convex freed = other.moved(out.normal * out.depth);
    if (out.depth <= 0 || nearest_approach(freed, bend).depth <= slack_of(bend)) return out;
  }

  const Box bounds = other.bounds();
  // It goes along some likely ways, to where a touch from the other side would have stopped it.
  const double beyond = 2 * (length(bounds.size()) + 2 * bend.radius);
  const double slack = beyond * 0x1p-30 + 4 * slack_of(bend);
  Push best{bend.middle, beyond, bend.centre};
  const auto try_way = [&](Vec2d way) {
    if (way == Vec2d{}) return;
    const Vec2d direction = unit(way);
    const auto consider = [&](const Impact& back) {
      const double depth = beyond * (1 - back.fraction);
      if (depth < -slack || depth >= best.depth ||
          overlaps_arc(other.moved(direction * (depth + slack)), arc))
        return;
      best = {direction, std::max(depth, 0.0), back.point};
    };
    for_each_touch(other.moved(direction * beyond), direction * -beyond, arc, consider);
  };
  for (const Vec2d way : {Vec2d{1, 0}, Vec2d{0, 1}, bounds.centre() - bend.centre}) {
    try_way(way);
    try_way(-way);
  }
  if (other.kind == Convex::Kind::arc) return best;
  try_way(contact(other, Convex::at(bend.centre, bend.radius)).normal);
  for (const Vec2d end : bend.ends()) try_way(contact(other, Convex::at(end)).normal);
  for (std::uint32_t at = 0; at < other.corner_count(); ++at)
    try_way(bend.centre - other.corner(at));
  return best;
}

std::optional<Impact> sweep_to_arc(const Convex& other, Vec2d motion, const Convex& arc) {
  if (overlaps_arc(other, arc)) {
    // One that only touches it may leave, and then meet it again elsewhere.
    const Push out = contact_with_arc(other, arc);
    if (out.depth > slack_of(Bend(arc))) return Impact{0, out.normal, out.point};
  }
  return motion == Vec2d{} ? std::nullopt : first_touch_of(other, motion, arc);
}

}  // namespace carom::detail::geometry
