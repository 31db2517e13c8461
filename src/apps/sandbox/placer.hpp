#pragma once

#include <cstdint>
#include <vector>

#include <carom/carom.hpp>

namespace carom::sandbox {

/// Adds disks like those that a scene began with.
class Placer {
 public:
  /// `bounds` is the box, or else all that there is to see.
  Placer(const World& world, const Rect& bounds);

  /// Spreads them over the bounds, and returns how many found room. An empty box that would get
  /// over half full grows first. Throws `Error`, and changes nothing, if the world refuses them.
  std::size_t spread(World& world, std::size_t count, std::uint64_t seed) const;
  /// Adds a few within the circle, if it has room.
  void spray(World& world, const Circle& circle, std::uint64_t seed) const;

 private:
  void fill_box(World& world, std::size_t count, std::uint64_t seed) const;
  /// Tries random places in the region, and takes those that are free and that `is_wanted`.
  template <class IsWanted>
  std::size_t try_places(World& world, const Rect& region, std::size_t count, std::uint64_t seed,
                         const IsWanted& is_wanted) const;

  ScatterOptions recipe_;
  Rect bounds_;
  /// Where some of the scene's disks began. A place that none of these can see may be sealed off.
  std::vector<Vec2> origins_;
};

}  // namespace carom::sandbox
