#pragma once

// The tests between two convex shapes, in double. All other geometry is built on them.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include <carom/shapes.hpp>

namespace carom::detail::geometry {

inline Vec2d widened(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 narrowed(Vec2d vector) {
  // Adding 0 turns -0 into 0.
  return {static_cast<float>(vector.x) + 0.0F, static_cast<float>(vector.y) + 0.0F};
}
inline double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec2d vector) { return std::sqrt(dot(vector, vector)); }
inline Vec2d unit(Vec2d vector) { return vector / length(vector); }
/// A quarter turn, from +x toward +y.
inline Vec2d turned(Vec2d vector) { return {-vector.y, vector.x}; }
inline Vec2d lower(Vec2d a, Vec2d b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Vec2d higher(Vec2d a, Vec2d b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

struct Box {
  Vec2d low;
  Vec2d high;

  [[nodiscard]] Vec2d centre() const { return (low + high) / 2; }
  [[nodiscard]] Vec2d size() const { return high - low; }
  [[nodiscard]] Box moved(Vec2d offset) const { return {low + offset, high + offset}; }
  [[nodiscard]] Box grown(double by) const { return {low - Vec2d{by, by}, high + Vec2d{by, by}}; }
};

/// A *core*, which is a point, a box, a segment or a polygon. A circle is a point with a radius,
/// and a capsule a segment with one. An arc is not convex, but passes for one: see arc.hpp.
struct Convex {
  enum class Kind : std::uint8_t { point, circle, box, segment, polygon, arc };

  Kind kind;
  /// The low and the high corner, the two ends, the centre twice, a polygon's first corner twice,
  /// or an arc's centre and middle.
  Vec2d from;
  Vec2d to;
  double radius = 0;
  /// A polygon's, which it borrows. They count from the first.
  const Vec2* points = nullptr;
  /// Their number, which is negative if they go round backward. For an arc, the cosine of half of
  /// its angle.
  double measure = 0;

  static Convex of(const Box& box) { return {Kind::box, box.low, box.high}; }
  static Convex at(Vec2d centre, double radius = 0) {
    return {radius > 0 ? Kind::circle : Kind::point, centre, centre, radius};
  }

  [[nodiscard]] bool is_round() const { return kind <= Kind::circle; }
  /// Whether `from` and `to` say all about its core.
  [[nodiscard]] bool is_plain() const { return kind <= Kind::segment; }
  [[nodiscard]] bool has_area() const { return kind == Kind::box || kind == Kind::polygon; }

  /// The core's, from +x toward +y. Not for an arc.
  [[nodiscard]] std::uint32_t corner_count() const {
    if (kind == Kind::polygon) return static_cast<std::uint32_t>(std::abs(measure));
    if (kind == Kind::box) return 4;
    return from == to ? 1 : 2;
  }
  [[nodiscard]] Vec2d corner(std::uint32_t number) const {
    if (kind == Kind::polygon)
      return from + (widened(points[measure < 0 ? corner_count() - 1 - number : number]) -
                     widened(points[0]));
    if (kind == Kind::box)
      return {number == 1 || number == 2 ? to.x : from.x, number < 2 ? from.y : to.y};
    return number == 0 ? from : to;
  }

  /// The tests take none that is.
  [[nodiscard]] bool is_empty() const {
    return kind == Kind::box && !(from.x < to.x && from.y < to.y);
  }
  [[nodiscard]] Box bounds() const {
    return is_plain() ? Box{lower(from, to), higher(from, to)}.grown(radius) : bounds_of_other();
  }
  [[nodiscard]] Box bounds_of_other() const;
  /// How far it reaches in a direction of length 1, from the origin.
  [[nodiscard]] double front(Vec2d direction) const;
  [[nodiscard]] Convex moved(Vec2d offset) const {
    return {kind, from + offset, to + offset, radius, points, measure};
  }
  [[nodiscard]] Convex core() const {
    return {kind == Kind::circle ? Kind::point : kind, from, to, 0, points, measure};
  }
  /// On every side. Only for a box, or for what has a radius.
  [[nodiscard]] Convex shrunk(double by) const {
    if (kind == Kind::box) return of(bounds().grown(-by));
    return {kind, from, to, std::max(0.0, radius - by)};
  }
};

/// For a polygon or an arc.
Vec2d nearest_on_other(const Convex& one, Vec2d point);

inline Vec2d nearest_on_core(const Convex& one, Vec2d point) {
  if (one.kind < Convex::Kind::segment) return higher(one.from, lower(one.to, point));
  if (!one.is_plain()) return nearest_on_other(one, point);
  const Vec2d along = one.to - one.from;
  const double ahead = dot(point - one.from, along);
  if (ahead <= 0) return one.from;
  return ahead >= dot(along, along) ? one.to : one.from + along * (ahead / dot(along, along));
}

/// The distance to the part of it that is farthest away.
double farthest_from(Vec2d point, const Convex& one);

/// `Contact` and `SweepHit`, in double.
struct Push {
  Vec2d normal;
  double depth;
  Vec2d point;
};
struct Impact {
  double fraction;
  Vec2d normal;
  Vec2d point;
};

// These follow the rules of the public functions of the same names.

bool overlaps(const Convex& a, const Convex& b, Touching touching);
/// The depth is negative if they are apart.
Push contact(const Convex& a, const Convex& b);
std::optional<Impact> sweep(const Convex& a, Vec2d motion, const Convex& b);

}  // namespace carom::detail::geometry
