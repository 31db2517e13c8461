#include "obstacles/solid.hpp"

#include "motion/physics.hpp"
#include "response/plane.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A graze takes about 12 steps, and any other hit about 4.
constexpr int most_steps = 48;

/// In radii: a gap that counts as closed.
constexpr double closed = 0x1p-24;

double size_of(Vec2d vector) { return std::abs(vector.x) + std::abs(vector.y); }

/// How far the hull reaches in that direction, from the origin.
double front_of(const Convex& hull, Vec2d normal) {
  if (hull.kind != Convex::Kind::box) {
    return std::max(dot(hull.from, normal), dot(hull.to, normal)) + hull.radius;
  }
  return dot({normal.x > 0 ? hull.to.x : hull.from.x, normal.y > 0 ? hull.to.y : hull.from.y},
             normal);
}

/// A time before which the disk cannot run into the obstacle, or nothing if it does not at all. On
/// a straight way to a circle, that is the very time.
std::optional<double> no_sooner_than(const Course& course, const Near& near) {
  const Convex& hull = near.solid->hull;
  if (hull.kind != Convex::Kind::circle || course.gravity != Vec2d{}) return course.since;
  const Vec2d offset = course.centre - near.offset(course.since) - hull.from;
  const Vec2d velocity = course.velocity - near.solid->velocity;
  const double reach = course.radius + hull.radius;
  const double approach = -dot(offset, velocity);
  const double miss = dot(offset, turned(velocity));
  const double discriminant = dot(velocity, velocity) * reach * reach - miss * miss;
  const double gap = std::max(0.0, dot(offset, offset) - reach * reach);
  const double time = course.since + gap / (approach + std::sqrt(std::abs(discriminant)));
  return std::min(approach, discriminant) > 0 && time <= course.until ? std::optional(time)
                                                                      : std::nullopt;
}

void look_past_seam(const Course& course, std::span<const Near> others, Bump& bump) {
  const Vec2d centre = course.centre_at(bump.time);
  const Near hidden = bump.near;
  for (const Near& front : others) {
    if (front.index == hidden.index && front.shift == hidden.shift) continue;
    const Clearance clearance = front.clearance(centre, bump.time);
    if (clearance.distance < bump.clearance.distance &&
        hides(front, clearance, hidden, centre, course.radius, bump.time)) {
      bump = {bump.time, clearance, front};
    }
  }
}

// The disk cannot touch the obstacle before it reaches the plane of its clearance, and that time is
// the root of a quadratic. So it goes from plane to plane: a flat side takes one step.
std::optional<Bump> follow_planes(const Course& course, const Near& near,
                                  std::span<const Near> others) {
  const Solid& solid = *near.solid;
  const double rounding =
      double{speed_rounding} * (size_of(course.velocity) + size_of(solid.velocity) +
                                size_of(course.gravity) * course.shortest_hop / shortest_free_hop);
  const std::optional<double> soonest = no_sooner_than(course, near);
  if (!soonest) return std::nullopt;
  double time = *soonest;
  for (int step = time > course.since ? 1 : 0;; ++step) {
    Bump bump{time, near.clearance(course.centre_at(time), time), near};
    const double own_gap = bump.clearance.distance - course.radius;
    if (step == 0 && ((solid.moves() && bump.clearance.distance <= 0) ||
                      (solid.is_one_way() && own_gap < -deep * course.radius))) {
      return std::nullopt;
    }
    const bool touches = own_gap <= closed * course.radius || step == most_steps;
    if (touches) look_past_seam(course, others, bump);

    const auto [normal, distance] = bump.clearance;
    double speed = dot(course.velocity_at(time) - bump.near.solid->velocity, normal);
    if (speed < 0 && speed >= -rounding) speed = 0;
    if (step > 0 && touches && speed < 0) {
      const Solid& met = *bump.near.solid;
      const bool is_stopped = met.stops(normal, course.velocity_at(time) - met.velocity) &&
                              !passes_through(bump.near, bump.clearance, others,
                                              course.centre_at(time), course.radius, time);
      return is_stopped ? std::optional(bump) : std::nullopt;
    }
    time += time_to_close(distance - course.radius, speed, dot(course.gravity, normal),
                          course.shortest_hop);
    if (!(time <= course.until) || step == most_steps) return std::nullopt;
  }
}

}  // namespace

bool Solid::stops(Vec2d normal, Vec2d arrival) const {
  if (!is_one_way()) return true;
  const Vec2d along = hull.to - hull.from;
  const bool is_flat = hull.kind == Convex::Kind::box
                           ? normal.x == 0 || normal.y == 0
                           : std::abs(dot(normal, along)) < 0x1p-20 * size_of(along);
  return faces(normal) && (is_flat || dot(arrival, widened(one_way)) < 0);
}

bool passes_through(const Near& near, const Clearance& clearance, std::span<const Near> others,
                    Vec2d centre, double radius, double time) {
  if (!near.solid->is_one_way()) return false;
  const Vec2d point = centre - clearance.normal * clearance.distance;
  return std::ranges::any_of(others, [&](const Near& other) {
    return other.solid->is_one_way() && other.solid != near.solid &&
           other.clearance(point, time).distance <= slack_at(centre, radius) &&
           other.solid->lets_through(other.clearance(centre, time), radius);
  });
}

Clearance Near::clearance(Vec2d point, double time) const {
  const Convex& hull = solid->hull;
  const Vec2d own = point - offset(time);
  const Vec2d away = own - nearest_on_core(hull, own);
  const double distance = length(away);
  if (distance > 0x1p-40 * size_of(own)) [[likely]] {
    return {away * (1 / distance), distance - hull.radius};
  }
  const Push out = contact({Convex::Kind::point, own, own}, {hull.kind, hull.from, hull.to});
  return {out.normal, -std::max(0.0, out.depth) - hull.radius};
}

bool hides(const Near& front, const Clearance& clearance, const Near& other, Vec2d centre,
           double radius, double time) {
  const Vec2d normal = clearance.normal;
  if (clearance.distance <= 0 || front.solid->lets_through(clearance, radius) ||
      dot(other.solid->velocity - front.solid->velocity, normal) > 0) {
    return false;
  }
  const double height =
      dot(centre - other.offset(time), normal) - front_of(other.solid->hull, normal);
  return height >= clearance.distance - slack_at(centre, radius);
}

// A disk that goes up through a one-way obstacle may come down on it, from the top of its flight.
std::optional<Bump> first_bump(const Course& course, const Near& near,
                               std::span<const Near> others) {
  const std::optional<Bump> bump = follow_planes(course, near, others);
  const Vec2d side = widened(near.solid->one_way);
  if (bump || !(dot(course.gravity, side) < 0)) return bump;
  const double top =
      course.since - dot(course.velocity - near.solid->velocity, side) / dot(course.gravity, side);
  if (!(top > course.since && top < course.until)) return std::nullopt;
  return follow_planes({course.centre_at(top), course.velocity_at(top), course.gravity,
                        course.radius, top, course.until, course.shortest_hop},
                       near, others);
}

bool comes_within(const Course& resting, const Near& near) {
  if (near.clearance(resting.centre, resting.since).distance <= resting.radius) return true;
  const Vec2d centre = resting.centre - near.offset(resting.since);
  return near.solid->moves() &&
         sweep({Convex::Kind::circle, centre, centre, resting.radius},
               near.solid->velocity * (resting.since - resting.until), near.solid->hull);
}

}  // namespace carom::detail
