#include "impacts/static_hits.hpp"

#include <algorithm>
#include <array>

#include "impacts/search_kernels.hpp"
#include "impacts/true_motion.hpp"
#include "motion/images.hpp"
#include "motion/thermal_walls.hpp"
#include "motion/walls.hpp"
#include "obstacles/nearby.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

Course course_of(Rows rows, std::uint32_t row) {
  const Part& part = rows.start->part;
  const Path path = rows.path(row);
  const Course whole = true_course(rows, row);
  return {whole.centre_at(path.since),
          whole.velocity_at(path.since),
          whole.gravity,
          whole.radius_at(path.since),
          part.in_step(path.since),
          part.in_step(part.duration),
          rows.shortest_hop(row),
          whole.growth};
}

/// `time` is in the step, and within the course.
void add_hit(const Part& part, const Path& path, double time, StaticHit hit,
             Buffer<StaticHit>& hits) {
  const float soonest = path.since + tick * part.duration;
  hit.time = std::max(soonest, std::min(static_cast<float>(time - part.in_step(0)), part.duration));
  if (hit.time <= part.duration) hits.push_back(hit);
}

/// The box within which a swept bound reaches no wall, wherever gravity and its own force take it.
Bounds clear_of_walls(const Part& part) {
  const auto along = [&](const Axis& axis) {
    const float fall = axis.gravity * part.duration * part.duration / 2;
    return axis.boundary == Boundary::walls ? Vec2{std::max(0.0F, -fall) + part.sag,
                                                   axis.extent - std::max(0.0F, fall) - part.sag}
                                            : Vec2{-HUGE_VALF, HUGE_VALF};
  };
  const Vec2 x = along(part.physics.x);
  const Vec2 y = along(part.physics.y);
  return {x.x, y.x, x.y, y.y};
}

void predict_wall(Rows rows, std::uint32_t row, Buffer<StaticHit>& hits) {
  const Part& part = rows.start->part;
  if (part.physics.locks != nullptr && rows.kind(row).pinned) return;
  const Course course = course_of(rows, row);
  double wait = HUGE_VAL;
  std::uint32_t first = 0;
  for (std::uint32_t side = 0; side < 4; ++side) {
    if (!has_wall(part.physics, side)) continue;
    const Vec2d normal = widened(normal_of_wall(side));
    const double gap = distance_to_wall(part.physics, side, course.centre) - course.radius;
    const double own = time_to_close(gap, dot(course.velocity, normal) - course.growth,
                                     dot(course.gravity, normal), course.shortest_hop);
    if (own >= wait) continue;
    wait = own;
    first = side;
  }
  if (course.since + wait > course.until) return;
  add_hit(part, rows.path(row), course.since + wait,
          {0, row, Prediction::first_wall + first, normal_of_wall(first)}, hits);
}

/// Whether the disk stays in front of the plane that is nearest now or, if it `may_leave`, only
/// moves away from it. That is hard to predict, so this does not branch on it.
bool stays_clear(const Course& course, const Solid& solid, bool may_leave) {
  if (!solid.is_plain()) [[unlikely]]
    return false;
  const Vec2d own = course.centre - solid.velocity * course.since;
  const Vec2d away = own - nearest_on_core(solid.hull, own);
  const double time = course.until - course.since;
  const double square = dot(away, away);
  // These are all times the distance.
  const double gap =
      square - (course.radius_at(course.until) + solid.hull.radius) * std::sqrt(square);
  const double way = dot(course.velocity - solid.velocity, away) * time;
  const double fall =
      (dot(course.gravity, away) - std::abs(dot(course.gravity, away))) * time * time / 4;
  const double in_front = gap + (way + fall - std::abs(way + fall)) / 2;
  return std::max(in_front, may_leave ? way + 2 * fall : 0) > square * 0x1p-20;
}

/// The first obstacle that the disk starts in by more than the slack, and is not passing through.
std::optional<Bump> find_overlap(const Course& course, std::span<const Near> all, double slack) {
  for (const Near& near : all) {
    const Convex& hull = near.solid->hull;
    const Vec2d own = course.centre - near.offset(course.since);
    const Vec2d away = own - nearest_on_core(hull, own);
    const double reach = std::max(course.radius - slack, deep_within(course.radius)) + hull.radius;
    if (near.solid->is_plain() && dot(away, away) >= reach * reach) continue;
    const Clearance clearance = near.clearance(course.centre, course.since);
    if (!near.solid->is_plain() && clearance.distance >= reach - hull.radius) continue;
    const bool is_emerging =
        near.solid->is_one_way() && dot(course.velocity - clearance.velocity, clearance.normal) > 0;
    if (!is_emerging && !near.solid->lets_through(clearance, course.radius) &&
        !passes_through(near, clearance, all, course.centre, course.radius, course.since)) {
      return Bump{course.since, clearance, near};
    }
  }
  return std::nullopt;
}

