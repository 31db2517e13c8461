// `scatter`: checks its options, and adds disks at random places.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <carom/scatter.hpp>

#include "world/checks.hpp"
#include "world/fields.hpp"
#include "world/scatter/new_disks.hpp"
#include "world/scatter/spread.hpp"

namespace carom {
namespace detail {
namespace {

/// Equal disks begin to freeze at 70%, and no longer settle quickly.
constexpr double fullest = 0.65;

/// The share of the region that no obstacle blocks, from a sample of points.
double open_share(const Rect& region, const Blockers& blockers) {
  constexpr int samples = 16'384;
  Random random(1);
  int open = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Vec2 point{region.x + random.uniform(0, region.width),
                     region.y + random.uniform(0, region.height)};
    open += blockers.obstacles_at(point).empty() ? 1 : 0;
  }
  return static_cast<double>(open) / samples;
}

/// How many of these disks, on average, would make the region as full as it may be.
double room_for(const ScatterOptions& scatter, const World& world) {
  const Rect region = region_of(scatter, world.options());
  const Blockers blockers(scatter, world);
  if (!blockers.has_each_other()) return HUGE_VAL;
  double room = fullest * double{region.width} * double{region.height};
  if (world.obstacles().size() > 0) room *= open_share(region, blockers);
  for (const Circle& disk : blockers.disks()) {
    // Of a disk on the edge, count the share of its bounding square that is inside.
    const auto inside = [radius = double{disk.radius}](double centre, double low, double length) {
      return std::max(0.0,
                      std::min(centre + radius, low + length) - std::max(centre - radius, low));
    };
    room -= std::numbers::pi / 4 * inside(disk.centre.x, region.x, region.width) *
            inside(disk.centre.y, region.y, region.height);
  }
  const double low = scatter.radius.min;
  const double high = scatter.radius.max;
  const double mean_area = std::numbers::pi * (low * low + low * high + high * high) / 3;
  return std::max(0.0, std::ceil(room / mean_area));
}

}  // namespace

std::optional<Fault> find_fault(const ScatterOptions& scatter, const World& world) {
  if (auto found = find_range_fault(scatter)) return found;
  if (auto found = find_region_fault(scatter, world.options())) return found;

  if (const double room = room_for(scatter, world); static_cast<double>(scatter.count) > room) {
    return fault("count", scatter.count, "at most ", static_cast<std::uint64_t>(room),
                 " such disks fit the region, which is then 65% full");
  }
  if (scatter.count > max_particles - world.size()) {
    return fault("count", scatter.count, "a world holds at most ", max_particles, " disks");
  }
  return std::nullopt;
}

}  // namespace detail

std::vector<ParticleId> scatter(World& world, const ScatterOptions& options) {
  refuse_any(detail::find_fault(options, world));

  // Two groups with one seed must not be thrown onto the same spots.
  detail::Random random(detail::seed_of(options, world.options()) ^
                        (std::uint64_t{world.size()} << 32U));

  std::vector<Particle> particles(static_cast<std::size_t>(options.count));
  for (Particle& particle : particles) particle = detail::random_disk(options, random);

  if (!detail::spread(particles, detail::region_of(options, world.options()), world,
                      {options, world}, random)) {
    detail::fail("count is ", options.count,
                 ", but no room was found for them all: ask for fewer, or for smaller ones");
  }
  return world.add(particles);
}

}  // namespace carom
