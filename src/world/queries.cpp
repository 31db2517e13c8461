// Queries and casts among a world's disks.

#include <algorithm>
#include <utility>

#include "geometry/checks.hpp"
#include "geometry/shapes.hpp"
#include "motion/images.hpp"
#include "world/state.hpp"

namespace carom {
namespace {

using namespace detail::geometry;
using detail::space::Tube;

/// A disk, or a periodic image of it.
struct Candidate {
  ParticleId id;
  Circle circle;
};

bool is_before(const ParticleCastHit& a, const ParticleCastHit& b) {
  return std::pair(a.fraction, a.id) < std::pair(b.fraction, b.id);
}

ParticleCastHit hit_of(ParticleId id, const SweepHit& impact) {
  return {id, impact.fraction, impact.normal, impact.point};
}

}  // namespace

/// As `Tier::search`, with `find(row, shift)` for a periodic image of a disk.
template <class Find>
void World::State::search(const Tube& tube, const Find& find) const {
  const auto search_image = [&](Vec2d shift) {
    index.search({disks, ids, detail::machine_of(options)},
                 {tube.from - shift, tube.to - shift, tube.radius},
                 [&](std::uint32_t row) { return find(row, shift); });
  };
  // No disk sticks out of a periodic box by more than a quarter of it.
  const Vec2d margin = widened(period()) / 4 + Vec2d{tube.radius, tube.radius};
  detail::for_each_shift(period(),
                         {lower(tube.from, tube.to) - margin, higher(tube.from, tube.to) + margin},
                         tube.from, search_image);
}

/// The same with `find(candidate)`, for the disks that have any of those layers.
template <class Find>
void World::State::search(const Tube& tube, Layers layers, const Find& find) const {
  if (!kinds.has_any_of(layers)) return;
  double limit = go_on;
  search(tube, [&](std::uint32_t row, Vec2d shift) {
    if (!is_in(layers, row)) return limit;
    const Vec2 centre = narrowed(Vec2d{disks.x[row], disks.y[row]} + shift);
    return limit = find(Candidate{ids.id_in_use(disks.index[row]), {centre, disks.radius[row]}});
  });
}

/// The same with `find(candidate, impact)`, for the disks that a moving shape runs into. The impact
/// is rough: refining it pays only for a hit that is kept.
template <class Find>
void World::State::search_way(const Shape& shape, Vec2 motion, Layers layers,
                              const Find& find) const {
  detail::geometry::check(shape);
  check_finite("the motion", motion);
  const Vec2d way = exact_motion(shape, motion);
  double limit = go_on;
  search(detail::space::tube_around(hull_of(shape), way), layers, [&](const Candidate& disk) {
    if (const auto impact = rough_sweep(shape, way, disk.circle)) limit = find(disk, *impact);
    return limit;
  });
}

SlideResult World::move_and_slide(ColliderId id, Vec2 motion, const SlideOptions& options,
                                  Layers solid_disks) {
  const auto find_disks = [&](const Tube& tube,
                              detail::FunctionRef<double(ParticleId, const Convex&)> visit) {
    state_->search(tube, solid_disks,
                   [&](const Candidate& disk) { return visit(disk.id, hull_of(disk.circle)); });
  };
  return state_->obstacles.move_and_slide(id, motion, options, find_disks);
}

std::vector<ParticleId> World::ids(Layers layers) const {
  std::vector<ParticleId> found;
  if (!state_->kinds.has_any_of(layers)) return found;
  for (std::uint32_t index = 0; index < state_->ids.index_limit(); ++index) {
    if (!state_->ids.is_in_use(index)) continue;
    const ParticleId id = state_->ids.id_in_use(index);
    if (state_->is_in(layers, state_->row(id))) found.push_back(id);
  }
  return found;
}

std::vector<ParticleId> World::query(const Shape& shape, Layers layers,
                                     const ParticleFilter& filter) const {
  check(shape);
  std::vector<ParticleId> found;
  state_->search(detail::space::tube_around(hull_of(shape)), layers, [&](const Candidate& disk) {
    if (shapes_overlap(shape, disk.circle, Touching::ignored)) found.push_back(disk.id);
    return go_on;
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  if (filter) std::erase_if(found, [&](ParticleId id) { return !filter(id); });
  return found;
}

std::optional<ParticleId> World::nearest(Vec2 point, Layers layers, float max_distance,
                                         const ParticleFilter& filter) const {
  check_point("the point", point);
  if (!(max_distance >= 0))
    detail::fail("max_distance is ", max_distance, ", but must not be negative");
  const detail::Columns& disks = state_->disks;
  if (!state_->kinds.has_any_of(layers)) return std::nullopt;

  const Vec2d centre = widened(point);
  const Vec2 period = state_->period();
  std::pair<double, ParticleId> best{max_distance, {~0U, ~0U}};
  const auto consider = [&](std::uint32_t row) {
    if (!state_->is_in(layers, row)) return;
    const Vec2d offset = Vec2d{disks.x[row], disks.y[row]} - centre;
    const double distance =
        length(offset - detail::nearest_shift(offset, period)) - double{disks.radius[row]};
    if (distance > best.first) return;
    const std::pair found(distance, state_->ids.id_in_use(disks.index[row]));
    if (found < best && (!filter || filter(found.second))) best = found;
  };

  // In ever wider circles, for as long as that costs less than going through all the rows.
  constexpr double growth = 4;
  constexpr std::size_t rows_per_find = 64;
  constexpr std::size_t most_circles = 8;
  double reach = disks.radius[0];
  for (std::size_t found = 0, circles = 1; !(best.first <= reach && circles > 1); ++circles) {
    if (found * rows_per_find > size() || circles > most_circles) {
      for (std::uint32_t row = 0; row < disks.size(); ++row) consider(row);
      break;
    }
    reach = std::min(reach * growth, double{max_distance});
    state_->search({centre, centre, reach}, [&](std::uint32_t row, Vec2d) {
      ++found;
      consider(row);
      return go_on;
    });
  }
  return contains(best.second) ? std::optional(best.second) : std::nullopt;
}

std::optional<ParticleCastHit> World::cast(const Shape& shape, Vec2 motion, Layers layers,
                                           const ParticleFilter& filter) const {
  std::optional<ParticleCastHit> first;
  state_->search_way(shape, motion, layers, [&](const Candidate& disk, const auto& impact) {
    if ((!first || is_before(hit_of(disk.id, impact), *first)) && (!filter || filter(disk.id))) {
      first = hit_of(disk.id, refined(impact, shape, disk.circle));
    }
    return first ? double{std::nextafter(first->fraction, 1.0F)} : go_on;
  });
  return first;
}

std::vector<ParticleCastHit> World::cast_all(const Shape& shape, Vec2 motion, Layers layers,
                                             const ParticleFilter& filter) const {
  std::vector<ParticleCastHit> hits;
  state_->search_way(shape, motion, layers, [&](const Candidate& disk, const auto& impact) {
    hits.push_back(hit_of(disk.id, refined(impact, shape, disk.circle)));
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
