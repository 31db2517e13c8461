#pragma once

#include <optional>
#include <vector>

#include <carom/collider.hpp>
#include <carom/particle.hpp>
#include <carom/vec2.hpp>

namespace carom {

/// For `Space::move_and_slide` and `slide`.
struct SlideOptions {
  /// What is solid. A sensor never is.
  Layers layers = all_layers;
  /// Of any length. Without one, as in a top-down game, every surface is a wall.
  Vec2 up = {};
  /// The steepest ground or ceiling, as rise over run: 1 is 45 degrees.
  float max_slope = 1;
  /// A mover that starts on the ground and does not move up follows it down by up to this far, as
  /// over a crest or down a stair.
  float snap_distance = 0;
  /// A mover on the ground climbs onto what is up to this high, such as a stair or a mask's pixel.
  /// Unless it moves up, it is also put on top of a one-way collider that it is this far into.
  float step_height = 0;
  /// Passes one-way colliders from any side.
  bool drop_through = false;
  /// May be asked about one collider several times.
  ColliderFilter filter = {};
};

/// A surface that a mover has met.
struct SlideContact {
  ColliderId id = {};
  /// Of length 1, toward the mover.
  Vec2 normal = {};
  Vec2 point = {};
  /// For `World::move_and_slide`: the disk, if it is one. `id` then names nothing.
  ParticleId particle = {};
};

/// What came of a slide.
struct SlideResult {
  /// Where it ends: a rectangle's low corner, or a circle's centre.
  Vec2 position = {};
  /// What it touches there, whether or not it has moved. Two walls that hold it up between them
  /// count as level ground too.
  std::optional<SlideContact> ground = std::nullopt;
  std::optional<SlideContact> wall = std::nullopt;
  std::optional<SlideContact> ceiling = std::nullopt;
  /// What it ran into on its way, in order.
  std::vector<SlideContact> hits = {};
  /// The move that first got it out of what it started in, if anything. A long one means a crush.
  Vec2 pushed = {};
};

}  // namespace carom
