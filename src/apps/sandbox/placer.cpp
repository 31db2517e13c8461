#include "apps/sandbox/placer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "apps/sandbox/sample.hpp"
#include "platform/random.hpp"

namespace carom::sandbox {
namespace {

constexpr double fullest = 0.5;
constexpr double full_after_growth = 0.35;

constexpr std::size_t tries_per_disk = 16;
constexpr std::size_t sprayed_at_once = 4;

/// Leaves out the extremes, such as a few giants.
ScatterOptions recipe_of(const std::vector<Particle>& sample) {
  const auto usual = [&](const auto& value) {
    std::vector<float> values(sample.size());
    std::ranges::transform(sample, values.begin(), value);
    std::ranges::sort(values);
    const std::size_t outliers = values.size() / 50;
    return Uniform(values[outliers], values[values.size() - 1 - outliers]);
  };
  return {.radius = usual([](const Particle& disk) { return disk.radius; }),
          .speed = usual(speed_of),
          .density = usual(density_of)};
}

}  // namespace

Placer::Placer(const World& world, const Rect& bounds)
    : recipe_{.radius = std::min(bounds.width, bounds.height) / 200}, bounds_(bounds) {
  std::vector<Particle> sample = sample_of(world);
  for (const Particle& disk : sample) origins_.push_back(disk.position);
  if (!sample.empty()) recipe_ = recipe_of(sample);
}

template <class IsWanted>
std::size_t Placer::try_places(World& world, const Rect& region, std::size_t count,
                               std::uint64_t seed, const IsWanted& is_wanted) const {
  detail::Random random(seed);
  const auto draw = [&](Uniform range) { return random.uniform(range.min, range.max); };
  const Vec2 size = world.options().size;
  std::vector<Particle> disks;
  Space taken;
  for (std::size_t tried = 0; tried < tries_per_disk * count && disks.size() < count; ++tried) {
    const Circle place{
        {draw({region.x, region.x + region.width}), draw({region.y, region.y + region.height})},
        draw(recipe_.radius)};
    const auto [x, y] = place.centre;
    const bool is_outside =
        size != Vec2{} && std::min({x, y, size.x - x, size.y - y}) < place.radius;
    if (is_outside || !taken.query(place).empty() || !world.query(place).empty() ||
        !world.obstacles().query(place).empty() || !is_wanted(place.centre, tried))
      continue;
    taken.add({place});
    Particle& disk = disks.emplace_back(Particle{.position = place.centre, .radius = place.radius});
    disk.velocity = random.direction();
    disk.velocity *= draw(recipe_.speed);
    disk.mass *= draw(recipe_.density);
  }
  return world.add(disks).size();
}

void Placer::fill_box(World& world, std::size_t count, std::uint64_t seed) const {
  const WorldOptions before = world.options();
  const double low = recipe_.radius.min;
  const double high = recipe_.radius.max;
  const double area =
      std::numbers::pi * static_cast<double>(count) * (low * low + low * high + high * high) / 3;
  const double full =
      world.area_fraction().value_or(0) + area / (double{before.size.x} * double{before.size.y});
  WorldOptions grown = before;
  if (full > fullest) grown.size *= static_cast<float>(std::sqrt(full / full_after_growth));
  world.set_options(grown);
  ScatterOptions more = recipe_;
  more.count = count;
  more.seed = seed;
  try {
    scatter(world, more);
  } catch (const Error&) {
    world.set_options(before);
    throw;
  }
}

std::size_t Placer::spread(World& world, std::size_t count, std::uint64_t seed) const {
  const Space& obstacles = std::as_const(world).obstacles();
  const std::vector<LinkId> links = world.links();
  // Obstacles and links would not grow with the box.
  if (world.options().size != Vec2{} && obstacles.size() == 0 && links.empty()) {
    fill_box(world, count, seed);
    return count;
  }
  const ColliderFilter is_solid = [&](ColliderId id) { return !obstacles.get(id).sensor; };
  std::vector<bool> linked(world.index_limit());
  for (const LinkId id : links)
    linked[world.get_link(id).first.index] = linked[world.get_link(id).second.index] = true;
  const ParticleFilter is_linked = [&](ParticleId id) { return linked[id.index]; };
  return try_places(world, bounds_, count, seed, [&](Vec2 place, std::size_t tried) {
    // A place under linked disks may be inside a ring of them.
    if (!links.empty() &&
        world.cast(Circle{place, recipe_.radius.min}, {0, bounds_.height}, all_layers, is_linked))
      return false;
    if (origins_.empty()) return true;
    const Vec2 origin = origins_[tried % origins_.size()];
    return !obstacles.cast(place, origin - place, all_layers, is_solid);
  });
}

void Placer::spray(World& world, const Circle& circle, std::uint64_t seed) const {
  try_places(world, bounding_rect(circle), sprayed_at_once, seed,
             [&](Vec2 place, std::size_t /*tried*/) { return overlaps(place, circle); });
}

}  // namespace carom::sandbox
