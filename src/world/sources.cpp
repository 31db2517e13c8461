// A disk that was due in the middle of a step is added at its end, where it would have flown to by
// then. So a stream looks the same at any dt.

#include "world/sources.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "geometry/checks.hpp"
#include "geometry/convex.hpp"
#include "motion/drag.hpp"
#include "motion/walls.hpp"
#include "world/checks.hpp"
#include "world/scatter/new_disks.hpp"
#include "world/scatter/spread.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// The spots tried for each disk in a step. Where half are taken, one disk in four billion must
/// wait.
constexpr int most_tries = 32;

/// The disk after that long in free flight.
Particle flown(Particle disk, double time, const WorldOptions& options) {
  disk.radius += static_cast<float>(double{disk.growth_rate} * time);
  if (disk.pinned) return disk;
  const Vec2d pull = widened(options.gravity) * double{disk.gravity_scale} +
                     widened(disk.force) / double{disk.mass};
  const double decay = (double{options.drag} + double{disk.drag}) * time;
  const double mean = mean_of_decay(decay);
  const double of_fall = decay > 0x1p-20 ? (1 - mean) / decay : 0.5;
  const Vec2d velocity = widened(disk.velocity);
  disk.position =
      narrowed(widened(disk.position) + (velocity * mean + pull * (of_fall * time)) * time);
  disk.velocity = narrowed(velocity * (1 - mean * decay) + pull * (mean * time));
  return disk;
}

class Placer {
 public:
  Placer(const World& world, const ScatterOptions& disks)
      : options_(world.options()), region_(region_of(disks, options_)), blockers_(disks, world) {}

  /// One that would have hit something within its age stays where it is born.
  [[nodiscard]] std::optional<Particle> place(Particle disk, double age, Random& random) const {
    for (int tries = 0; tries < most_tries; ++tries) {
      disk.position = {region_.x + random.uniform(disk.radius, region_.width - disk.radius),
                       region_.y + random.uniform(disk.radius, region_.height - disk.radius)};
      if (!is_clear(disk)) continue;
      const Particle later = flown(disk, age, options_);
      return can_get_to(later, disk) ? later : disk;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_clear(const Particle& disk) const {
    const Circle circle{disk.position, disk.radius};
    return blockers_.disks_at(circle).empty() && blockers_.obstacles_at(circle).empty();
  }

  [[nodiscard]] bool can_get_to(const Particle& later, const Particle& disk) const {
    const Vec2 way = later.position - disk.position;
    const Vec2d end = widened(later.position);
    const Vec2 period = period_of(options_);
    return !find_fault(later, options_) && length(end) < double{farthest} &&
           (period.x == 0 || std::abs(way.x) < period.x) &&
           (period.y == 0 || std::abs(way.y) < period.y) &&
           within_walls(physics_of(options_), end, later.radius) == end &&
           !blockers_.block({disk.position, disk.radius}, way) && is_clear(later);
  }

  const WorldOptions& options_;
  Rect region_;
  Blockers blockers_;
};

}  // namespace

bool run_source(World& world, std::size_t place, double dt, Feed& feed, Buffer<ParticleId>& added) {
  const Source& source = world.options().sources[place];
  if (source.rate == 0) return true;
  const ScatterOptions disks = disks_of(source);
  const Placer placer(world, disks);
  const std::uint64_t seed = mix(mix(seed_of(disks, world.options())) ^ place);
  for (feed.due += double{source.rate} * dt; feed.due >= 1; --feed.due, ++feed.count) {
    // A disk that waits stays the same, or small ones would be favoured.
    Random for_disk(seed + mix(feed.count));
    Random for_spot(mix(seed + mix(feed.count)) ^ world.steps());
    const double age = std::min(dt, (feed.due - 1) / double{source.rate});
    const std::optional<Particle> disk = placer.place(random_disk(disks, for_disk), age, for_spot);
    if (!disk || world.size() == max_particles) {
      feed.due = 1;
      return false;
    }
    added.push_back(world.add(*disk));
  }
  return true;
}

}  // namespace carom::detail
