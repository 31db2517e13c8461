#pragma once

// A *body* is the contact solver's copy of a constrained disk, for one part.

#include <array>
#include <cstdint>

#include <carom/material.hpp>

#include "contacts/islands.hpp"

namespace carom::detail {

/// How far a body has moved in the part, and its velocity. Counting from the start keeps digits
/// that a position would lose.
struct alignas(16) Motion {
  float x;
  float y;
  float vx;
  float vy;
};

/// What stays the same through a part.
struct alignas(16) Start {
  float x;
  float y;
  float radius;
  float mass;
};

/// What it takes to tell a body's impacts from its contacts.
struct alignas(16) Firmness {
  /// As in `ContactMemory`, before the part.
  float load;
  /// These are its island's. The last is in radii a unit of time, or `no_speed_limit`.
  float stiffness_time;
  float crossing_time;
  float fastest_contact;
};

/// A body's `Forcing`. Its drag has the world's in it, if that is a true force.
struct alignas(16) Pull {
  float x;
  float y;
  float drag;
  bool pinned;
  bool fixed_rotation;
};

/// Along one axis: a body's fall without drag, and its velocity in the last drift.
struct DragColumns {
  float* bare_fall;
  float* last_speed;
};

/// In radii: how far a body may stick out of its skin before it is *displaced*. Until then, it may
/// overlap an unlisted neighbour by twice that, which is about what a crash does to listed ones.
inline constexpr float skin_slack = 0.125F;

/// The constrained disks, copied out of the columns for one part, as a kernel takes them.
struct BodyPointers {
  const Start* starts;
  const Firmness* firmness;
  Motion* motions;
  /// Spin times radius. Null without friction.
  float* surface_speeds;

  /// Within a substep: what those three speeds would be without its contacts. Between two: what the
  /// contacts have added, which the next starts from. After the last, the first two are where that
  /// left the body.
  float* carry_x;
  float* carry_y;
  float* carry_surface;

  /// These are its island's: what the warm start is scaled by, and the parting speed that a contact
  /// asks for each unit of overlap.
  float* scale;
  const float* spring;
  /// Its mass, over the highest of its island.
  const float* weight;

  /// The circle that its centre is to stay in, from its start.
  float* skin_x;
  float* skin_y;
  float* skin_radius;

  /// Whether the contacts must take whatever hits of it they can: 0 or 1.
  std::uint8_t* is_collapsing;

  const std::uint32_t* index;
  const std::uint32_t* rows;
  /// Its place in the last part's memory, or `none`.
  const std::uint32_t* places;
  /// Null if all are 0.
  const Material* materials;

  // The rest is null unless the world is varied.

  const Pull* pulls;
  /// What its pull and its drag add to its velocity in the next substep.
  float* fall_x;
  float* fall_y;
  /// Over its mass: what it is to count as work in `WarmStartSums::along`.
  float* work;
  /// These five are also null if nothing has drag. The first two are its rate of drag times the
  /// substep, for its motion and for its spin.
  const float* slowing;
  const float* spin_slowing;
  float* last_surface_speed;
  DragColumns drag_x;
  DragColumns drag_y;

  /// Null if nothing grows. The radii in `starts` are those at the part's end.
  const float* growths;

  [[nodiscard]] float growth_of(std::uint32_t body) const {
    return growths != nullptr ? growths[body] : 0;
  }
  [[nodiscard]] bool is_pinned(std::uint32_t body) const {
    return pulls != nullptr && pulls[body].pinned;
  }
  /// 0 with a fixed rotation, and otherwise 1.
  [[nodiscard]] float turns(std::uint32_t body) const {
    return pulls != nullptr && pulls[body].fixed_rotation ? 0 : 1;
  }

  [[nodiscard]] Material material_of(std::uint32_t body) const {
    return materials == nullptr ? 0 : materials[body];
  }
  [[nodiscard]] Vec2d centre(std::uint32_t body) const {
    return Vec2d{starts[body].x, starts[body].y} + Vec2d{motions[body].x, motions[body].y};
  }
};

/// Owns the columns that `BodyPointers` points into.
class Bodies {
 public:
  /// Makes room for `count` bodies, and for `blanks` blank ones behind them.
  void resize(std::uint32_t count, std::uint32_t blanks, const Physics& physics,
              const Columns& disks);
  /// Copies that range of an island's bodies out of the disks' columns.
  void load(Range bodies, const Island& island, const Part& part, const Islands& islands,
            const NeighbourList& list, const Columns& disks, const MemoryIndex& last);

  [[nodiscard]] BodyPointers pointers();
  [[nodiscard]] std::uint32_t of_row(std::uint32_t row) const { return of_rows_[row]; }
  /// A body that touches nothing, for lanes that are left over. Tasks that run together must use
  /// different ones.
  [[nodiscard]] std::uint32_t blank(std::uint32_t number) const {
    constexpr std::uint32_t cache_line = 16;
    return count_ + cache_line * (number + 1);
  }

 private:
  void load_pulls(Range bodies, const Part& part, float substep, const Columns& disks);

  std::uint32_t count_ = 0;
  Buffer<std::uint32_t> of_rows_;

  Buffer<Start> starts_;
  Buffer<Firmness> firmness_;
  Buffer<Motion> motions_;
  Buffer<float> surface_speeds_;
  Buffer<float> carry_x_;
  Buffer<float> carry_y_;
  Buffer<float> carry_surface_;
  Buffer<float> scale_;
  Buffer<float> spring_;
  Buffer<float> weight_;
  CircleColumns skins_;
  Buffer<std::uint8_t> is_collapsing_;
  Buffer<std::uint32_t> index_;
  Buffer<std::uint32_t> rows_;
  Buffer<std::uint32_t> places_;
  Buffer<Material> materials_;
  Buffer<Pull> pulls_;
  Buffer<float> fall_x_;
  Buffer<float> fall_y_;
  Buffer<float> work_;
  Buffer<float> growths_;
  Buffer<float> slowing_;
  Buffer<float> spin_slowing_;
  Buffer<float> last_surface_speeds_;
  std::array<Buffer<float>, 2> bare_falls_;
  std::array<Buffer<float>, 2> last_speeds_;
};

}  // namespace carom::detail
