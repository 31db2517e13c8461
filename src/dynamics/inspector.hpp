#pragma once

// For the viewer's overlays. It is not installed.

#include <cstdint>

#include <carom/world.hpp>

namespace carom::detail {

/// How the last step laid the common disks out.
class Inspector {
 public:
  /// Cells start at the origin. 0 before the first step.
  static float cell_side(const World& world);
  /// Each task took this many consecutive rows.
  static std::uint32_t strip_rows(const World& world);
};

}  // namespace carom::detail
