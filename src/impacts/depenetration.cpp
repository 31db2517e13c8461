#include "impacts/depenetration.hpp"

#include <algorithm>
#include <cmath>

#include "motion/thermal_walls.hpp"
#include "obstacles/way_out.hpp"
#include "response/plane.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A way is slid along this many obstacles, and stops at the next.
constexpr int most_slides = 4;

}  // namespace

Depenetration::Depenetration(const Stage& stage, Journal& journal, const Part& part,
                             const DiskPointers& disks)
    : stage_(stage),
      part_(part),
      disks_(disks),
      nearby_(*stage.obstacles),
      writer_(journal),
      crushed_(journal.crushed) {
  if (journal.loads.is_on()) loads_.emplace(journal.loads);
}

void Depenetration::keep_out(const Way& way, Few few) {
  const std::uint32_t row = way.row;
  const std::uint32_t tag = disks_.tag_of(row);
  const Vec2d end{disks_.x[row], disks_.y[row]};
  const Vec2d from = widened(way.from);
  const double radius = disks_.radius[row];
  const Kind& kind = (*stage_.kinds)[tag];
  if ((tag & gone) != 0 || kind.pinned) return;

  const double until = part_.in_step(way.until);
  disk_ = {.row = row,
           .kind = kind,
           .forcing = forcing_of(part_.physics, disks_, row),
           .bounces = way.bounces,
           .radius = radius,
           .least = std::max(radius - slack_at(from, radius), deep_within(radius)),
           .since = std::min(part_.in_step(way.since), until - double{part_.duration} * 0x1p-12),
           .until = until,
           .from = from,
           .to = end,
           .few = few};
  // The walls would put it back later, and perhaps on the other side of an obstacle.
  disk_.to = confined(end);
  if (is_clear() || sink_if_inside()) return;
  const double energy = energy_at(disk_.to);
  if (kind.removed_on_hit || !dig_out()) {
    for (const bool moving : {true, false}) {
      if (moving && stage_.obstacles->fastest() == 0) continue;
      leave(moving);
      slide(moving);
    }
  }
  if (!disk_.is_touched) return;
  if (disk_.bounces && !disk_.is_driven) slow_down_to(energy);
  disks_.x[row] = narrowed(disk_.to).x;
  disks_.y[row] = narrowed(disk_.to).y;
  if ((disks_.tag_of(row) & gone) != 0) return;
  const bool is_run_over =
      stage_.obstacles->fastest() > 0 && !disk_.is_flung && first_entry(true, deep_within(radius));
  if (is_run_over || depth_of({disk_.to, radius, kind, until}, true, nearby_) > deep * radius)
    crushed_.add(disks_.index[row]);
}

std::uint64_t Depenetration::finish() {
  writer_.finish();
  if (loads_) loads_->finish();
  crushed_.finish();
  return bounces_;
}

std::span<const Near> Depenetration::find_near_way() {
  return nearby_.find(
      Box{lower(disk_.from, disk_.to), higher(disk_.from, disk_.to)}.grown(disk_.radius),
      disk_.kind, disk_.is_touched ? unknown : disk_.few);
}

/// Whether the whole way lies in front of a plane of each obstacle, as most do.
bool Depenetration::is_clear() {
  return std::ranges::all_of(find_near_way(), [&](const Near& near) {
    const auto [normal, distance, velocity, curvature] = near.clearance(disk_.from, disk_.since);
    if (!near.solid->keeps_behind_planes())
      return distance - length(disk_.to - disk_.from) -
                 near.solid->top_speed() * (disk_.until - disk_.since) >
             disk_.least;
    const Vec2d way = disk_.to - disk_.from - near.solid->velocity * (disk_.until - disk_.since);
    return distance + std::min(0.0, dot(way, normal)) > disk_.least;
  });
}

std::optional<Clearance> Depenetration::start_of(const Near& near, bool moving) const {
  if (near.solid->moves() != moving || near.solid->terrain != nullptr) return std::nullopt;
  const Clearance start = near.clearance(disk_.from, disk_.since);
  if (start.distance < disk_.radius && near.solid->lets_through(start, disk_.radius))
    return std::nullopt;
  return start;
}

/// Moves the disk out of the obstacles that it started in and is still in, on the side that it
/// started on. The deepest comes first, so that it does not catch on the corners of the next ones.
void Depenetration::leave(bool moving) {
  const std::span<const Near> all = find_near_way();
  for (int turn = 0; turn < most_slides; ++turn) {
    std::optional<Bump> deepest;
    for (const Near& near : all) {
      const auto start = start_of(near, moving);
      if (start && start->distance < (deepest ? deepest->clearance.distance : disk_.least) &&
          near.clearance(disk_.to, disk_.until).distance < disk_.least &&
          near.solid->stops(start->normal, disk_.to - disk_.from -
                                               start->velocity * (disk_.until - disk_.since)) &&
          !passes_through(near, *start, all, disk_.from, disk_.radius, disk_.since)) {
        deepest = {disk_.since, *start, near};
      }
    }
    if (!deepest) return;
    const bool is_crushing = moving && deepest->clearance.distance < deep_within(disk_.radius);
    push(*deepest, disk_.from, !is_crushing || disk_.kind.removed_on_hit);
  }
}

