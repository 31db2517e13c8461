// Compiled once for each instruction set: see platform/lanes.hpp.

#include "dynamics/contacts/kernels.hpp"

#include <carom/pair_finder.hpp>

#include "dynamics/box_lanes.hpp"
#include "dynamics/coincident.hpp"
#include "dynamics/contacts/rule.hpp"
#include "dynamics/impulse.hpp"
#include "platform/dispatch.hpp"
#include "platform/quads.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::width;

/// The share of its impulse that a contact forgets in `stiffness_time`, and must get back by
/// overlap. That is what damps a pile's slowest ringing. Much more leaves a deep pile ringing
/// again.
constexpr float forgetting = 0.005F;

/// Corrections overshoot by this factor, which stiffens a pile. At 1.3 it jitters.
constexpr float over_relaxation = 1.2F;

/// A contact pushes against no more than this many times the overlap that its force explains.
constexpr float explained_overlap = 2;

/// Of any other overlap, a list undoes this share, and at most this many radii.
constexpr float easing = 0.8F;
constexpr float most_easing = 0.1F;

/// In radii: a narrower gap is as good as none, and across a wider one no force has lasted.
constexpr float touching = 0.002F;
constexpr float parted = 0.1F;

/// Stands in for a distance of 0.
constexpr float least_distance = 1e-20F;

/// As many of a block's contacts as there are lanes.
template <bool at_wall>
class Batch {
 public:
  Batch(const BodyPointers& bodies, Block& block, std::uint32_t first)
      : bodies_(bodies), block_(block), first_(first) {}

  using Column = float (Block::*)[Block::size];
  [[nodiscard]] Floats get(Column column) const {
    return lanes::load<Floats>(block_.*column + first_);
  }
  void set(Column column, Floats values) const { lanes::store(block_.*column + first_, values); }

  [[nodiscard]] std::uint32_t a(std::uint32_t lane) const { return block_.a[first_ + lane]; }
  [[nodiscard]] std::uint32_t b(std::uint32_t lane) const { return block_.b[first_ + lane]; }
  void mark_hot(std::uint32_t bits) const { block_.hot |= bits << first_; }

  /// Reads where the bodies are now, and how they move.
  void locate() {
    if constexpr (!at_wall) a_ = lanes::load_quads(motion_a());
    b_ = lanes::load_quads(motion_b());
    normal_x = get(&Block::offset_x);
    normal_y = get(&Block::offset_y);
    if constexpr (at_wall) {
      distance = normal_x * b_.first + normal_y * b_.second;
      vx = b_.third;
      vy = b_.fourth;
    } else {
      const Floats x = normal_x + (b_.first - a_.first);
      const Floats y = normal_y + (b_.second - a_.second);
      distance = lanes::max(lanes::square_root(x * x + y * y), Floats(least_distance));
      const Floats per_distance = lanes::divide(Floats(1.0F), distance);
      normal_x = x * per_distance;
      normal_y = y * per_distance;
      vx = b_.third - a_.third;
      vy = b_.fourth - a_.fourth;
    }
  }

  /// Moves `b` by that much, relative to `a`.
  void shift(Floats x, Floats y) {
    split(x, a_.first, b_.first);
    split(y, a_.second, b_.second);
    write();
  }

  /// Changes the velocity likewise.
  void kick(Floats x, Floats y) {
    split(x, a_.third, b_.third);
    split(y, a_.fourth, b_.fourth);
    write();
  }

  /// The distance from each centre to where friction acts, in its radii.
  [[nodiscard]] Floats arm() const {
    return at_wall ? Floats(1.0F) : lanes::divide(distance, get(&Block::touch));
  }

  /// Returns the sum of the speeds of the two rims.
  Floats read_rims() {
    rim_a_ = at_wall ? Floats(0.0F) : lanes::collect<Floats>(rim_a());
    rim_b_ = lanes::collect<Floats>(rim_b());
    return rim_a_ + rim_b_;
  }

  /// After that: for a change in friction's impulse times its arm.
  void turn(Floats change) const {
    const Floats on_a = at_wall ? Floats(0.0F) : (change + change) * get(&Block::share);
    if constexpr (!at_wall) lanes::hand_out(rim_a_ + on_a, rim_a());
    lanes::hand_out(rim_b_ + ((change + change) - on_a), rim_b());
  }

  Floats normal_x;
  Floats normal_y;
  Floats distance;
  /// Of `b`, relative to `a`.
  Floats vx;
  Floats vy;

