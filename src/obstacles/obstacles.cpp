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
    check_one(index, "", [&] { space::check_obstacle(all[index].shape, period); });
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

void Obstacles::advance(Collider& collider, std::uint32_t index) const {
  Vec2 motion = collider.velocity * dt_;
  const auto* const carry =
      std::ranges::lower_bound(carries_, index, {}, &space::ChangeTracker::Change::index);
  if (carry != carries_.end() && carry->index == index) motion = motion + carry->carried;
  space::move_with_pivot(collider, [&](Shape& shape) {
    move_points(shape, [&](Vec2 point) {
      return Vec2{dithered_sum(point.x, motion.x, dither_),
                  dithered_sum(point.y, motion.y, dither_)};
    });
  });
  if (collider.angular_velocity != 0)
    collider.angle =
        advanced_angle(collider.angle, double{collider.angular_velocity} * double{dt_}, dither_);
  if (auto& [amplitude, frequency, phase] = collider.oscillation; amplitude != Vec2{})
    phase = advanced_angle(phase, full_turn * double{frequency} * double{dt_}, dither_);
}

Collider Obstacles::at_end(std::uint32_t index) const {
  Collider collider = colliders_->given(index);
  advance(collider, index);
  return collider;
}

Shape Obstacles::shape_at_end(std::uint32_t index) const { return posed_copy(at_end(index)); }

Box Obstacles::area_of(const space::ChangeTracker::Dig& dig) const {
  const Terrain& terrain = *solids_[dig.index].terrain;
  const auto place = [&](Pixel pixel) {
    return terrain.corner() +
           Vec2d{static_cast<double>(pixel.x), static_cast<double>(pixel.y)} * terrain.pixel_size();
  };
  // A changed point moves the ends of the lines in its whole tile, but those by next to nothing.
  return Box{place(dig.pixels.low), place(dig.pixels.high)}.grown(contour_reach *
                                                                  terrain.pixel_size() / 4);
}

Obstacles::Extras& Obstacles::extras_of(std::uint32_t index) {
  if (extras_.size() <= index) extras_.resize(solids_.size());
  if (extras_[index] == nullptr) extras_[index] = std::make_unique<Extras>();
  return *extras_[index];
}

void Obstacles::stir(std::uint32_t index) {
  if (!std::exchange(solids_[index].is_kinematic, true)) kinematic_.push_back(index);
}

void Obstacles::count(const Solid& solid, bool is_coming) {
  if (!solid.pushes()) return;
  const auto change = [&](std::size_t& number) { number = is_coming ? number + 1 : number - 1; };
  change(solid_count_);
  if (solid.removes) change(sink_count_);
  if (solid.temperature > 0) change(thermal_count_);
  if (solid.hull.kind == Convex::Kind::arc) change(arc_count_);
}

void Obstacles::copy(std::uint32_t index, Vec2 carried) {
  const space::Placed& collider = (*colliders_)[index];
  const Vec2d motion = widened(carried) + widened(collider.velocity) * double{dt_};
  Solid& solid = solids_[index];
  count(solid, false);
  const bool was_sensor = solid.senses();
  solid = {.hull = hull_of(collider.shape).moved(-widened(carried)),
           .velocity = motion / double{solver_dt_},
           .one_way = collider.one_way,
           .kind = kind_of(collider),
           .material = collider.material.value_or(of_walls_),
           .is_mask = std::holds_alternative<PlacedMask>(collider.shape),
           .is_kinematic = solid.is_kinematic};
  if (const Collider* const machine = colliders_->machine(index)) {
    solid.temperature = machine->temperature;
    solid.removes = machine->removes;
    solid.kind.sensor &= !machine->removes;
    const Drive drive =
        drive_of(*machine, solid.hull, widened(carried), double{dt_} / double{solver_dt_});
    if (drive.swerves() || drive.has_running_surface() || drive.kick != 0)
      solid.drive = &(extras_of(index).drive = drive);
  }
  if (const auto* const placed = std::get_if<PlacedMask>(&collider.shape);
      placed != nullptr && !solid.kind.sensor && placed->pixel_size > 0) {
    Terrain& terrain = extras_of(index).terrain;
    terrain.follow(*placed, widened(placed->corner) - widened(carried), solid);
    solid.terrain = &terrain;
  } else if (solid.drive == nullptr && index < extras_.size()) {
    extras_[index].reset();
  }
  if (solid.hull.is_empty()) solid.kind.layer = 0;

  Kind& all = as_one_[solid.kind.sensor ? 1 : 0];
  all.layer |= solid.kind.layer;
  if (solid.kind.layer != 0) all.collides_with |= solid.kind.collides_with;
  count(solid, true);
  if (!was_sensor && solid.senses()) sensors_.push_back(index);
}