std::optional<Bump> Depenetration::first_entry(bool moving, double radius) {
  const std::span<const Near> all = find_near_way();
  // One radius for all, at which the disk starts clear of each: then tiles act as one surface.
  constexpr double just_clear = 1 - 0x1p-10;
  Course course{disk_.from,  (disk_.to - disk_.from) / (disk_.until - disk_.since),
                {},          radius,
                disk_.since, disk_.until};
  for (const Near& near : all) {
    if (const auto start = start_of(near, moving); start && start->distance > 0) {
      course.radius = std::min(course.radius, start->distance * just_clear);
    }
  }
  std::optional<Bump> first;
  for (const Near& near : all) {
    if (const auto start = start_of(near, moving); !start || start->distance <= 0) continue;
    const auto bump = first_bump(course, near, {});
    if (bump && (!first || bump->time < first->time) &&
        !passes_through(near, bump->clearance, all, course.centre_at(bump->time), disk_.radius,
                        bump->time)) {
      first = bump;
    }
  }
  return first;
}

void Depenetration::slide(bool moving) {
  const Vec2d from = disk_.from;
  const double since = disk_.since;
  for (int turn = 0; const auto bump = first_entry(moving, disk_.least); ++turn) {
    const Vec2d centre = disk_.from + (disk_.to - disk_.from) * ((bump->time - disk_.since) /
                                                                 (disk_.until - disk_.since));
    if (turn == most_slides || (bump->near.solid->turns() && bump->time >= disk_.until)) {
      stop_in_wedge(*bump, centre);
      break;
    }
    if (!bump->near.solid->turns()) {
      push(*bump, centre, true);
      continue;
    }
    // Its plane swings round, and the planes of its fellows come across the line. So the disk is
    // hit now, and its way goes on from here.
    const Vec2d rest = disk_.to - centre;
    const Vec2d normal = bump->clearance.normal;
    const double left = disk_.until - bump->time;
    rebound(*bump, 0);
    const double parting = std::max(dot(bump->clearance.velocity, normal),
                                    dot({disks_.vx[disk_.row], disks_.vy[disk_.row]}, normal));
    disk_.to = confined(centre + rest + normal * (parting * left - dot(rest, normal)));
    disk_.from = centre;
    disk_.since = bump->time;
    disk_.is_touched = disk_.is_flung = true;
  }
  disk_.from = from;
  disk_.since = since;
}

/// The disk ends where it enters, at that centre, and rebounds the way that it came.
void Depenetration::stop_in_wedge(Bump bump, Vec2d centre) {
  const Vec2d velocity = bump.clearance.velocity;
  // If it began in the wedge, going on to the entry would let it creep in.
  const bool was_in = bump.clearance.distance < disk_.least * (1 - 0x1p-12);
  const Vec2d entry =
      was_in ? carried(bump.near, disk_.from, disk_.since) : carried(bump.near, centre, bump.time);
  disk_.to = confined(entry);
  const Vec2d back = velocity - Vec2d{disks_.vx[disk_.row], disks_.vy[disk_.row]};
  if (back == Vec2d{}) return;
  bump.clearance.normal = back / length(back);
  rebound(bump, 0);
}

/// Where a point that goes along with the obstacle from that time on is at the way's end.
Vec2d Depenetration::carried(const Near& near, Vec2d point, double time) const {
  if (!near.solid->swerves()) return point + near.solid->velocity * (disk_.until - time);
  return near.from_start(near.to_start(point, time), disk_.until);
}

/// Puts the disk in front of the plane that the bump has at that centre, or into its hollow.
void Depenetration::push(Bump bump, Vec2d centre, bool changes_velocity) {
  auto& [normal, distance, velocity, curvature] = bump.clearance;
  const Solid& solid = *bump.near.solid;
  const Vec2d there = carried(bump.near, centre, bump.time);
  if (solid.turns()) normal = rotated(normal, solid.drive->turn(disk_.until - bump.time));
  double depth = disk_.radius - (distance + dot(disk_.to - there, normal));
  if (curvature > 0 && curvature * disk_.radius < 1) {
    const Vec2d inward = there + normal * (1 / curvature - distance) - disk_.to;
    depth = length(inward) + disk_.radius - 1 / curvature;
    if (depth > 0) normal = unit(inward);
  }
  if (depth <= 0) return;
  if (solid.drive != nullptr)
    velocity =
        bump.near.driven_velocity(disk_.to + normal * (depth - disk_.radius), normal, disk_.until);
  disk_.is_touched = true;
  disk_.to = confined(disk_.to + normal * depth);
  if (changes_velocity) rebound(bump, depth);
}

