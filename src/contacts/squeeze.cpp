#include "contacts/squeeze.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "contacts/most.hpp"
#include "obstacles/nearby.hpp"

namespace carom::detail {
namespace {

/// A squeeze has let go after this many steps.
constexpr float steps_of_squeeze = 60;

/// It drives a member to no more than this many times the obstacle's speed, unless one is as fast.
constexpr float fastest_squirt = 4;

/// Contacts that need more substeps than this are in a jam, where no impact can be trusted.
constexpr float stiffest_without_jam = 16;
static_assert(double{stiffest_without_jam} < most_substeps_at_once,
              "a jam must show at once, and not only under a load that lasts");

}  // namespace

Squeeze find_squeeze(const Step& step, const Part& part, const Squeeze& last,
                     std::span<const std::uint32_t> rows, const Columns& disks) {
  std::atomic<float> speed = 0;
  std::atomic<float> in_radii = 0;
  const auto circle_of = [&](std::size_t at) {
    const std::uint32_t row = rows[at];
    const float way = (std::abs(disks.vx[row]) + std::abs(disks.vy[row])) * part.duration;
    return Ball{disks.x[row], disks.y[row], disks.radius[row] + way};
  };
  step.executor.for_each_piece(step.obstacles->fastest() > 0 ? rows.size() : 0, [&](Range piece) {
    Nearby nearby(*step.obstacles);
    step.obstacles->for_each_near(
        step.executor.simd(), piece, circle_of, [&](std::uint32_t at, Few few) {
          const auto [x, y, reach] = circle_of(at);
          const Course resting{{x, y}, {}, {}, reach, part.in_step(0), part.in_step(part.duration)};
          for (const Near& near :
               nearby.find(resting.bounds(), (*step.kinds)[disks.tag_of(rows[at])], few)) {
            if (!near.solid->moves() || !comes_within(resting, near)) continue;
            const auto own = static_cast<float>(geometry::length(near.solid->velocity));
            raise_to(speed, own);
            raise_to(in_radii, own / disks.radius[rows[at]]);
          }
        });
  });
  if (speed > 0) return {in_radii, speed, steps_of_squeeze};
  return {0, last.speed, std::max(0.0F, last.steps_left - part.duration / part.dt)};
}

Brake brake_for(const Step& step, const Part& part, const Squeeze& squeeze, const Pace& pace,
                std::span<const std::uint32_t> rows, const Columns& disks) {
  if (squeeze.steps_left == 0) return {};
  const float fastest = std::sqrt(most_over(step.executor, rows, [&](std::uint32_t row) {
    return disks.vx[row] * disks.vx[row] + disks.vy[row] * disks.vy[row];
  }));
  const Vec2 fall = part.physics.gravity() * part.duration;
  return {std::max(fastest + std::abs(fall.x) + std::abs(fall.y), fastest_squirt * squeeze.speed),
          pace.stiffness_time * stiffest_without_jam < part.dt};
}

}  // namespace carom::detail
