#include "space/queries.hpp"

#include <algorithm>

#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"

namespace carom::detail::space {
namespace {

bool is_before(const ColliderCastHit& a, const ColliderCastHit& b) {
  return std::pair(a.fraction, a.id) < std::pair(b.fraction, b.id);
}

/// `take` is given each hit, as yet unrefined, and returns how far to go on.
template <class Take>
void for_each_hit(const Colliders& colliders, const Shape& shape, Vec2 motion, Layers layers,
                  const Take& take) {
  const Vec2d way = exact_motion(shape, motion);
  double limit = go_on;
  colliders.search(tube_around(hull_of(shape), way), layers, [&](std::uint32_t index) {
    if (const auto hit = rough_sweep(shape, way, colliders[index].shape)) {
      limit =
          take(ColliderCastHit{colliders.ids().id(index), hit->fraction, hit->normal, hit->point});
    }
    return limit;
  });
}

void refine(const Colliders& colliders, const Shape& shape, ColliderCastHit& hit) {
  const SweepHit impact =
      refined({hit.fraction, hit.normal, hit.point}, shape, colliders[hit.id.index].shape);
  hit = {hit.id, impact.fraction, impact.normal, impact.point};
}

}  // namespace

std::vector<ColliderId> query(const Colliders& colliders, const Shape& shape,
                              const Wanted& wanted) {
  std::vector<ColliderId> found;
  colliders.search(tube_around(hull_of(shape)), wanted.layers, [&](std::uint32_t index) {
    if (shapes_overlap(shape, colliders[index].shape, colliders.options().touching)) {
      found.push_back(colliders.ids().id(index));
    }
    return go_on;
  });
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(found, [&](ColliderId id) { return !wanted.accepts(id); });
  return found;
}

std::optional<ColliderCastHit> cast(const Colliders& colliders, const Shape& shape, Vec2 motion,
                                    const Wanted& wanted) {
  std::optional<ColliderCastHit> first;
  for_each_hit(colliders, shape, motion, wanted.layers, [&](const ColliderCastHit& hit) {
    if ((!first || is_before(hit, *first)) && wanted.accepts(hit.id)) first = hit;
    // A fraction that is tiny for float32 is not as exact as the search assumes.
    return first ? double{std::nextafter(first->fraction, 1.0F)} : go_on;
  });
  if (first) refine(colliders, shape, *first);
  return first;
}

std::vector<ColliderCastHit> cast_all(const Colliders& colliders, const Shape& shape, Vec2 motion,
                                      const Wanted& wanted) {
  std::vector<ColliderCastHit> hits;
  for_each_hit(colliders, shape, motion, wanted.layers, [&](const ColliderCastHit& hit) {
    hits.push_back(hit);
    return go_on;
  });
  std::sort(hits.begin(), hits.end(), is_before);
  const auto is_same = [](const ColliderCastHit& a, const ColliderCastHit& b) {
    return a.id == b.id;
  };
  hits.erase(std::unique(hits.begin(), hits.end(), is_same), hits.end());
  std::erase_if(hits, [&](const ColliderCastHit& hit) { return !wanted.accepts(hit.id); });
  for (ColliderCastHit& hit : hits) refine(colliders, shape, hit);
  return hits;
}

}  // namespace carom::detail::space
