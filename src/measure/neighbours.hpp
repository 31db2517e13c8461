#pragma once

#include <cstdint>
#include <span>

#include <carom/world.hpp>

#include "platform/function_ref.hpp"

namespace carom::detail {

/// Two rows of `World::particles()`, and the distance of their centres' nearest images.
struct Neighbours {
  std::uint32_t a;
  std::uint32_t b;
  double distance;
};

/// Gives the rows these radii, and shows `visit` each pair that then touches, once. It is called
/// with some at a time, in no fixed order, and by one thread at a time. However many pairs there
/// are, it takes little memory. The radii must suit the world's period.
void for_all_neighbours(const World& world, std::span<const float> radius,
                        FunctionRef<void(std::span<const Neighbours>)> visit);

}  // namespace carom::detail