void Obstacles::prepare(float dt, float solver_dt, float dither) {
  space::Colliders& all = colliders();
  const bool starts_anew = is_stale_ || waste_ > all.ids().index_limit();
  if (!starts_anew && all.tracker().changes().empty() && all.tracker().digs.empty() &&
      kinematic_.empty())
    return;
  if (is_stale_) check(period_);

  is_stale_ = true;  // Until all has gone well.
  dt_ = dt;
  solver_dt_ = solver_dt;
  dither_ = dither;
  copy_changed(starts_anew);
  carry_riders();
  survey_kinematic();
  if (starts_anew) build(still_grid_, false);
  build(kinematic_grid_, true);
  is_stale_ = false;
}

/// Copies those that move or have changed, which become kinematic. Starting anew, it copies all.
void Obstacles::copy_changed(bool starts_anew) {
  const std::uint32_t limit = colliders_->ids().index_limit();
  if (starts_anew) {
    solids_.clear();
    kinematic_.clear();
    sensors_.clear();
    solid_count_ = sink_count_ = thermal_count_ = arc_count_ = waste_ = 0;
    as_one_ = {Kind{0, 0, false}, Kind{0, 0, true}};
  }
  solids_.resize(limit);
  for (const auto& [index, pixels, before, after] : colliders_->tracker().digs) {
    if (index < extras_.size() && extras_[index] != nullptr)
      extras_[index]->terrain.note(pixels, before, after);
    if (!starts_anew) stir(index);
  }
  for (std::uint32_t index = 0; starts_anew && index < limit; ++index) {
    copy(index, {});
    if (solids_[index].is_driven()) stir(index);
  }
  for (const std::uint32_t index : kinematic_) copy(index, {});
  for (const auto [index, carried] : colliders_->tracker().changes()) {
    copy(index, carried);
    if (!starts_anew || solids_[index].is_driven()) stir(index);
  }
  sensors_.keep_if([&](std::uint32_t index) { return solids_[index].senses(); });
}

/// Finds the fastest, and checks where those that move will end.
void Obstacles::survey_kinematic() {
  space::Colliders& all = *colliders_;
  fastest_ = fastest_cycle_ = 0;
  any_runs_ = false;
  for (const std::uint32_t index : kinematic_) {
    const Solid& solid = solids_[index];
    waste_ += solid.is_driven() ? 0U : 1U;
    if (solid.pushes()) {
      fastest_ = std::max(fastest_, solid.top_speed());
      any_runs_ |= solid.moves() || solid.has_running_surface();
      if (solid.drive != nullptr)
        fastest_cycle_ =
            std::max({fastest_cycle_, std::abs(solid.drive->turning), solid.drive->phase_rate});
    }
    // The check copies the shape, so it is spared where it cannot fail.
    const Box way = solid.hull.bounds().grown(solid.top_speed() * solver_dt_);
    const bool is_in_range = std::max(length(way.low), length(way.high)) < double{farthest} / 2;
    if (!solid.moves() || (is_in_range && !all.tracker().limits_moves())) continue;
    check_one(index, ", at the end of this step",
              [&] { space::check_collider(at_end(index), all.tracker()); });
  }
}

void Obstacles::build(BoxGrid& grid, bool of_kinematic) {
  items_.clear();
  const auto add = [&](std::uint32_t index) {
    const Solid& solid = solids_[index];
    if (solid.kind.layer == 0 || solid.is_kinematic != of_kinematic) return;
    const Vec2d half_way = solid.velocity * (double{solver_dt_} / 2);
    Convex hull = solid.hull;
    double margin = std::max(std::abs(half_way.x), std::abs(half_way.y));
    // A mask's contour may stick out of its pixels.
    if (solid.terrain != nullptr) margin += solid.terrain->pixel_size();
    if (const Drive* const drive = solid.drive) {
      Drive shaking = *drive;
      const bool sweeps_far = std::abs(drive->turning) * double{solver_dt_} > 0.5;
      if (sweeps_far) {
        hull = Convex::at(drive->pivot, drive->reach);
        shaking.turning = 0;
      }
      margin += shaking.farthest_in(solver_dt_);
    }
    BoxGrid::add_items(hull.moved(half_way), margin * (1 + 0x1p-20), index, items_);
  };
  if (of_kinematic) {
    for (const std::uint32_t index : kinematic_) add(index);
  } else {
    for (std::uint32_t index = 0; index < solids_.size(); ++index) add(index);
  }
  grid.build(items_);
}

// NOLINTNEXTLINE(bugprone-exception-escape): `std::visit` throws only for a shape with no value.
void Obstacles::commit() noexcept {
  colliders_->tracker().forget_changes();
  is_replaced_ = false;
  for (const std::uint32_t index : kinematic_) {
    const Solid& solid = solids_[index];
    const bool is_carried =
        solid.moves() &&
        std::ranges::binary_search(carries_, index, {}, &space::ChangeTracker::Change::index);
    if ((*colliders_)[index].velocity != Vec2{} || solid.drive != nullptr || is_carried)
      colliders_->change(index, [&](Collider& collider) { advance(collider, index); });
  }
  carries_.clear();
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
