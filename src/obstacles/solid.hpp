#pragma once

// A disk against one obstacle, in double. Times count from the start of the step.

#include <cstdint>
#include <optional>
#include <span>

#include "disks/kinds.hpp"
#include "geometry/convex.hpp"
#include "obstacles/drive.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {

class Terrain;

/// From a point to the nearest one on an obstacle. The whole obstacle lies behind the plane there,
/// unless it is hollow.
struct Clearance {
  /// Of length 1, out of the obstacle.
  Vec2d normal;
  /// Negative inside it.
  double distance;
  /// The velocity of the surface there.
  Vec2d velocity = {};
  /// In the hollow of an arc: the obstacle lies outside the circle with this curvature that touches
  /// it there.
  double curvature = 0;
};

/// The distance from a mask to a point that is not buried in it. Its segments have the true one.
inline constexpr double nowhere_near = 1e30;

/// For an obstacle that has that hull now, and goes straight on at that velocity.
Clearance clearance_of_hull(const geometry::Convex& hull, Vec2d point, Vec2d velocity = {});

/// In radii. A disk that is deeper than this in an obstacle has no contact with it, and is moved
/// out. If there is no room for that, it is crushed.
inline constexpr double deep = 0.3;

/// The distance from an obstacle below which a disk's centre is that deep.
inline double deep_within(double radius) { return (1 - deep) * radius; }

/// An obstacle, as it goes through one step.
struct alignas(64) Solid {
  /// At the step's start. For a mask, it is the box around that.
  geometry::Convex hull{};
  Vec2d velocity;
  /// Null for most.
  const Drive* drive = nullptr;
  /// Null but for a solid mask. That mask's segments have `is_mask`, but no terrain.
  const Terrain* terrain = nullptr;
  Vec2 one_way;
  /// One that is not in use has no layer.
  Kind kind{.layer = 0};
  Material material = 0;
  /// As in `Collider`.
  float temperature = 0;
  bool removes = false;
  bool is_mask = false;
  /// Which of the two grids of `Obstacles` has it.
  bool is_kinematic = false;

  CAROM_INLINE void prefetch() const {
    detail::prefetch(&hull);
    detail::prefetch(&velocity);
  }
  [[nodiscard]] bool pushes() const { return kind.layer != 0 && !kind.sensor; }
  [[nodiscard]] bool senses() const { return kind.layer != 0 && kind.sensor; }
  /// Whether its shape moves. A surface that only runs does not count.
  [[nodiscard]] bool moves() const { return velocity != Vec2d{} || swerves(); }
  /// Whether it has any rate, which in the solver's time changes with the step.
  [[nodiscard]] bool is_driven() const { return velocity != Vec2d{} || drive != nullptr; }
  [[nodiscard]] bool swerves() const { return drive != nullptr && drive->swerves(); }
  [[nodiscard]] bool turns() const { return drive != nullptr && drive->turning != 0; }
  [[nodiscard]] bool has_running_surface() const {
    return drive != nullptr && drive->has_running_surface();
  }
  /// Whether a disk cannot touch it before the plane of its clearance, which goes straight on.
  [[nodiscard]] bool keeps_behind_planes() const {
    return hull.kind != geometry::Convex::Kind::arc && !swerves();
  }
  /// Whether its hull and its velocity say all about it.
  [[nodiscard]] bool is_plain() const {
    return drive == nullptr && terrain == nullptr && hull.kind != geometry::Convex::Kind::arc;
  }
  [[nodiscard]] double kick() const { return drive != nullptr ? drive->kick : 0; }
  [[nodiscard]] double spin() const { return drive != nullptr ? drive->spin : 0; }
  /// The rolling radius of a disk on it, over the disk's own. All but a circle count as flat.
  [[nodiscard]] double rolling_share(double radius) const {
    return hull.kind == geometry::Convex::Kind::circle ? hull.radius / (radius + hull.radius) : 1;
  }
  /// The highest speed of any point of its shape.
  [[nodiscard]] double top_speed() const {
    return geometry::length(velocity) + (drive != nullptr ? drive->top_speed() : 0);
  }
  [[nodiscard]] bool is_one_way() const { return one_way != Vec2{}; }
  /// Whether it stops what comes from that side.
  [[nodiscard]] bool faces(Vec2d normal) const {
    return !is_one_way() || geometry::dot(normal, geometry::widened(one_way)) > 0;
  }
  /// Whether it stops a disk that arrives there, at that velocity relative to it. At a corner or a
  /// curve, a disk that grazes it on its way through has the normal of one from the solid side.
  [[nodiscard]] bool stops(Vec2d normal, Vec2d arrival) const;
  /// A disk goes through if it is on the open side, or is already deep in it.
  [[nodiscard]] bool lets_through(const Clearance& clearance, double radius) const {
    return is_one_way() && (clearance.distance < deep_within(radius) || !faces(clearance.normal));
  }
};

/// An obstacle or one of a mask's segments, or a periodic image of that.
struct Near {
  const Solid* solid;
  Vec2d shift;
  std::uint32_t index;

