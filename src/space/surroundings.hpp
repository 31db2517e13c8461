#pragma once

#include <optional>

#include "space/queries.hpp"

namespace carom::detail::space {

/// One of the two names it.
struct Blocker {
  ColliderId collider = {};
  ParticleId disk = {};

  friend constexpr auto operator<=>(const Blocker&, const Blocker&) = default;
};

/// A surface that stops a mover.
struct Stop {
  Blocker id;
  Vec2d normal;
  Vec2d point;
  /// Of the motion, to where the mover just touches it. Negative if it is already a little inside.
  double fraction;
  /// Whether it is a corner or a curve, and no flat side.
  bool is_corner;
  /// How far the mover can slide along `turned(normal)`, and against it, and still touch it.
  double ahead;
  double behind;
};

/// What is solid for one mover.
///
/// Positions are rounded to float32 from call to call, and so are the edges of tiles. So overlap of
/// up to a *skin* counts as touching: the mover is swept shrunk by that, which lets it glide over
/// seams, and is then set back to where its whole shape touches.
class Surroundings {
 public:
  Surroundings(const Colliders& colliders, const SlideOptions& options, ColliderId self,
               const DiskSearch* disks, double skin);

  [[nodiscard]] std::optional<Stop> first_stop(const Convex& body, Vec2d motion) const;
  /// As `geometry::way_out`. A mover is never inside a one-way collider, but passing through.
  [[nodiscard]] Vec2d way_out(const Convex& body, Vec2d preferred) const;
  /// How far the body must rise to stand on the one-way colliders that it is in by up to `most`.
  [[nodiscard]] double rise_onto_one_way(const Convex& body, Vec2d up, double most) const;
  /// Whether it overlaps that one by any depth at all.
  [[nodiscard]] bool is_inside(const Convex& body, Blocker id) const;

 private:
  using Visit = FunctionRef<double(Blocker id, const Convex& piece)>;

  void for_each_solid(const Convex& body, Vec2d motion, Visit visit) const;
  [[nodiscard]] Vec2d one_way_of(Blocker id) const {
    return id.collider == ColliderId() ? Vec2d{} : widened(colliders_[id.collider.index].one_way);
  }
  [[nodiscard]] bool is_one_way(Blocker id) const { return one_way_of(id) != Vec2d{}; }
  [[nodiscard]] bool lets_through(const Convex& body, const Stop& stop) const;

  const Colliders& colliders_;
  const DiskSearch* disks_;
  Wanted wanted_;
  bool drops_through_;
  double skin_;
};

}  // namespace carom::detail::space