std::optional<Bump> earliest(Course course, std::span<const Near> all, const Kind& kind) {
  std::optional<Bump> first = kind.removed_on_hit ? find_overlap(course, all, 0) : std::nullopt;
  for (const Near& near : all) {
    if (near.solid->removes && !first) first = find_overlap(course, {&near, 1}, 0);
  }
  if (first) return first;
  for (const Near& near : all) {
    const auto bump = first_bump(course, near, all);
    if (!bump || (first && bump->time >= first->time)) continue;
    first = bump;
    course.until = bump->time;
  }
  return first;
}

/// Drops most of the candidates that have no hit, with no branch.
std::span<Obstacles::Candidate> sift(Rows rows, const std::uint32_t* disks,
                                     std::span<Obstacles::Candidate> candidates, bool may_leave) {
  const PartStart& start = *rows.start;
  std::array<std::uint8_t, CircleBlock::capacity> is_kept;
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    const auto [place, few] = candidates[at];
    const Course course = course_of(rows, disks[place]);
    const auto misses = [&](std::uint32_t index) {
      return stays_clear(course, (*start.obstacles)[index], may_leave);
    };
    bool is_clear = false;
    if (few.is_known()) [[likely]] {
      is_clear = misses(few.first);
      if (few.second != few.first) is_clear &= misses(few.second);
    }
    is_kept[at] = is_clear ? 0 : 1;
  }
  std::size_t kept = 0;
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    candidates[kept] = candidates[at];
    kept += is_kept[at];
  }
  return candidates.first(kept);
}

void predict_obstacles(Rows rows, std::span<const std::uint32_t> disks, const Circles& bounds,
                       Buffer<StaticHit>& hits, Buffer<std::uint32_t>* sunk) {
  const PartStart& start = *rows.start;
  const Part& part = start.part;
  // A bound leaves out gravity.
  const Vec2 half_fall = part.physics.gravity() * (part.duration * part.duration / 4);
  const float sway = std::abs(half_fall.x) + std::abs(half_fall.y) + part.sag;
  const auto circle_of = [&](std::size_t at) {
    return Ball{bounds.x[at] + half_fall.x, bounds.y[at] + half_fall.y, bounds.radius[at] + sway};
  };
  std::array<Obstacles::Candidate, CircleBlock::capacity> room;
  const std::span near = start.obstacles->list_near(
      start.simd, {0, static_cast<std::uint32_t>(disks.size())}, circle_of, room.data());
  const bool may_leave =
      sunk == nullptr && !start.kinds->may_lose_disks() && start.disks.growth_rate == nullptr;
  Nearby nearby(*start.obstacles);
  for (const auto [at, few] : sift(rows, disks.data(), near, may_leave)) {
    const std::uint32_t row = disks[at];
    if (sunk != nullptr && start.is_constrained(row)) continue;
    const Kind& kind = rows.kind(row);
    const Course course = course_of(rows, row);
    const std::span<const Near> all = nearby.find(course.bounds(), kind, few);
    if (sunk != nullptr && find_overlap(course, all, slack_at(course.centre, course.radius))) {
      sunk->push_back(row);
    }
    if (const auto bump = earliest(course, all, kind)) {
      add_hit(
          part, rows.path(row), bump->time,
          {0, row, Prediction::first_obstacle + bump->near.index, narrowed(bump->clearance.normal)},
          hits);
    }
  }
}

}  // namespace

void predict_static(Rows rows, std::span<const std::uint32_t> disks, const Circles& bounds,
                    Buffer<StaticHit>& hits, Buffer<std::uint32_t>* sunk) {
  const PartStart& start = *rows.start;
  std::array<std::uint32_t, CircleBlock::capacity> near;
  const std::uint32_t count = kernels<SearchKernels>(start.simd)
                                  .not_inside(bounds, static_cast<std::uint32_t>(disks.size()),
                                              clear_of_walls(start.part), near.data());
  for (const std::uint32_t at : std::span(near).first(count)) {
    predict_wall(rows, disks[at], hits);
  }
  if (start.obstacles->has_solid()) predict_obstacles(rows, disks, bounds, hits, sunk);
}