  /// How far it has moved by that time, without its turning.
  [[nodiscard]] Vec2d offset(double time) const {
    const Vec2d straight = shift + solid->velocity * time;
    return solid->drive == nullptr ? straight : straight + solid->drive->sway(time).offset;
  }
  [[nodiscard]] Clearance clearance(Vec2d point, double time) const {
    if (!solid->is_plain()) [[unlikely]]
      return clearance_of_other(point, time);
    return clearance_of_hull(solid->hull, point - (shift + solid->velocity * time),
                             solid->velocity);
  }
  /// The acceleration along the normal, beside gravity, that a disk has as seen from the surface.
  [[nodiscard]] double pull(const Clearance& clearance, Vec2d centre, Vec2d velocity, double radius,
                            double time) const {
    return solid->keeps_behind_planes() ? 0
                                        : swerving_pull(clearance, centre, velocity, radius, time);
  }

  // curves.cpp
  /// Where a point that moves with it was at the step's start, beside its hull. And the reverse.
  [[nodiscard]] Vec2d to_start(Vec2d point, double time) const;
  [[nodiscard]] Vec2d from_start(Vec2d point, double time) const;
  /// The speed along the normal, beyond the surface's, with which a disk that touches it still does
  /// after that long.
  [[nodiscard]] double aim(const Clearance& clearance, Vec2d centre, Vec2d velocity, double radius,
                           double time, double duration) const;
  /// These two are for one that has a drive.
  [[nodiscard]] Vec2d pivot_at(double time) const;
  [[nodiscard]] Vec2d driven_velocity(Vec2d point, Vec2d normal, double time) const;
  [[nodiscard]] Clearance clearance_of_other(Vec2d point, double time) const;
  [[nodiscard]] double swerving_pull(const Clearance& clearance, Vec2d centre, Vec2d velocity,
                                     double radius, double time) const;
};

/// An overlap that is no more than rounding.
inline double slack_at(Vec2d centre, double radius) {
  return radius * 0x1p-10 + (std::abs(centre.x) + std::abs(centre.y)) * 0x1p-22;
}

/// Whether `front`, with that clearance of a disk, shields the disk from all of `other`.
///
/// A disk that lies on a tile has sunk into it by a hair, and so would run into the corner of the
/// next. But that corner does not rise above the first tile's plane, and is no obstacle yet.
bool hides(const Near& front, const Clearance& clearance, const Near& other, Vec2d centre,
           double radius, double time);

/// The same for one substep, where an arc goes on smoothly into something else: from a hollow into
/// what lies outside its circle, or from anything into an arc whose end is no higher.
bool hides_joint(const Near& front, const Clearance& clearance, const Near& other,
                 const Clearance& of_other, Vec2d centre, double radius, double time);

/// Whether the disk touches a one-way obstacle at a point that is also on one of the `others`,
/// which it is passing through. Such obstacles are one platform.
bool passes_through(const Near& near, const Clearance& clearance, std::span<const Near> others,
                    Vec2d centre, double radius, double time);

/// A disk in free flight.
struct Course {
  /// At the time `since`.
  Vec2d centre;
  Vec2d velocity;
  Vec2d gravity;
  double radius;
  double since;
  double until;
  /// For `time_to_close`.
  double shortest_hop = 0;
  /// Of the radius, which is that at the time `since`.
  double growth = 0;

  [[nodiscard]] Vec2d centre_at(double time) const {
    return centre + (velocity + gravity * ((time - since) / 2)) * (time - since);
  }
  [[nodiscard]] Vec2d velocity_at(double time) const { return velocity + gravity * (time - since); }
  [[nodiscard]] double radius_at(double time) const { return radius + growth * (time - since); }
  /// Around all that it passes over.
  [[nodiscard]] geometry::Box bounds() const {
    const Vec2d end = centre_at(until);
    const double sag =
        (std::abs(gravity.x) + std::abs(gravity.y)) * (until - since) * (until - since) / 8;
    return geometry::Box{geometry::lower(centre, end), geometry::higher(centre, end)}.grown(
        radius_at(until) + sag);
  }
};

/// How long the disk surely stays clear of an obstacle that does not keep behind planes, from a
/// time at which it has that clearance, and parts at that speed.
double safe_time(const Course& course, const Near& near, const Clearance& clearance, double speed,
                 double time);

/// The shortest hop on such an obstacle follows from its pull, if that is shorter.
double hop_by_curve(double shortest_hop, double pull, double radius);

struct Bump {
  double time;
  Clearance clearance;
  Near near;
};

/// When the disk first runs into the obstacle, or into one of `others` that hides it there. It
/// passes one that moves if its centre starts inside, and one that is one-way if it starts deep in
/// it.
std::optional<Bump> first_bump(const Course& course, const Near& near,
                               std::span<const Near> others);

/// Whether the obstacle touches a disk that is at rest, at any time of its course. For one that
/// turns or oscillates: whether it may.
bool comes_within(const Course& resting, const Near& near);

}  // namespace carom::detail
