#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <carom/space.hpp>

#include "obstacles/box_grid.hpp"
#include "obstacles/solid.hpp"
#include "obstacles/terrain.hpp"
#include "space/colliders.hpp"

namespace carom::detail {

/// A world's space, and what a step needs to know of it.
///
/// Those that have not changed for a while are in one grid. The *kinematic* ones are in another,
/// which is built anew for each step, around the whole of their ways.
class Obstacles {
 public:
  Obstacles() { colliders(); }
  Obstacles(const Obstacles&) = delete;
  Obstacles& operator=(const Obstacles&) = delete;

  [[nodiscard]] Space& space() {
    colliders();
    return space_;
  }
  [[nodiscard]] const Space& space() const { return space_; }

  /// The id of the one that has that index, if any has.
  [[nodiscard]] std::optional<ColliderId> find(std::uint32_t index) const;

  /// Throws `Error` unless all of them suit that period.
  void check(Vec2 period);
  /// Cannot fail after `check`.
  void set_rules(Vec2 period, Material of_walls);

  /// Takes a space whose `ChangeTracker` already has this as its holder, and sets those rules.
  void adopt(Space space, Vec2 period, Material of_walls) noexcept;

  /// Gets ready for a step of `dt`, which the solver takes as one of `solver_dt`. Throws `Error` if
  /// an obstacle would end where it may not be.
  void prepare(float dt, float solver_dt, float dither);
  /// Then moves them to the step's end.
  void commit() noexcept;

  /// Whether the caller has put another space in its place since the last step.
  [[nodiscard]] bool is_replaced() const { return is_replaced_ || has_other_space(); }

  /// As `Space::move_and_slide`, but among those disks too. From then on, the ground that it ends
  /// on carries it.
  SlideResult move_and_slide(ColliderId id, Vec2 motion, const SlideOptions& options,
                             const space::DiskSearch& disks);

  // The rest is for the step.

  /// What the caller has changed since the last.
  [[nodiscard]] const space::ChangeTracker& changes() const { return colliders_->tracker(); }

  [[nodiscard]] bool has_solid() const { return solid_count_ > 0; }
  [[nodiscard]] bool has_sink() const { return sink_count_ > 0; }
  [[nodiscard]] bool has_thermal() const { return thermal_count_ > 0; }
  [[nodiscard]] bool has_arc() const { return arc_count_ > 0; }
  /// Above every index.
  [[nodiscard]] std::uint32_t index_limit() const {
    return static_cast<std::uint32_t>(solids_.size());
  }
  /// Kinds that meet all that any of them does.
  [[nodiscard]] const Kind& solids_as_one() const { return as_one_[0]; }
  [[nodiscard]] const Kind& sensors_as_one() const { return as_one_[1]; }
  [[nodiscard]] std::span<const std::uint32_t> sensors() const { return sensors_; }
  /// The highest speed of a solid one.
  [[nodiscard]] double fastest() const { return fastest_; }
  /// In radians a unit of time: the fastest turning or oscillation of a solid one.
  [[nodiscard]] double fastest_cycle() const { return fastest_cycle_; }
  /// Whether a solid one moves, or has a surface that does.
  [[nodiscard]] bool any_runs() const { return any_runs_; }
  /// Around all that a dig has changed of a mask's contour, at the step's start.
  [[nodiscard]] Box area_of(const space::ChangeTracker::Dig& dig) const;
  [[nodiscard]] const Solid& operator[](std::uint32_t index) const { return solids_[index]; }
  [[nodiscard]] ColliderId id(std::uint32_t index) const { return colliders_->ids().id(index); }
  /// With its angle applied, at the step's end.
  [[nodiscard]] Shape shape_at_end(std::uint32_t index) const;

  /// Calls `visit(n, few)`, in order, for each n of the range whose `circle_of(n)` may touch one in
  /// the step.
  template <class CircleOf, class Visit>
  void for_each_near(Simd simd, Range range, const CircleOf& circle_of, const Visit& visit) const {
    std::array<Candidate, CircleBlock::capacity> room;
    for (std::uint32_t number = 0; number < range.pieces(CircleBlock::capacity); ++number) {
      for (const auto [at, few] :
           list_near(simd, range.piece(number, CircleBlock::capacity), circle_of, room.data())) {
        visit(at, few);
      }
    }
  }

  struct Candidate {
    std::uint32_t at;
    Few few;
  };
  /// The same as a list, for up to a block of circles.
  template <class CircleOf>
  std::span<Candidate> list_near(Simd simd, Range range, const CircleOf& circle_of,
                                 Candidate* room) const {
    CircleBlock block;
    block.fill(range, circle_of);
    return list_near(simd, block, range, room);
  }

 private:
  friend class Nearby;
  using Ride = space::ChangeTracker::Ride;

  /// What few obstacles have, and their `Solid` points to.
  struct Extras {
    Drive drive;
    Terrain terrain;
  };
  Extras& extras_of(std::uint32_t index);

  std::span<Candidate> list_near(Simd simd, const CircleBlock& block, Range range,
                                 Candidate* room) const;

  /// Makes the space this world's, even if the caller has put another in its place.
  space::Colliders& colliders();
  [[nodiscard]] bool has_other_space() const;
  void advance(Collider& collider, std::uint32_t index) const;
  [[nodiscard]] Collider at_end(std::uint32_t index) const;
  void copy(std::uint32_t index, Vec2 carried);
  void count(const Solid& solid, bool is_coming);
  void stir(std::uint32_t index);
  void carry_riders();
  void copy_changed(bool starts_anew);
  void survey_kinematic();
  void build(BoxGrid& grid, bool of_kinematic);

  Space space_;
  space::Colliders* colliders_ = nullptr;
  Vec2 period_;
  Material of_walls_ = max_materials;
  float dt_ = 0;
  float solver_dt_ = 0;
  float dither_ = 0;

  /// By index.
  std::vector<Solid> solids_;
  std::vector<std::unique_ptr<Extras>> extras_;
  /// How far each rider is carried in this step, in order of index.
  Buffer<space::ChangeTracker::Change> carries_;
  Buffer<std::uint32_t> kinematic_;
  Buffer<std::uint32_t> sensors_;
  std::size_t solid_count_ = 0;
  std::size_t sink_count_ = 0;
  std::size_t thermal_count_ = 0;
  std::size_t arc_count_ = 0;
  std::array<Kind, 2> as_one_;
  double fastest_ = 0;
  double fastest_cycle_ = 0;
  bool any_runs_ = false;
  /// Whether all must be copied and sorted anew.
  bool is_stale_ = true;
  bool is_replaced_ = false;
  /// The kinematic ones that stood still, summed over the steps since the grids were last built
  /// anew. Once that exceeds the number of obstacles, building them anew is worth its cost.
  std::size_t waste_ = 0;

  Buffer<BoxGrid::Item> items_;
  BoxGrid still_grid_;
  BoxGrid kinematic_grid_;
};

}  // namespace carom::detail
