#pragma once

// Hits on walls and obstacles. Gravity bends a path relative to those, so this works in double.

#include <cstdint>
#include <span>

#include "impacts/predict.hpp"
#include "response/plane.hpp"

namespace carom::detail {

/// As a `Prediction`.
struct StaticHit {
  float time;
  std::uint32_t row;
  std::uint32_t other;
  Vec2 normal;
};

/// Appends the first hit on a wall and the first on an obstacle, for each of up to a block of disks
/// that has one. `bounds` are those of the `disks`, which are among the `rows`.
///
/// At the part's start, `sunk` gets the disks that begin it inside an obstacle. Later it is null.
void predict_static(Rows rows, std::span<const std::uint32_t> disks, const Circles& bounds,
                    Buffer<StaticHit>& hits, Buffer<std::uint32_t>* sunk);

/// What a disk with that path and material touches in that hit.
StaticContact contact_of(const PartStart& start, const StaticHit& hit, const Path& path,
                         Material material);

/// Whether the disk may come to rest on it within the part, and so needs lasting contacts.
bool settles(const Part& part, const StaticContact& contact, const Path& path, float time);

/// Gives the disk its new path. Returns the normal impulse, over its mass.
float resolve_static(const Part& part, const StaticHit& hit, StaticContact contact,
                     double shortest_hop, Path& path);

}  // namespace carom::detail
