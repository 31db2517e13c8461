#pragma once

#include <optional>
#include <utility>

#include <carom/collider.hpp>

namespace carom::detail::space {

/// A collider as searches meet it, with its shape posed. It leaves out the fields of a machine,
/// which few have, and which would slow down each pass over many.
struct Placed {
  Shape shape = {};
  /// One that is not in use has none.
  Layers layer = 0;
  Layers collides_with = all_layers;
  bool sensor = false;
  Vec2 one_way = {};
  Vec2 velocity = {};
  std::optional<Material> material = std::nullopt;
};

/// Between a `Placed` and a `Collider`.
template <class To>
To with_shape(Shape shape, const auto& from) {
  return {std::move(shape), from.layer,    from.collides_with, from.sensor,
          from.one_way,     from.velocity, from.material};
}

/// Whether it has more than a `Placed` holds.
inline bool is_machine(const Collider& collider) {
  return with_shape<Collider>(collider.shape, collider) != collider;
}

}  // namespace carom::detail::space
