#include "contacts/expected_velocities.hpp"

#include "obstacles/nearby.hpp"

namespace carom::detail {

void ExpectedVelocities::find(const Stage& stage, const Part& part,
                              std::span<const std::uint32_t> rows, const Columns& disks) {
  using namespace geometry;
  const Obstacles& obstacles = *stage.obstacles;
  disks_ = &disks;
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

}  // namespace carom::detail
