#pragma once

#include <cstdint>
#include <string_view>

namespace carom {

/// What happens at the two ends of one axis of the box.
enum class Boundary : std::uint8_t {
  walls,     ///< Disks bounce.
  open,      ///< Disks fly on.
  periodic,  ///< Disks that leave at one end come in at the other, and meet across the edge.
};

/// A boundary for each axis. One `Boundary` converts to the same on both. Final.
struct Boundaries {
  Boundary x;
  Boundary y;

  constexpr Boundaries(Boundary both) : x(both), y(both) {}
  constexpr Boundaries(Boundary along_x, Boundary along_y) : x(along_x), y(along_y) {}
  friend constexpr bool operator==(Boundaries, Boundaries) = default;
};

/// The enumerator as it is spelled in code and scene files.
[[nodiscard]] std::string_view name(Boundary boundary);

}  // namespace carom
