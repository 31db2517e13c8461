#pragma once

// Shapes, and the tests between two of them. Each function takes any shapes, and throws `Error` if
// one has a negative size, a polygon is not convex, or a number is NaN or beyond 1e18 in size.

#include <concepts>
#include <cstdint>
#include <numbers>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include <carom/mask.hpp>
#include <carom/rect.hpp>
#include <carom/vec2.hpp>

namespace carom {

/// Filled. Final.
struct Circle {
  Vec2 centre = {};
  float radius = 0;

  friend constexpr bool operator==(const Circle&, const Circle&) = default;
};

/// A straight line with no thickness. Final.
struct Segment {
  Vec2 start = {};
  Vec2 end = {};

  friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

/// The set pixels of a mask, as squares. Its rows follow each other along +y.
struct PlacedMask {
  Mask mask = {};
  /// The low corner of the pixel (0, 0).
  Vec2 corner = {};
  /// The side of a pixel, as a length.
  float pixel_size = 1;

  friend bool operator==(const PlacedMask&, const PlacedMask&) = default;
};

/// All that lies within `radius` of a straight line. Final.
struct Capsule {
  Vec2 start = {};
  Vec2 end = {};
  float radius = 0;

  friend constexpr bool operator==(const Capsule&, const Capsule&) = default;
};

/// Filled and convex, with 3 to 256 corners that go round either way. Final.
struct Polygon {
  std::vector<Vec2> points = {};

  friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// A curved line with no thickness, from one angle up to the other. Angles are in radians, from +x
/// toward +y. By default it is a whole ring. Final.
struct Arc {
  Vec2 centre = {};
  float radius = 0;
  float from = 0;
  float to = 2 * std::numbers::pi_v<float>;

  friend constexpr bool operator==(const Arc&, const Arc&) = default;
};

/// A `Vec2` is a point. Later releases may add alternatives, at the end.
using Shape = std::variant<Vec2, Circle, Rect, Segment, PlacedMask, Capsule, Polygon, Arc>;

/// Whether rectangles and pixels that only share an edge overlap, and whether they hold the points
/// on their high edges. All other shapes always overlap what they touch.
enum class Touching : std::uint8_t { ignored, counts };

/// The enumerator as it is spelled in code.
[[nodiscard]] std::string_view name(Touching touching);

/// An empty rectangle or mask overlaps nothing.
[[nodiscard]] bool overlaps(const Shape& first, const Shape& second,
                            Touching touching = Touching::ignored);

/// The shortest way for one shape out of another. With a mask it is a short one, and so it is
/// between an arc and anything but a point or a circle.
struct Contact {
  /// Of length 1. Moved by `normal * depth`, the first shape just touches the second.
  Vec2 normal = {};
  float depth = 0;
  /// Where they would then touch.
  Vec2 point = {};
};

/// There is one just if the two overlap.
[[nodiscard]] std::optional<Contact> contact(const Shape& first, const Shape& second,
                                             Touching touching = Touching::ignored);

/// Where a moving shape runs into another.
struct SweepHit {
  /// Of the motion, from 0 to 1.
  float fraction = 0;
  /// Of length 1, from the other shape toward the moving one.
  Vec2 normal = {};
  /// Where they then touch.
  Vec2 point = {};
};

/// A point makes a ray. A shape that starts inside the other has a hit at 0, with the normal
/// and point of their `contact`. One that slides along it, grazes it or leaves it has none.
[[nodiscard]] std::optional<SweepHit> sweep(const Shape& moving, Vec2 motion, const Shape& other);

/// A point itself, the centre of a circle or arc, the start of a segment or capsule, a polygon's
/// first corner, or the low corner of a rectangle or mask.
[[nodiscard]] Vec2 position_of(const Shape& shape);

/// For a mask, these go around its set pixels.
[[nodiscard]] Rect bounding_rect(const Shape& shape);
[[nodiscard]] Circle bounding_circle(const Shape& shape);

/// A copy, that far off.
[[nodiscard]] Shape moved(const Shape& shape, Vec2 offset);
/// A copy, scaled about its centre, which for a mask is that of its whole image. `factor` must not
/// be negative.
[[nodiscard]] Shape scaled(const Shape& shape, float factor);

/// The same two, for a result of the type that was given.
template <std::convertible_to<Shape> Kind>
[[nodiscard]] Kind moved(const Kind& shape, Vec2 offset) {
  return std::get<Kind>(moved(Shape(shape), offset));
}
template <std::convertible_to<Shape> Kind>
[[nodiscard]] Kind scaled(const Kind& shape, float factor) {
  return std::get<Kind>(scaled(Shape(shape), factor));
}

}  // namespace carom
