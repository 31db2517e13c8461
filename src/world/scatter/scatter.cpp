#include <algorithm>
#include <cmath>
#include <numbers>

#include <carom/scatter.hpp>

#include "grid/circles.hpp"
#include "motion/physics.hpp"
#include "world/checks.hpp"
#include "world/fields.hpp"
#include "world/scatter/spread.hpp"

namespace carom {
namespace detail {
namespace {

/// Equal disks begin to freeze at 70%, and no longer settle quickly.
constexpr double fullest = 0.65;

Rect region_of(const ScatterOptions& scatter, const World& world) {
  return scatter.region.value_or(Rect{0, 0, world.options().size.x, world.options().size.y});
}

float area(float radius) { return std::numbers::pi_v<float> * radius * radius; }

std::optional<Fault> find_region_fault(const ScatterOptions& scatter, const World& world) {
  if (!scatter.region && world.options().size == Vec2{}) {
    return Fault{"region", "region is missing, and the world has no size to stand in for it"};
  }
  const Rect region = region_of(scatter, world);
  const Vec2 low{region.x, region.y};
  const Vec2 high = low + Vec2{region.width, region.height};
  const std::string shown =
      join("[", low.x, ", ", low.y, ", ", region.width, ", ", region.height, "]");
  if (!is_finite(high) || !(region.width > 0 && region.height > 0)) {
    return fault("region", shown, "must be finite, with a positive width and height");
  }
  if (2 * scatter.radius.max > std::min(region.width, region.height)) {
    return fault("radius", scatter.radius.max, "the disk must fit the region ", shown);
  }

  // The smallest disk and the largest stand for all.
  for (const auto end : {&Uniform::min, &Uniform::max}) {
    const float radius = scatter.radius.*end;
    const float mass = scatter.mass ? (*scatter.mass).*end : scatter.density.*end * area(radius);
    auto found = find_fault(Particle{{}, {}, radius, mass}, world.options());
    if (found) return found;
  }
  const Physics physics = physics_of(world.options());
  const auto leaves = [](const Axis& axis, float from, float to) {
    constexpr float rounding_of_a_sum = 1 + 0x1p-22F;
    return axis.boundary != Boundary::open && (from < 0 || to > axis.extent * rounding_of_a_sum);
  };
  if (leaves(physics.x, low.x, high.x) || leaves(physics.y, low.y, high.y)) {
    return fault("region", shown, "must lie inside the box of size ", world.options().size);
  }
  return std::nullopt;
}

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
  const Rect region = region_of(scatter, world);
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
  if (auto found = find_region_fault(scatter, world)) return found;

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
  detail::Random random(options.seed ^ (std::uint64_t{world.size()} << 32U));
  const auto draw = [&](Uniform range) { return random.uniform(range.min, range.max); };
  std::vector<Particle> particles(static_cast<std::size_t>(options.count));
  for (Particle& particle : particles) {
    const Vec2 direction = random.direction();
    particle.velocity = direction * draw(options.speed) + Vec2{};  // The sum turns -0 into 0.
    particle.radius = draw(options.radius);
    particle.mass =
        options.mass ? draw(*options.mass) : draw(options.density) * detail::area(particle.radius);
    detail::for_each_field<ScatterOptions>([&](const auto& field) {
      if constexpr (std::is_member_pointer_v<decltype(field.use)>)
        particle.*field.use = options.*field.member;
    });
  }

  if (!detail::spread(particles, detail::region_of(options, world), world, {options, world},
                      random)) {
    detail::fail("count is ", options.count,
                 ", but no room was found for them all: ask for fewer, or for smaller ones");
  }
  return world.add(particles);
}

}  // namespace carom
