#pragma once

// The searches of `Space`, on arguments that have been checked.

#include <optional>
#include <vector>

#include "space/colliders.hpp"

namespace carom::detail::space {

/// What a search is for.
struct Wanted {
  Layers layers;
  const ColliderFilter& filter;
  /// The collider that asks, if one does.
  ColliderId self = {};

  [[nodiscard]] bool accepts(ColliderId id) const { return id != self && (!filter || filter(id)); }
};

std::vector<ColliderId> query(const Colliders& colliders, const Shape& shape, const Wanted& wanted);

std::optional<ColliderCastHit> cast(const Colliders& colliders, const Shape& shape, Vec2 motion,
                                    const Wanted& wanted);
std::vector<ColliderCastHit> cast_all(const Colliders& colliders, const Shape& shape, Vec2 motion,
                                      const Wanted& wanted);

/// Throws `Error` beyond the option `max_pairs`.
std::vector<ColliderPair> pairs(const Colliders& colliders, Layers first, Layers second);

/// The shape is a rectangle or a circle. Throws `Error` if it would end out of range.
SlideResult slide(const Colliders& colliders, const Shape& shape, Vec2 motion,
                  const SlideOptions& options, ColliderId self, const DiskSearch* disks);

Drawing draw(const Colliders& colliders, const DrawOptions& options);

}  // namespace carom::detail::space
