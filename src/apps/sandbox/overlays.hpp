#pragma once

#include <cstdint>
#include <vector>

#include <carom/carom.hpp>

#include "apps/sandbox/camera.hpp"

namespace carom::sandbox {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
  std::uint8_t alpha;
};

/// A line with round ends, in the world. With both ends on one spot it is a dot.
struct Stroke {
  Vec2 from;
  Vec2 to;
  /// In pixels.
  float half_width;
  Colour colour;
};

struct Overlays {
  bool cells = false;
  bool contacts = false;
  bool shapes = true;
  bool masks = true;
};

/// Lists what is drawn beside the disks, as far as the camera sees it.
class Sketch {
 public:
  /// `pixel` is the width of a thin line.
  void draw(const World& world, const Camera& camera, const Overlays& overlays, float pixel);
  void add_ring(const Circle& circle, float pixel);

  std::vector<Stroke> under_disks;
  std::vector<Stroke> over_disks;

 private:
  void add_cells(const World& world, const Camera& camera, float pixel);
  void add_obstacles(const Space& obstacles, const Camera& camera, const Overlays& overlays,
                     float pixel);
  void add_contacts(const World& world, const Camera& camera, float pixel);

  PairFinder finder_;
  std::vector<float> x_;
  std::vector<float> y_;
  std::vector<float> radius_;
};

}  // namespace carom::sandbox