 private:
  [[nodiscard]] auto motion_a() const {
    return [this](std::uint32_t lane) { return &bodies_.motions[a(lane)].x; };
  }
  [[nodiscard]] auto motion_b() const {
    return [this](std::uint32_t lane) { return &bodies_.motions[b(lane)].x; };
  }
  [[nodiscard]] auto rim_a() const {
    return [this](std::uint32_t lane) -> float& { return bodies_.rims[a(lane)]; };
  }
  [[nodiscard]] auto rim_b() const {
    return [this](std::uint32_t lane) -> float& { return bodies_.rims[b(lane)]; };
  }

  void split(Floats change, Floats& of_a, Floats& of_b) const {
    if constexpr (at_wall) {
      of_b = of_b + change;
    } else {
      const Floats on_a = change * get(&Block::share);
      of_a = of_a - on_a;
      of_b = of_b + (change - on_a);
    }
  }

  void write() const {
    if constexpr (!at_wall) lanes::store_quads(motion_a(), a_);
    lanes::store_quads(motion_b(), b_);
  }

  const BodyPointers& bodies_;
  Block& block_;
  std::uint32_t first_;
  lanes::Quad a_;
  lanes::Quad b_;
  Floats rim_a_;
  Floats rim_b_;
};

template <class Visit>
void for_each_batch(const Leg& leg, const Blocks& blocks, const Visit& visit) {
  for (Block* block = blocks.first; block != blocks.first_at_wall; ++block) {
    for (std::uint32_t first = 0; first < block->count; first += width)
      visit(Batch<false>(leg.bodies, *block, first));
  }
  for (Block* block = blocks.first_at_wall; block != blocks.end; ++block) {
    for (std::uint32_t first = 0; first < block->count; first += width)
      visit(Batch<true>(leg.bodies, *block, first));
  }
}

/// The overlap that a contact pushes against at most.
Floats explained(const Pace& pace, Floats push) {
  return push *
         Floats(explained_overlap * pace.stiffness_time / 2 * (pace.stiffness_time / pace.substep));
}

void measure_pairs(const Leg& leg, const Batch<false>& batch) {
  const Start* const starts = leg.bodies.starts;
  const auto [ax, ay, radius_a, mass_a] =
      lanes::load_quads([&](std::uint32_t lane) { return &starts[batch.a(lane)].x; });
  const auto [bx, by, radius_b, mass_b] =
      lanes::load_quads([&](std::uint32_t lane) { return &starts[batch.b(lane)].x; });
  Floats x = (bx - ax) - nearest_period(leg.physics.x, bx - ax);
  Floats y = (by - ay) - nearest_period(leg.physics.y, by - ay);
  part_coincident(x, y, radius_a + radius_b, leg.bodies.index,
                  [&](std::uint32_t lane) { return Pair{batch.a(lane), batch.b(lane)}; });
  batch.set(&Block::offset_x, x);
  batch.set(&Block::offset_y, y);
  batch.set(&Block::touch, radius_a + radius_b);
  batch.set(&Block::radius, lanes::min(radius_a, radius_b));
  batch.set(&Block::share, lanes::divide(mass_b, mass_a + mass_b));
}

template <bool at_wall>
SurfaceLanes<Floats> surfaces_of(const Leg& leg, const Batch<at_wall>& batch) {
  const Surfaces& surfaces = leg.physics.surfaces;
  const Material* const materials = leg.bodies.materials;
  const auto material = [&](std::uint32_t body) {
    return materials == nullptr ? 0 : materials[body];
  };
  return surface_lanes<Floats>(surfaces, materials, [&](std::uint32_t lane) {
    return at_wall ? surfaces.at_wall(material(batch.b(lane)))
                   : surfaces.between(material(batch.a(lane)), material(batch.b(lane)));
  });
}

/// The acceleration that may press the two together: gravity, if something can hold one of them
/// up, and whatever load they bear beyond their own weight.
template <bool at_wall>
Floats pressing(const Leg& leg, const Batch<at_wall>& batch, Floats gap) {
  const Floats none(0.0F);
  const float gravity_x = leg.physics.x.gravity;
  const float gravity_y = leg.physics.y.gravity;
  const Floats weight(lanes::abs(gravity_x) + lanes::abs(gravity_y));
  const Floats along = batch.normal_x * Floats(gravity_x) + batch.normal_y * Floats(gravity_y);
  const float* const loads = leg.bodies.loads;
  const auto load_b =
      lanes::collect<Floats>([&](std::uint32_t lane) { return loads[batch.b(lane)]; });
  if constexpr (at_wall) {
    return lanes::max(none, -along) + lanes::max(none, load_b - weight);
  } else {
    const auto load_a =
        lanes::collect<Floats>([&](std::uint32_t lane) { return loads[batch.a(lane)]; });
    const auto is_held_up =
        (load_a + load_b > none) || (gap < Floats(touching) * batch.get(&Block::radius));
    return lanes::select(is_held_up, lanes::abs(along), none) +
           (lanes::max(none, load_a - weight) + lanes::max(none, load_b - weight));
  }
}

