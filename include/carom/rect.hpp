#pragma once

namespace carom {

/// An axis-aligned rectangle, from its lowest corner. Final.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace carom
