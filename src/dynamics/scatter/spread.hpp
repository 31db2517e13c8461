#pragma once

#include <span>

#include <carom/rect.hpp>
#include <carom/world.hpp>

#include "platform/random.hpp"

namespace carom::detail {

/// Gives the particles random positions in the region, clear of each other and of the world's
/// disks and solid obstacles. Returns false if it finds no room for them all.
[[nodiscard]] bool spread(std::span<Particle> particles, const Rect& region, const World& world,
                          Random& random);

}  // namespace carom::detail