void Depenetration::rebound(const Bump& bump, double depth) {
  const std::uint32_t row = disk_.row;
  const Solid& solid = *bump.near.solid;
  const Vec2d normal = bump.clearance.normal;
  if ((disks_.tag_of(row) & gone) != 0) return;
  disk_.is_driven |= solid.is_driven() || solid.temperature > 0;
  const Vec2d velocity{disks_.vx[row], disks_.vy[row]};
  const double arrival = std::max(0.0, dot(bump.clearance.velocity - velocity, normal));
  // One that is on its way out of a one-way obstacle has not hit it.
  if (arrival == 0 && (solid.is_one_way() || !(disk_.kind.removed_on_hit || solid.removes))) return;

  StaticContact contact{normal, bump.clearance.velocity, 0, 0};
  if (disk_.bounces) {
    const Surface surface =
        part_.physics.surfaces.at_obstacle(disks_.material_of(row), solid.material);
    const double pull = dot(widened(disk_.forcing.pull), normal);
    contact.restitution =
        double{surface.restitution} * share_at_plane(arrival, depth, pull, part_.duration);
    contact.friction = surface.friction;
    contact.kick = solid.kick();
    contact.rolling_friction = double{surface.rolling_friction} * solid.rolling_share(disk_.radius);
    contact.spin = solid.spin();
    if (solid.temperature > 0)
      contact.departure = part_.physics.thermal->bounce(part_, disks_, row, solid.temperature);
  }
  contact.removes = solid.removes;
  if (solid.removes) contact.departure = Departure{};
  const Rebound answer =
      detail::rebound(contact, velocity, disks_.radius[row],
                      disks_.spin != nullptr ? disks_.spin[row] : 0, disk_.forcing.mobility());
  disks_.vx[row] = narrowed(velocity + answer.change).x;
  disks_.vy[row] = narrowed(velocity + answer.change).y;
  if (disks_.spin != nullptr) disks_.spin[row] = answer.spin;
  const Vec2d impulse = answer.impulse * double{disks_.mass[row]};
  if (loads_) {
    loads_->against(disks_.index[row], Loads::first_obstacle + bump.near.index,
                    normal * (solid.removes ? 0 : disk_.radius),
                    Exchange{impulse, answer.heat * double{disks_.mass[row]}}.at_pace(
                        1 / part_.per_true_speed(part_.duration)));
  }
  if (!disk_.bounces && !solid.removes) return;
  ++bounces_;
  writer_.against(row, Who::obstacle + bump.near.index, part_.duration, narrowed(disk_.to),
                  narrowed(normal), static_cast<float>(dot(impulse, normal)));
}

/// The disk's energy over its mass, if it were at that centre.
double Depenetration::energy_at(Vec2d centre) const {
  const Vec2d velocity{disks_.vx[disk_.row], disks_.vy[disk_.row]};
  const double surface_speed =
      disks_.spin != nullptr ? double{disks_.spin[disk_.row]} * disk_.radius : 0;
  return dot(velocity, velocity) / 2 + surface_speed * surface_speed / 4 -
         dot(widened(disk_.forcing.pull), centre - disk_.from);
}

/// In a corner, a disk is lifted by more than its rebounds have paid for.
void Depenetration::slow_down_to(double energy) {
  const Vec2d velocity{disks_.vx[disk_.row], disks_.vy[disk_.row]};
  const double excess = energy_at(disk_.to) - energy;
  const double square = dot(velocity, velocity);
  if (!(square > 0 && excess > square * double{speed_rounding})) return;
  const Vec2 slower = narrowed(velocity * std::sqrt(std::max(0.0, 1 - 2 * excess / square)));
  disks_.vx[disk_.row] = slower.x;
  disks_.vy[disk_.row] = slower.y;
}

/// Returns whether the disk starts in a sink, which then removes it.
bool Depenetration::sink_if_inside() {
  if (!stage_.obstacles->has_sink()) return false;
  return std::ranges::any_of(find_near_way(), [&](const Near& near) {
    if (!near.solid->removes || near.solid->is_one_way()) return false;
    const Clearance start = near.clearance(disk_.from, disk_.since);
    if (start.distance < disk_.least) rebound({disk_.since, start, near}, 0);
    return start.distance < disk_.least;
  });
}

/// Returns whether the disk was buried. If there is no way out, it stays, and stops.
bool Depenetration::dig_out() {
  const DiskAt start{disk_.from, disk_.radius, disk_.kind, disk_.since};
  const std::optional<Vec2d> normal = find_burial(start, nearby_);
  if (!normal) return false;
  const std::optional<Vec2d> way = find_way_out(start, *normal, part_.physics, nearby_);
  disk_.is_touched = true;
  disk_.to = disk_.from + way.value_or(Vec2d{});
  if (!way) disks_.vx[disk_.row] = disks_.vy[disk_.row] = 0;
  return true;
}

}  // namespace carom::detail
