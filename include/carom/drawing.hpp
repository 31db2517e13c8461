#pragma once

// What a `Space` holds, as lines and circles for any renderer.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <carom/collider.hpp>
#include <carom/shapes.hpp>

namespace carom {

/// For `Space::draw`.
struct DrawOptions {
  /// Only the colliders that have any of these.
  Layers layers = all_layers;
  /// Only the colliders that overlap this, such as the screen.
  std::optional<Rect> region = std::nullopt;
  /// Adds the cells that those occupy.
  bool cells = false;
  /// Adds the contacts between these two groups, as `Space::pairs` takes them.
  Layers contacts_of = 0;
  Layers contacts_with = all_layers;
};

/// In the space's own coordinates.
struct Drawing {
  /// A part of a collider's outline. Final.
  template <class Figure>
  struct Outline {
    Figure figure;
    ColliderId id;
    Layers layer;
  };

  /// The colliders. A point is a circle of radius 0, and a ring is in `arcs`. A capsule is two
  /// lines and two arcs, and rectangles, polygons and masks are lines.
  std::vector<Outline<Circle>> circles;
  std::vector<Outline<Segment>> lines;
  std::vector<Rect> cells;
  std::vector<Contact> contacts;
  std::vector<Outline<Arc>> arcs;
};

/// For `to_svg`.
struct SvgOptions {
  /// By default, +y points down the page, as on a screen.
  bool y_up = false;
};

/// A whole SVG file, with a colour for each layer.
[[nodiscard]] std::string to_svg(const Drawing& drawing, const SvgOptions& options = {});

}  // namespace carom
