#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <carom/world.hpp>

#include "apps/sandbox/legend.hpp"
#include "apps/sandbox/plots.hpp"

namespace carom::sandbox {

enum class Colouring : std::uint8_t { density, speed, strip, force, sleep };

/// The lasting contacts, and what they add up to.
struct Loads {
  std::vector<LastingContact> contacts;
  /// By index: the sum of the normal forces on each disk.
  std::vector<float> of_disks;
  /// What few disks exceed.
  float top = 0;

  void measure(const World& world);
};

/// Whether a step has more than one.
[[nodiscard]] bool has_strips(const World& world);

/// Gives each row of the world's columns a colour, and says in `legend` what they mean. `loads`
/// counts only for `Colouring::force`.
void colour_disks(const World& world, Colouring colouring, const Plots& plots, const Loads& loads,
                  std::vector<Colour>& colours, Legend& legend);

}  // namespace carom::sandbox
