#pragma once

// A disk against one obstacle, in double. Times count from the start of the step.

#include <cstdint>
#include <optional>
#include <span>

#include "disks/kinds.hpp"
#include "geometry/convex.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {

/// From a point to the nearest one on an obstacle. The whole obstacle lies behind the plane there.
struct Clearance {
  /// Of length 1, out of the obstacle.
  Vec2d normal;
  /// Negative inside it.
  double distance;
};

/// In radii. A disk that is deeper than this in an obstacle has no contact with it, and is moved
/// out. If there is no room for that, it is crushed.
inline constexpr double deep = 0.3;

/// The distance from an obstacle below which a disk's centre is that deep.
inline double deep_within(double radius) { return (1 - deep) * radius; }

/// An obstacle, as it goes through one step.
struct alignas(32) Solid {
  /// At the step's start. For a mask, it is the box around that.
  geometry::Convex hull{};
  Vec2d velocity;
  Vec2 one_way;
  /// One that is not in use has no layer.
  Kind kind{.layer = 0};
  Material material = 0;
  bool is_mask = false;
  /// Which of the two grids of `Obstacles` has it.
  bool is_kinematic = false;

  CAROM_INLINE void prefetch() const {
    detail::prefetch(&hull);
    detail::prefetch(&is_kinematic);
  }
  [[nodiscard]] bool pushes() const { return kind.layer != 0 && !kind.sensor; }
  [[nodiscard]] bool senses() const { return kind.layer != 0 && kind.sensor; }
  [[nodiscard]] bool moves() const { return velocity != Vec2d{}; }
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

/// An obstacle, or a periodic image of one.
struct Near {
  const Solid* solid;
  Vec2d shift;
  std::uint32_t index;

  [[nodiscard]] Vec2d offset(double time) const { return shift + solid->velocity * time; }
  [[nodiscard]] Clearance clearance(Vec2d point, double time) const;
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

  [[nodiscard]] Vec2d centre_at(double time) const {
    return centre + (velocity + gravity * ((time - since) / 2)) * (time - since);
  }
  [[nodiscard]] Vec2d velocity_at(double time) const { return velocity + gravity * (time - since); }
  /// Around all that it passes over.
  [[nodiscard]] geometry::Box bounds() const {
    const Vec2d end = centre_at(until);
    const double sag =
        (std::abs(gravity.x) + std::abs(gravity.y)) * (until - since) * (until - since) / 8;
    return geometry::Box{geometry::lower(centre, end), geometry::higher(centre, end)}.grown(radius +
                                                                                            sag);
  }
};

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

/// Whether the obstacle touches a disk that is at rest, at any time of its course.
bool comes_within(const Course& resting, const Near& near);

}  // namespace carom::detail