[[gnu::flatten]] void measure(const Leg& shared_leg, const Blocks& blocks) {
  const Leg leg = shared_leg;
  for_each_batch(leg, blocks, [&]<bool at_wall>(Batch<at_wall> batch) {
    if constexpr (!at_wall) measure_pairs(leg, batch);
    batch.locate();
    const Floats gap = batch.distance - batch.get(&Block::touch);
    const Floats radius = batch.get(&Block::radius);
    const Floats substep =
        lanes::select(gap < Floats(parted) * radius, Floats(leg.pace.substep), Floats(0.0F));
    const Floats push = batch.get(&Block::push) * substep;
    batch.set(&Block::push, push);
    batch.set(&Block::pushed, Floats(0.0F));

    const auto surface = surfaces_of(leg, batch);
    batch.set(&Block::slowest_impact, slowest_impact(pressing(leg, batch, gap), surface.restitution,
                                                     push > Floats(0.0F), leg.dt));
    if (leg.bodies.rims != nullptr) {
      batch.set(&Block::friction, surface.friction);
      batch.set(&Block::rub,
                lanes::within(batch.get(&Block::rub) * substep, surface.friction * push));
    }

    const Floats excess = lanes::max(Floats(0.0F), -gap - explained(leg.pace, push));
    const Floats eased =
        at_wall ? excess : lanes::min(excess * Floats(easing), Floats(most_easing) * radius);
    batch.shift(batch.normal_x * eased, batch.normal_y * eased);
  });
}

[[gnu::flatten]] void warm_up(const Leg& shared_leg, const Blocks& blocks) {
  const Leg leg = shared_leg;
  for_each_batch(leg, blocks, [&](auto batch) {
    batch.locate();
    const Floats push = batch.get(&Block::push);
    batch.set(&Block::rest,
              lanes::min(batch.get(&Block::touch), batch.distance + explained(leg.pace, push)));
    Floats x = batch.normal_x * push;
    Floats y = batch.normal_y * push;
    if (leg.bodies.rims != nullptr) {
      const Floats rub = batch.get(&Block::rub);
      x = x + batch.normal_y * rub;
      y = y - batch.normal_x * rub;
      const Floats turn = rub * batch.arm();
      batch.set(&Block::applied_turn, turn);
      batch.read_rims();
      batch.turn(turn);
    }
    batch.set(&Block::applied_x, x);
    batch.set(&Block::applied_y, y);
    batch.kick(x, y);
  });
}

/// What a pace makes of the constants above.
struct Softness {
  explicit Softness(const Pace& pace) : substep(pace.substep), per_substep(1 / pace.substep) {
    const float fineness = pace.substep / pace.stiffness_time;
    kept = 1 - forgetting * fineness;
    spring = 2 * (1 - kept) / over_relaxation * fineness / pace.stiffness_time;
  }
  float substep;
  float per_substep;
  /// The share of its impulse that a contact keeps, and the speed that it asks for each unit of
  /// overlap.
  float kept;
  float spring;
};