StaticContact contact_of(Rows rows, const StaticHit& hit, const Course& course) {
  const PartStart& start = *rows.start;
  const Part& part = start.part;
  const Material material = start.disks.material_of(rows.world_row(hit.row));
  const Solid* const solid = hit.other >= Prediction::first_wall
                                 ? nullptr
                                 : &(*start.obstacles)[hit.other - Prediction::first_obstacle];
  const Surface surface = solid == nullptr
                              ? part.physics.surfaces.at_wall(material)
                              : part.physics.surfaces.at_obstacle(material, solid->material);
  // To a disk that grows, it is as if the surface came toward it.
  const Vec2d closing = widened(hit.normal) * course.growth;
  StaticContact contact{widened(hit.normal), solid == nullptr ? closing : solid->velocity + closing,
                        surface.restitution, surface.friction};
  contact.temperature = solid == nullptr
                            ? temperature_of_wall(part.physics, hit.other - Prediction::first_wall)
                            : solid->temperature;
  contact.removes = solid != nullptr && solid->removes;
  if (surface.rolling_friction > 0)
    contact.rolling_friction = double{surface.rolling_friction} *
                               (solid == nullptr ? 1 : solid->rolling_share(course.radius));
  if (solid == nullptr || solid->is_plain()) [[likely]]
    return contact;

  const double time = part.in_step(hit.time);
  const Vec2d centre = course.centre_at(hit.time);
  const Vec2d point = centre - contact.normal * course.radius_at(hit.time);
  Near near{solid, {}, 0};
  near.shift = nearest_shift(point - near.from_start(solid->hull.bounds().centre(), time),
                             part.physics.period());
  if (solid->drive != nullptr)
    contact.velocity = near.driven_velocity(point, contact.normal, time) + closing;
  contact.pull = near.pull(near.clearance(centre, time), centre, course.velocity_at(hit.time),
                           course.radius, time);
  contact.kick = solid->kick();
  contact.spin = solid->spin();
  contact.is_curved = !solid->keeps_behind_planes();
  return contact;
}

bool settles(Rows rows, const StaticHit& hit, const Course& course, const StaticContact& contact) {
  if (contact.removes) return false;
  const std::uint32_t row = rows.world_row(hit.row);
  const bool is_elastic =
      rows.start->is_elastic(static_cast<float>(contact.restitution), {row, row});
  // A disk that lies at rest has the shortest hop, but for rounding.
  const double longest_hop =
      double{rows.start->part.duration} * (is_elastic ? 1.01 * shortest_free_hop : 1);
  const double rebound =
      contact.temperature > 0
          ? thermal_speed(contact.temperature, rows.start->disks.mass[row])
          : contact.restitution *
                dot(contact.velocity - course.velocity_at(hit.time), contact.normal);
  return rebound + contact.kick <
         -(dot(course.gravity, contact.normal) + contact.pull) * longest_hop / 2;
}

Exchange resolve_static(Rows rows, const StaticHit& hit, const Course& course,
                        StaticContact contact, std::uint32_t bounces, Path& path) {
  const Part& part = rows.start->part;
  double time = hit.time;
  // A time is rounded, which adds up over the thousands of bounces that a bullet has in a box.
  const double approach = course.growth - dot(course.velocity_at(time), contact.normal);
  if (hit.other >= Prediction::first_wall && approach > 0) {
    const double rounding = 2 * tick * part.duration;
    const double gap =
        distance_to_wall(part.physics, hit.other - Prediction::first_wall, course.centre_at(time)) -
        course.radius_at(time);
    time += std::clamp(gap / approach, -rounding, rounding);
  }
  const Vec2d velocity = course.velocity_at(time);
  const double pull = dot(course.gravity, contact.normal) + contact.pull;
  double shortest_hop = rows.shortest_hop(hit.row);
  if (contact.is_curved) shortest_hop = hop_by_curve(shortest_hop, pull, path.radius);
  const double rising = dot(contact.velocity, contact.normal);
  contact.restitution = restitution_of_hop(
      contact.restitution, rising - dot(velocity, contact.normal), pull, shortest_hop);

  // Drag has slowed the disk by more or less than its course says, and the surface not at all.
  const double pace = pace_of(rows, hit.row, hit.time);
  contact.velocity = contact.velocity / pace;
  contact.spin /= pace;
  contact.kick /= pace;
  const double to_free = pace / part.pace_at(hit.time);
  if (contact.removes) {
    contact.departure = Departure{};
  } else if (contact.temperature > 0) {
    contact.departure = part.physics.thermal->departure(
        part.physics, rows.start->disks, rows.world_row(hit.row), contact.temperature,
        part.per_true_speed(hit.time) / to_free, NoiseUse::hit, bounces);
  }
  const Vec2d owed = owed_by_links(rows, hit.row, time);
  auto [change, spin, impulse, heat] =
      rebound(contact, velocity + owed, path.radius, path.spin, mobility_of(rows, hit.row));
  // Its course must leave the surface all the same.
  if (pace != 1 || owed != Vec2d{} || contact.departure)
    change =
        change + contact.normal * std::max(0.0, rising - dot(velocity + change, contact.normal));

  const Vec2 origin = narrowed(Vec2d{path.x, path.y} - change * time);
  const Vec2 leaving = narrowed(Vec2d{path.vx, path.vy} + change);
  path = {origin.x, origin.y, leaving.x, leaving.y, path.radius, path.mass, hit.time, spin};
  return Exchange{impulse * double{path.mass}, heat * double{path.mass}}.at_pace(to_free);
}

}  // namespace carom::detail
