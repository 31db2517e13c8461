#pragma once

#include <optional>
#include <span>
#include <vector>

#include <carom/carom.hpp>

#include "apps/sandbox/camera.hpp"
#include "apps/sandbox/colouring.hpp"
#include "apps/sandbox/legend.hpp"
#include "apps/sandbox/simulation.hpp"

namespace carom::sandbox {

/// A line with round ends, in the world. With both ends on one spot it is a dot.
struct Stroke {
  Vec2 from;
  Vec2 to;
  /// In pixels.
  float half_width;
  Colour colour;
};

struct Disk {
  Vec2 centre;
  float radius;
  /// Of its spoke.
  float angle;
  Colour colour;
};

/// Of a filled triangle.
struct Corner {
  Vec2 at;
  Colour colour;
};

/// What is drawn beside the disks.
struct Overlays {
  bool cells = false;
  bool contacts = false;
  bool shapes = true;
  bool outlines = true;
  bool links = true;
  bool spin = true;

  friend bool operator==(const Overlays&, const Overlays&) = default;
};

/// Lists what is to be drawn, as far as the camera sees it. It knows nothing of OpenGL.
class Sketch {
 public:
  struct View {
    const Camera& camera;
    Overlays overlays;
    Colouring colouring;
    /// The width of a thin line, in pixels.
    float pixel;
  };

  void draw(const Simulation& simulation, const Plots& plots, const View& view);
  /// Of the pointer's brush.
  void add_ring(const Circle& circle, float pixel);

  /// Whether the grid's cells are wide enough to be drawn.
  [[nodiscard]] static bool can_show_cells(const World& world, const Camera& camera, float pixel);

  // In the order of drawing.

  std::vector<Corner> fills;
  std::vector<Stroke> under_disks;
  std::vector<Disk> disks;
  bool has_spokes = false;
  std::vector<Stroke> over_disks;
  /// These alone are not clipped to the box.
  std::vector<Stroke> over_all;

  Legend legend;

 private:
  // sketch.cpp
  void add_disks(const Simulation& simulation, const View& view);
  void add_cells(const World& world, const View& view);
  void add_periodic_edges(const World& world, const View& view);
  void add_links(const World& world, const View& view);
  void add_contacts(const World& world, const View& view);
  /// Across a periodic edge, it is drawn on both sides.
  void add_line_between(const World& world, Stroke line);

  // sketch_obstacles.cpp
  void add_obstacles(const Space& obstacles, const View& view);
  void add_shape(const Shape& shape, Colour colour, const View& view);
  void add_mask(const PlacedMask& placed, Colour colour, const View& view);
  void add_polygon(std::span<const Vec2> corners, Colour colour);
  static void add_arc(std::vector<Stroke>& strokes, const Arc& arc, float half_width,
                      Colour colour);

  /// By row of the world's columns.
  std::vector<Colour> colours_;
  Loads loads_;
  std::optional<std::uint64_t> revision_of_loads_;
  std::vector<Rect> runs_;
};

}  // namespace carom::sandbox