/// One step of Gauss-Seidel, on velocities that already hold the last substep's impulse.
template <bool has_friction, bool at_wall>
void solve_batch(const Softness& soft, Batch<at_wall>& batch) {
  const Floats none(0.0F);
  batch.locate();
  const Floats gap = batch.distance - batch.get(&Block::rest);
  const Floats parting = batch.vx * batch.normal_x + batch.vy * batch.normal_y;
  const Floats before = batch.get(&Block::push);

  // A gap may just close in this substep, and an overlap is to shrink slowly.
  const Floats allowed =
      gap * lanes::select(gap > none, Floats(soft.per_substep), Floats(soft.spring));
  const Floats gain = lanes::select(before > none, Floats(over_relaxation), Floats(1.0F));
  Floats push = lanes::max(none, before * Floats(soft.kept) - gain * (parting + allowed));
  if constexpr (at_wall) {
    const Floats room =
        (batch.distance - batch.get(&Block::touch)) + Floats(wall_give) * batch.get(&Block::radius);
    push = lanes::max(push, before - (parting + lanes::max(none, room) * Floats(soft.per_substep)));
  }

  const auto is_impact = (parting + before < -batch.get(&Block::slowest_impact)) &&
                         (gap + parting * Floats(soft.substep) < none);
  if (const std::uint32_t hot = lanes::bits(is_impact); hot != 0) [[unlikely]] {
    batch.mark_hot(hot);
    push = lanes::select(is_impact, before, push);
  }
  batch.set(&Block::push, push);
  batch.set(&Block::pushed, batch.get(&Block::pushed) + push);

  Floats x = batch.normal_x * push;
  Floats y = batch.normal_y * push;
  if constexpr (has_friction) {
    const Floats arm = batch.arm();
    const Floats slip =
        (batch.vy * batch.normal_x - batch.vx * batch.normal_y) - arm * batch.read_rims();
    const Floats rub = lanes::within(batch.get(&Block::rub) + grip(slip, arm * arm),
                                     batch.get(&Block::friction) * push);
    x = x + batch.normal_y * rub;
    y = y - batch.normal_x * rub;
    batch.turn(rub * arm - batch.get(&Block::applied_turn));
    batch.set(&Block::applied_turn, rub * arm);
    batch.set(&Block::rub, rub);
  }
  const Floats change_x = x - batch.get(&Block::applied_x);
  const Floats change_y = y - batch.get(&Block::applied_y);
  batch.set(&Block::applied_x, x);
  batch.set(&Block::applied_y, y);
  batch.kick(change_x, change_y);
}

[[gnu::flatten]] bool solve(const Leg& shared_leg, const Blocks& blocks) {
  const Leg leg = shared_leg;
  const Softness soft(leg.pace);
  if (leg.bodies.rims == nullptr) {
    for_each_batch(leg, blocks, [&](auto batch) { solve_batch<false>(soft, batch); });
  } else {
    for_each_batch(leg, blocks, [&](auto batch) { solve_batch<true>(soft, batch); });
  }
  std::uint32_t hot = 0;
  for (const Block* block = blocks.first; block != blocks.end; ++block) hot |= block->hot;
  return hot != 0;
}

/// Returns the velocity with which the next substep starts.
template <class F>
F carry_on(F velocity, float fall, float* free) {
  const F held_back = velocity - lanes::load<F>(free);
  const F falling = velocity + F(fall);
  lanes::store(free, falling);
  return falling + held_back;
}

[[gnu::flatten]] bool advance(const Leg& leg, Range rows) {
  const BodyPointers bodies = leg.bodies;
  const float substep = leg.pace.substep;
  const float fall_x = leg.physics.x.gravity * substep;
  const float fall_y = leg.physics.y.gravity * substep;
  std::uint32_t astray = 0;
  const auto move = [&]<class F>(std::uint32_t row, F& x, F& y, F& vx, F& vy) {
    x = x + vx * F(substep);
    y = y + vy * F(substep);
    vx = carry_on(vx, fall_x, bodies.free_vx + row);
    vy = carry_on(vy, fall_y, bodies.free_vy + row);
    if (bodies.rims != nullptr) {
      lanes::store(bodies.rims + row,
                   carry_on(lanes::load<F>(bodies.rims + row), 0, bodies.free_rims + row));
    }
    const F out_x = x - lanes::load<F>(bodies.leash_x + row);
    const F out_y = y - lanes::load<F>(bodies.leash_y + row);
    const F leash = lanes::load<F>(bodies.leash + row);
    astray |= lanes::bits(out_x * out_x + out_y * out_y > leash * leash);
  };

  std::uint32_t row = rows.begin;
  for (; row + width <= rows.end; row += width) {
    const auto at = [own = bodies.motions + row](std::uint32_t lane) { return &own[lane].x; };
    lanes::Quad motion = lanes::load_quads(at);
    move(row, motion.first, motion.second, motion.third, motion.fourth);
    lanes::store_quads(at, motion);
  }
  for (; row < rows.end; ++row) {
    Motion& motion = bodies.motions[row];
    move(row, motion.x, motion.y, motion.vx, motion.vy);
  }
  return astray != 0;
}

constexpr ContactKernels table{measure, warm_up, solve, advance};

}  // namespace

template <>
const ContactKernels& compiled_kernels<ContactKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
