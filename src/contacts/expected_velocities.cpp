#include "contacts/expected_velocities.hpp"

#include <algorithm>
#include <cmath>

#include "contacts/kernels.hpp"
#include "motion/forcing.hpp"
#include "obstacles/nearby.hpp"

namespace carom::detail {

void ExpectedVelocities::find(const Stage& stage, const Part& part,
                              std::span<const std::uint32_t> rows, const Columns& disks) {
  disks_ = &disks;
  find_pushed(stage, part, rows);
  find_swing_rates(stage, part, rows);
}

void ExpectedVelocities::find_pushed(const Stage& stage, const Part& part,
                                     std::span<const std::uint32_t> rows) {
  using namespace geometry;
  const Obstacles& obstacles = *stage.obstacles;
  const Columns& disks = *disks_;
  if (obstacles.fastest() > 0) pushed_.reserve(disks.size());
  pushed_.resize(obstacles.fastest() > 0 && !rows.empty() ? disks.size() : 0);
  if (pushed_.empty()) return;

  // The disks that an obstacle sweeps up lie ahead of it, and reach about as far again.
  const auto ahead = [&](double speed) { return speed * double{part.duration}; };
  const auto circle_of = [&](std::size_t at) {
    const std::uint32_t row = rows[at];
    return Ball{disks.x[row], disks.y[row],
                disks.radius[row] + static_cast<float>(ahead(obstacles.fastest()))};
  };
  const double since = part.in_step(0);
  stage.executor.for_each_piece(rows.size(), [&](Range piece) {
    for (const std::uint32_t row : rows.subspan(piece.begin, piece.size()))
      pushed_[row] = {disks.vx[row], disks.vy[row]};
    Nearby nearby(obstacles);
    obstacles.for_each_near(
        stage.executor.simd(), piece, circle_of, [&](std::uint32_t at, Few few) {
          const std::uint32_t row = rows[at];
          const Vec2d centre{disks.x[row], disks.y[row]};
          Course course{centre, {}, {}, circle_of(at).radius, since, part.in_step(part.duration)};
          for (const Near& near :
               nearby.find(course.bounds(), (*stage.kinds)[disks.tag_of(row)], few)) {
            if (!near.solid->moves()) continue;
            course.radius = double{disks.radius[row]} + ahead(near.solid->top_speed());
            if (!comes_within(course, near)) continue;
            const auto [normal, distance, velocity, curvature] = near.clearance(centre, since);
            const double push = dot(velocity, normal);
            if (push > length(widened(pushed_[row]))) pushed_[row] = narrowed(normal * push);
          }
        });
  });
}

/// A disk that slides in a hollow swings as on a link, and gains energy if a substep turns it far.
void ExpectedVelocities::find_swing_rates(const Stage& stage, const Part& part,
                                          std::span<const std::uint32_t> rows) {
  using namespace geometry;
  const Obstacles& obstacles = *stage.obstacles;
  const Columns& disks = *disks_;
  if (obstacles.has_arc()) swing_rates_.reserve(disks.size());
  swing_rates_.resize(obstacles.has_arc() && !rows.empty() ? disks.size() : 0);
  if (swing_rates_.empty()) return;

  const auto circle_of = [&](std::size_t at) {
    const std::uint32_t row = rows[at];
    return Ball{disks.x[row], disks.y[row],
                disks.radius[row] * (1 + parted_gap) + length((*this)[row]) * part.duration};
  };
  const double since = part.in_step(0);
  stage.executor.for_each_piece(rows.size(), [&](Range piece) {
    for (const std::uint32_t row : rows.subspan(piece.begin, piece.size())) swing_rates_[row] = 0;
    Nearby nearby(obstacles);
    obstacles.for_each_near(
        stage.executor.simd(), piece, circle_of, [&](std::uint32_t at, Few few) {
          const std::uint32_t row = rows[at];
          const Vec2d centre{disks.x[row], disks.y[row]};
          const double radius = disks.radius[row];
          const double within = circle_of(at).radius;
          for (const Near& near : nearby.find(Box{centre, centre}.grown(within),
                                              (*stage.kinds)[disks.tag_of(row)], few)) {
            if (near.solid->hull.kind != Convex::Kind::arc) continue;
            const Clearance clearance = near.clearance(centre, since);
            if (clearance.curvature == 0 || clearance.distance > within) continue;
            const double arm = 1 / clearance.curvature - radius;
            if (arm <= 0) continue;
            // It goes by the speed at the bottom. Substeps that changed with the swing would damp
            // it.
            const Vec2d velocity = widened((*this)[row]) - near.solid->velocity;
            const Vec2d pull = widened(forcing_of(part.physics, disks, row).pull);
            const double drop = arm * (length(pull) + dot(pull, clearance.normal));
            const double speed = std::sqrt(dot(velocity, velocity) + 2 * std::max(0.0, drop));
            swing_rates_[row] =
                std::max(swing_rates_[row], static_cast<float>(speed / std::max(arm, radius)));
          }
        });
  });
}

}  // namespace carom::detail
