#include <algorithm>
#include <utility>

#include "dynamics/images.hpp"
#include "dynamics/world_state.hpp"
#include "geometry/checks.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

using namespace detail::geometry;
using detail::space::Capsule;

/// A disk, or a periodic image of it.
struct Candidate {
  ParticleId id;
  Circle circle;
};

bool is_before(const ParticleCastHit& a, const ParticleCastHit& b) {
  return std::pair(a.fraction, a.id) < std::pair(b.fraction, b.id);
}

ParticleCastHit hit_of(ParticleId id, const Impact& impact) {
  return {id, impact.fraction, impact.normal, impact.point};
}

}  // namespace

/// As `Tier::search`, for the disks that have any of those layers.
template <class Find>
void World::State::search(const Capsule& capsule, Layers layers, const Find& find) const {
  const auto search_image = [&](Vec2d shift) {
    double limit = go_on;
    index.search(
        {disks, ids, options.threads, options.simd},
        {capsule.from - shift, capsule.to - shift, capsule.radius}, [&](std::uint32_t row) {
          if ((kinds[disks.tag_of(row)].layer & layers) == 0) return limit;
          const Vec2 centre = narrowed(Vec2d{disks.x[row], disks.y[row]} + shift);
          return limit =
                     find(Candidate{ids.id_in_use(disks.index[row]), {centre, disks.radius[row]}});
        });
  };
  // No disk sticks out of a periodic box by more than a quarter of it.
  const Vec2d margin = widened(period()) / 4 + Vec2d{capsule.radius, capsule.radius};
  detail::for_each_shift(
      period(),
      {lower(capsule.from, capsule.to) - margin, higher(capsule.from, capsule.to) + margin},
      capsule.from, search_image);
}

std::vector<ParticleId> World::query(const Shape& shape, Layers layers,
                                     const ParticleFilter& filter) const {
  check(shape);
  std::vector<ParticleId> found;
  state_->search(detail::space::capsule_around(hull_of(shape)), layers, [&](const Candidate& disk) {
    if (shapes_overlap(shape, disk.circle, Touching::ignored)) found.push_back(disk.id);
    return go_on;
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  if (filter) std::erase_if(found, [&](ParticleId id) { return !filter(id); });
  return found;
}

std::optional<ParticleId> World::nearest(Vec2 point, Layers layers, float within,
                                         const ParticleFilter& filter) const {
  check_point("the point", point);
  if (!(within >= 0)) detail::fail("within is ", within, ", but must not be negative");
  if (size() == 0) return std::nullopt;

  // In ever wider circles, which grow ever faster. Beyond the widest, float32 has no positions.
  constexpr double widest = 1e39;
  const Vec2d centre = widened(point);
  const Vec2 period = state_->period();
  double growth = 4;
  for (double reach = growth * double{state_->disks.radius[0]};; reach *= growth, growth *= 2) {
    const double most = std::min({reach, double{within}, widest});
    std::optional<std::pair<double, ParticleId>> best;
    state_->search({centre, centre, most}, layers, [&](const Candidate& disk) {
      const Vec2d offset = widened(disk.circle.centre) - centre;
      const std::pair found(length(offset) - double{disk.circle.radius}, disk.id);
      if (found.first <= most && (!best || found < *best) && (!filter || filter(disk.id)))
        best = found;
      return go_on;
    });
    if (best) return best->second;
    if (most < reach || (period.x > 0 && period.y > 0 && most > double{period.x + period.y}))
      return std::nullopt;
  }
}

std::optional<ParticleCastHit> World::cast(const Shape& shape, Vec2 motion, Layers layers,
                                           const ParticleFilter& filter) const {
  check(shape);
  check_finite("the motion", motion);
  const Vec2d way = exact_motion(shape, motion);
  std::optional<ParticleCastHit> first;
  state_->search(detail::space::capsule_around(hull_of(shape), way), layers,
                 [&](const Candidate& disk) {
                   const auto impact = rough_sweep(shape, way, disk.circle);
                   if (impact && (!first || is_before(hit_of(disk.id, *impact), *first)) &&
                       (!filter || filter(disk.id))) {
                     first = hit_of(disk.id, refined(*impact, shape, disk.circle));
                   }
                   return first ? double{std::nextafter(first->fraction, 1.0F)} : go_on;
                 });
  return first;
}

std::vector<ParticleCastHit> World::cast_all(const Shape& shape, Vec2 motion, Layers layers,
                                             const ParticleFilter& filter) const {
  check(shape);
  check_finite("the motion", motion);
  const Vec2d way = exact_motion(shape, motion);
  std::vector<ParticleCastHit> hits;
  state_->search(detail::space::capsule_around(hull_of(shape), way), layers,
                 [&](const Candidate& disk) {
                   if (const auto impact = rough_sweep(shape, way, disk.circle)) {
                     hits.push_back(hit_of(disk.id, refined(*impact, shape, disk.circle)));
                   }
                   return go_on;
                 });
  // Of the images of one disk, the first stands for all.
  std::ranges::sort(hits, {},
                    [](const ParticleCastHit& hit) { return std::pair(hit.id, hit.fraction); });
  hits.erase(std::ranges::unique(hits, {}, &ParticleCastHit::id).begin(), hits.end());
  std::ranges::sort(hits, is_before);
  if (filter) std::erase_if(hits, [&](const ParticleCastHit& hit) { return !filter(hit.id); });
  return hits;
}

}  // namespace carom
