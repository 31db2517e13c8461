#include "obstacles/obstacles.hpp"

#include <algorithm>

#include "geometry/checks.hpp"
#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"
#include "grid/period.hpp"
#include "motion/dither.hpp"
#include "platform/fail.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// Runs a check, and names the obstacle if that fails.
template <class Check>
void check_one(std::uint32_t index, std::string_view when, const Check& check) {
  try {
    check();
  } catch (const Error& fault) {
    fail("the obstacle with index ", index, when, ": ", fault.what());
  }
}

}  // namespace

space::Colliders& Obstacles::colliders() {
  is_stale_ |= has_other_space();
  is_replaced_ |= has_other_space();
  if (space::Tenancy::inside(space_) == nullptr) space_ = Space();
  space::Colliders& now = *space::Tenancy::inside(space_);
  now.tracker().grant(this, period_, now.ids().index_limit());
  colliders_ = &now;
  return now;
}

bool Obstacles::has_other_space() const {
  const space::Colliders* const now = space::Tenancy::inside(space_);
  return now == nullptr || now != colliders_ || now->tracker().holder() != this;
}

std::optional<ColliderId> Obstacles::find(std::uint32_t index) const {
  const space::Colliders* const all = space::Tenancy::inside(space_);
  if (all == nullptr || index >= all->ids().index_limit() || !all->ids().is_in_use(index))
    return std::nullopt;
  return all->ids().id(index);
}

void Obstacles::check(Vec2 period) {
  const space::Colliders& all = colliders();
  for (std::uint32_t index = 0; index < all.ids().index_limit(); ++index) {
    if (!all.ids().is_in_use(index)) continue;
    check_one(index, "",
              [&] { space::check_obstacle(all[index].shape, all[index].sensor, period); });
  }
}

void Obstacles::set_rules(Vec2 period, Material of_walls) {
  is_stale_ |= of_walls != of_walls_;
  period_ = period;
  of_walls_ = of_walls;
  colliders();
}

void Obstacles::adopt(Space space, Vec2 period, Material of_walls) noexcept {
  space_ = std::move(space);
  is_stale_ = true;
  set_rules(period, of_walls);
  is_replaced_ = false;
}

void Obstacles::advance(Shape& shape, Vec2 velocity) const {
  move_points(shape, [&](Vec2 point) {
    return Vec2{dithered_sum(point.x, velocity.x * dt_, dither_),
                dithered_sum(point.y, velocity.y * dt_, dither_)};
  });
}

Shape Obstacles::shape_at_end(std::uint32_t index) const {
  const Collider& collider = (*colliders_)[index];
  Shape shape = collider.shape;
  advance(shape, collider.velocity);
  return shape;
}

void Obstacles::copy(std::uint32_t index, Vec2 carried, float solver_dt) {
  const Collider& collider = (*colliders_)[index];
  const Vec2d motion = widened(carried) + widened(collider.velocity) * double{dt_};
  Solid& solid = solids_[index];
  const bool was_solid = solid.pushes();
  const bool was_sensor = solid.senses();
  solid = {.hull = hull_of(collider.shape).moved(-widened(carried)),
           .velocity = motion / double{solver_dt},
           .one_way = collider.one_way,
           .kind = kind_of(collider),
           .material = collider.material.value_or(of_walls_),
           .is_mask = std::holds_alternative<PlacedMask>(collider.shape),
           .is_kinematic = solid.is_kinematic};
  if (solid.hull.is_empty()) solid.kind.layer = 0;

  Kind& all = as_one_[solid.kind.sensor ? 1 : 0];
  all.layer |= solid.kind.layer;
  if (solid.kind.layer != 0) all.collides_with |= solid.kind.collides_with;
  solid_count_ -= was_solid ? 1 : 0;
  solid_count_ += solid.pushes() ? 1U : 0U;
  if (!was_sensor && solid.senses()) sensors_.push_back(index);
}

void Obstacles::prepare(float dt, float solver_dt, float dither) {
  space::Colliders& all = colliders();
  const bool starts_anew = is_stale_ || waste_ > all.ids().index_limit();
  if (!starts_anew && all.tracker().changes().empty() && kinematic_.empty()) return;
  if (is_stale_) check(period_);

  is_stale_ = true;  // Until all has gone well.
  dt_ = dt;
  dither_ = dither;
  copy_changed(starts_anew, solver_dt);
  survey_kinematic();
  if (starts_anew) build(still_grid_, false, solver_dt);
  build(kinematic_grid_, true, solver_dt);
  is_stale_ = false;
}

