// Each part of a census has a loop of its own, whose few sums stay in registers.

#include "contacts/census.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/convex.hpp"
#include "impacts/area.hpp"
#include "motion/forcing.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

using geometry::widened;
using RowList = std::span<const std::uint32_t>;

void count_sizes(RowList rows, const Columns& disks, Census& census) {
  for (const std::size_t row : rows) {
    const float radius = disks.radius[row];
    const float mass = disks.mass[row];
    census.least_radius = std::min(census.least_radius, radius);
    census.most_radius = std::max(census.most_radius, radius);
    census.least_mass = std::min(census.least_mass, mass);
    census.most_mass = std::max(census.most_mass, mass);
    census.radii += double{radius};
    census.mass += double{mass};
    census.roots_of_mass += double{std::sqrt(mass)};
  }
}

void count_places(RowList rows, const Columns& disks, Census& census) {
  for (const std::size_t row : rows) {
    census.moment = census.moment + Vec2d{disks.x[row], disks.y[row]} * double{disks.mass[row]};
    census.bounds.include(square_around(disks.x[row], disks.y[row], disks.radius[row]));
  }
}

void count_motions(RowList rows, const Columns& disks, const ExpectedVelocities& velocities,
                   Census& census) {
  for (const std::uint32_t row : rows) {
    const Vec2d velocity = widened(velocities[row]);
    const double mass = disks.mass[row];
    const double square = geometry::dot(velocity, velocity);
    census.speed_square = std::max(census.speed_square, square);
    census.speed_square_by_mass = std::max(census.speed_square_by_mass, square * mass);
    census.momentum = census.momentum + velocity * mass;
    census.twice_energy += square * mass;
  }
  census.is_pushed |= velocities.has_pushed() && std::ranges::any_of(rows, [&](std::uint32_t row) {
                        return velocities[row] != Vec2{disks.vx[row], disks.vy[row]};
                      });
}

/// After the sizes and the places.
void count_pulls(RowList rows, const Physics& physics, const Columns& disks, Census& census) {
  const auto add = [&](Vec2d pull, double mass, Vec2d moment) {
    census.force = census.force + pull * mass;
    census.pulls += geometry::length(pull) * mass;
    census.virial += geometry::dot(pull, moment);
  };
  if (!physics.is_varied) {
    add(widened(physics.gravity()), census.mass, census.moment);
    return;
  }
  const ForcePointers forces = disks.forces();
  for (const std::uint32_t row : rows) {
    const Forcing forcing = forcing_of(physics, forces, disks.tag_of(row), row);
    const double mass = disks.mass[row];
    add(widened(forcing.pull), mass, Vec2d{disks.x[row], disks.y[row]} * mass);
    census.drag = std::max(census.drag, forcing.drag);
  }
}

void count_memories(RowList rows, const Columns& disks, const MemoryIndex& last, Census& census) {
  for (const std::size_t row : rows) {
    const ContactMemory::Disk& known = last.disk(disks.index[row]);
    if (known.stiffness_time > 0)
      census.stiffness_time = std::min(census.stiffness_time, known.stiffness_time);
    census.calm_time = std::min(census.calm_time, known.calm_time);
    census.calm_speed = std::min(census.calm_speed, known.calm_speed);
    census.rebound_time = std::max(census.rebound_time, known.rebound_time);
  }
}

void count_growth(const Physics& physics, const Columns& disks, std::uint32_t row, Census& census) {
  if (disks.growth_rate[row] == 0) return;
  const double growth = disks.growth_rate[row] * physics.pace;
  census += {.speed_square = growth * growth,
             .speed_square_by_mass = growth * growth * double{disks.mass[row]},
             .is_pushed = true,
             .growth_to_jam = physics.max_pressure > 0 ? static_cast<float>(growth) : 0};
}

void count_links(const Physics& physics, const LinkList& links, const Columns& disks,
                 std::uint32_t row, Census& census) {
  const float mass = disks.mass[row];
  float stiffness = 0;
  float damping = 0;
  std::uint32_t spokes = 0;
  links.for_each_of(row, [&](const LinkList::Entry& entry, std::uint32_t other) {
    const StoredLink& link = entry.link;
    const float length = std::max(link.max_length, disks.radius[row]);
    const float speed = std::abs(disks.vx[other] - disks.vx[row]) +
                        std::abs(disks.vy[other] - disks.vy[row]) + entry.surge;
    ++census.link_ends;
    if (const double square = double{entry.surge} * double{entry.surge}; square > 0)
      census += {.speed_square = square,
                 .speed_square_by_mass = square * double{mass},
                 .twice_energy = square * double{mass}};
    census.swing_rate = std::max(census.swing_rate, speed / length);
    if (link.is_rigid()) {
      census.least_length = std::min(census.least_length, length);
      census.most_spokes = std::max(census.most_spokes, ++spokes);
      return;
    }
    stiffness += std::max(0.0F, link.stiffness);
    damping += std::max(0.0F, link.damping);
    census.spring_force = std::max(census.spring_force, std::abs(link.force));
  });
  if (stiffness + damping == 0) return;
  // By Gershgorin's theorem. Damping is explicit, and so needs twice the care.
  census.spring_rate =
      std::max({census.spring_rate, std::sqrt(2 * stiffness * physics.force_gain / mass),
                4 * damping * physics.pace / mass});
}

}  // namespace

CAROM_FLATTEN Census census_of(std::span<std::uint32_t> rows, const Physics& physics,
                               const Columns& disks, const ExpectedVelocities& velocities,
                               const LinkList& links, const MemoryIndex& last) {
  Census census;
  if (physics.locks != nullptr) {
    const auto pinned = std::ranges::remove_if(rows, [&](std::uint32_t row) {
      if (!forcing_of(physics, disks, row).pinned) return false;
      census += {.least_radius = disks.radius[row], .is_pushed = true};
      return true;
    });
    rows = rows.first(rows.size() - pinned.size());
  }
  census.count = static_cast<std::uint32_t>(rows.size());
  count_sizes(rows, disks, census);
  count_places(rows, disks, census);
  count_motions(rows, disks, velocities, census);
  count_pulls(rows, physics, disks, census);
  count_memories(rows, disks, last, census);
  for (std::size_t at = 0; velocities.has_swing_rates() && at < rows.size(); ++at)
    census.swing_rate = std::max(census.swing_rate, velocities.swing_rate(rows[at]));
  for (std::size_t at = 0; disks.has.growth_rate && at < rows.size(); ++at)
    count_growth(physics, disks, rows[at], census);
  for (std::size_t at = 0; !links.empty() && at < rows.size(); ++at)
    count_links(physics, links, disks, rows[at], census);
  return Census(census);  // The sums of a copy can alias nothing.
}

}  // namespace carom::detail