/// Copies those that move or have changed, which become kinematic. Starting anew, it copies all.
void Obstacles::copy_changed(bool starts_anew, float solver_dt) {
  const std::uint32_t limit = colliders_->ids().index_limit();
  if (starts_anew) {
    solids_.clear();
    kinematic_.clear();
    sensors_.clear();
    solid_count_ = waste_ = 0;
    as_one_ = {Kind{0, 0, false}, Kind{0, 0, true}};
  }
  solids_.resize(limit);
  const auto stir = [&](std::uint32_t index) {
    if (!std::exchange(solids_[index].is_kinematic, true)) kinematic_.push_back(index);
  };
  for (std::uint32_t index = 0; starts_anew && index < limit; ++index) {
    copy(index, {}, solver_dt);
    if (solids_[index].moves()) stir(index);
  }
  for (const std::uint32_t index : kinematic_) copy(index, {}, solver_dt);
  for (const auto [index, carried] : colliders_->tracker().changes()) {
    copy(index, carried, solver_dt);
    if (!starts_anew || solids_[index].moves()) stir(index);
  }
  sensors_.keep_if([&](std::uint32_t index) { return solids_[index].senses(); });
}

/// Finds the fastest, and checks where those that move will end.
void Obstacles::survey_kinematic() {
  space::Colliders& all = *colliders_;
  fastest_ = 0;
  for (const std::uint32_t index : kinematic_) {
    const Solid& solid = solids_[index];
    waste_ += solid.moves() ? 0U : 1U;
    if (!solid.kind.sensor) fastest_ = std::max(fastest_, length(solid.velocity));
    if (all[index].velocity == Vec2{}) continue;
    check_one(index, ", at the end of this step", [&] {
      const Shape end = shape_at_end(index);
      geometry::check(end);
      all.tracker().check(end, solid.kind.sensor);
    });
  }
}

void Obstacles::build(BoxGrid& grid, bool of_kinematic, float solver_dt) {
  items_.clear();
  const auto add = [&](std::uint32_t index) {
    const Solid& solid = solids_[index];
    if (solid.kind.layer == 0 || solid.is_kinematic != of_kinematic) return;
    const Vec2d half_way = solid.velocity * (double{solver_dt} / 2);
    const Convex hull = solid.hull.moved(half_way);
    const double margin = std::max(std::abs(half_way.x), std::abs(half_way.y));
    items_.push_back({hull, margin * (1 + 0x1p-20), index});
  };
  if (of_kinematic) {
    for (const std::uint32_t index : kinematic_) add(index);
  } else {
    for (std::uint32_t index = 0; index < solids_.size(); ++index) add(index);
  }
  grid.build(items_);
}

void Obstacles::commit() noexcept {
  colliders_->tracker().forget_changes();
  is_replaced_ = false;
  for (const std::uint32_t index : kinematic_) {
    const Vec2 velocity = (*colliders_)[index].velocity;
    if (velocity == Vec2{}) continue;
    colliders_->change_shape(index, [&](Shape& shape) { advance(shape, velocity); });
  }
}

std::span<Obstacles::Candidate> Obstacles::list_near(Simd simd, const CircleBlock& block,
                                                     Range range, Candidate* room) const {
  const std::uint32_t count = range.size();
  Marks marks;
  still_grid_.mark_near(simd, block, count, marks);
  kinematic_grid_.mark_near(simd, block, count, marks);
  // Those that may touch an image, or were cut short to fit the period.
  const auto mark_at_edges = [&](const float* centres, float period) {
    const float largest = largest_radius_in(period_);
    for (std::uint32_t at = 0; period > 0 && at < count; ++at) {
      // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `count` are filled.
      const float reach = block.radius[at] * (1 + 0x1p-6F) + period * 0x1p-20F;
      if (centres[at] < reach || centres[at] + reach > period || reach >= largest) {
        marks.near[at / 64] |= std::uint64_t{1} << (at % 64);
        marks.few[at] = unknown;
      }
    }
  };
  mark_at_edges(block.x, period_.x);
  mark_at_edges(block.y, period_.y);

  Candidate* next = room;
  marks.for_each([&](std::uint32_t at) {
    const Few few = marks.few[at];
    if (few.is_known()) {
      solids_[few.first].prefetch();
      solids_[few.second].prefetch();
    }
    *next++ = {range.begin + at, few};
  });
  return {room, next};
}

}  // namespace carom::detail
