#include "contacts/rebounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "contacts/reporting.hpp"
#include "geometry/convex.hpp"
#include "response/plane.hpp"
#include "response/response.hpp"
#include "response/touch.hpp"

namespace carom::detail {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// What it costs to look for new impacts in a block.
constexpr std::uint64_t tries_per_block = 16;

/// Any substep may take this many sweeps.
constexpr std::uint32_t free_sweeps = 4;

/// After those, a pair that meets at less than this many radii a step is in lasting contact.
constexpr float creeping = 0.01F;

/// Changes a body's motion `time` into the substep. The change is no part of the impulses that
/// the next substep repeats.
void kick(const BodyPointers& bodies, std::uint32_t body, Vec2 change, float time) {
  Motion& motion = bodies.motions[body];
  motion = {motion.x - change.x * time, motion.y - change.y * time, motion.vx + change.x,
            motion.vy + change.y};
  bodies.free_vx[body] += change.x;
  bodies.free_vy[body] += change.y;
}

Body<float> body_of(const BodyPointers& bodies, std::uint32_t body) {
  const Start& start = bodies.starts[body];
  return {start.radius, start.mass, bodies.rims == nullptr ? 0 : bodies.rims[body] / start.radius};
}

void set_spin(const BodyPointers& bodies, std::uint32_t body, float spin) {
  const float rim = spin * bodies.starts[body].radius;
  bodies.free_rims[body] += rim - bodies.rims[body];
  bodies.rims[body] = rim;
}

/// A body that is not held falls, but has the velocity of the substep's middle throughout. This is
/// what it has gained on that along `normal`, `time` into the substep.
float fallen(const Leg& leg, std::uint32_t body, Vec2 normal, float time) {
  if (leg.bodies.loads[body] > 0) return 0;
  const Vec2 gravity = leg.physics.gravity();
  return (gravity.x * normal.x + gravity.y * normal.y) * (time - leg.pace.substep / 2);
}

/// The restitution that acts on `speed` as the true one does on `speed + gained`, the speed at the
/// moment of impact. Only that keeps the energy.
float restitution_for(float restitution, float speed, float gained) {
  return std::max(0.0F, restitution + (1 + restitution) * std::max(-0.5F, gained / speed));
}

// These two return the speed of the impact, or 0 if there is none.

float strike_pair(const Leg& leg, const Block& block, std::uint32_t lane, float now,
                  ImpulseSum& sum, Journal::Writer* writer) {
  const BodyPointers& bodies = leg.bodies;
  const std::uint32_t a = block.a[lane];
  const std::uint32_t b = block.b[lane];
  const Motion& of_a = bodies.motions[a];
  const Motion& of_b = bodies.motions[b];
  const Vec2 velocity{of_b.vx - of_a.vx, of_b.vy - of_a.vy};
  const Vec2 offset{block.offset_x[lane] + (of_b.x - of_a.x),
                    block.offset_y[lane] + (of_b.y - of_a.y)};

  const float substep = leg.pace.substep;
  const float start = std::max(0.0F, std::max(bodies.since[a], bodies.since[b]) - now);
  const Vec2 from = (offset + velocity * start) / block.touch[lane];
  const Vec2 way = velocity * (substep / block.touch[lane]);
  const Touch<float> touch = first_touch(from.x, from.y, way.x, way.y);
  const float time = start + touch.time * substep;
  if (!(touch.approach > 0 && touch.discriminant > 0 && time <= substep)) return 0;

  const auto [x, y] = offset + velocity * time;
  const float distance = std::sqrt(x * x + y * y);
  const float speed = -(x * velocity.x + y * velocity.y) / distance;
  const float rounding = speed_rounding * ((std::abs(of_a.vx) + std::abs(of_a.vy)) +
                                           (std::abs(of_b.vx) + std::abs(of_b.vy)));
  if (!(speed > std::max(block.slowest_impact[lane], rounding) && speed < infinity)) return 0;

  const Surface surface =
      leg.physics.surfaces.between(bodies.material_of(a), bodies.material_of(b));
  const Vec2 normal = Vec2{x, y} / distance;
  const float restitution = restitution_for(
      surface.restitution, speed, fallen(leg, a, normal, time) - fallen(leg, b, normal, time));
  const float mass_a = bodies.starts[a].mass;
  const Response<float> response =
      respond<float>({x, y, velocity.x, velocity.y}, body_of(bodies, a), body_of(bodies, b),
                     {restitution, surface.friction, surface.friction > 0});
  if (writer != nullptr) {
    report_pair(bodies, block, lane, now + time, time, response.virial_per_mass / distance * mass_a,
                *writer);
  }
  kick(bodies, a, {response.a.x, response.a.y}, time);
  kick(bodies, b, {response.b.x, response.b.y}, time);
  if (surface.friction > 0) {
    set_spin(bodies, a, response.a.spin);
    set_spin(bodies, b, response.b.spin);
  }
  bodies.since[a] = bodies.since[b] = now + time;
  ++sum.count;
  sum.virial += double{response.virial_per_mass} * double{mass_a};
  return speed;
}

float strike_wall(const Leg& leg, const Block& block, std::uint32_t lane, float now,
                  std::uint64_t& count, Journal::Writer* writer) {
  const BodyPointers& bodies = leg.bodies;
  const std::uint32_t body = block.b[lane];
  const Motion& motion = bodies.motions[body];
  const Vec2 normal{block.offset_x[lane], block.offset_y[lane]};
  const auto along = [&](float x, float y) { return normal.x * x + normal.y * y; };
  const Vec2 of_wall{block.wall_vx[lane], block.wall_vy[lane]};
  const float speed = -along(motion.vx - of_wall.x, motion.vy - of_wall.y);
  if (!(speed > block.slowest_impact[lane])) return 0;

  const float substep = leg.pace.substep;
  const float time = std::max(
      {0.0F, bodies.since[body] - now, (along(motion.x, motion.y) - block.touch[lane]) / speed});
  if (time > substep) return 0;

  const Surface surface =
      leg.physics.surfaces.at_obstacle(bodies.material_of(body), block.wall_material[lane]);
  const float restitution =
      restitution_for(surface.restitution, speed, -fallen(leg, body, normal, time));
  const Body<float> disk = body_of(bodies, body);
  const Rebound answer = rebound(
      {geometry::widened(normal), geometry::widened(of_wall), restitution, surface.friction},
      {motion.vx, motion.vy}, disk.radius, disk.spin);
  if (writer != nullptr)
    report_wall(bodies, block, lane, now + time, time, answer.normal_speed, *writer);
  kick(bodies, body, geometry::narrowed(answer.change), time);
  if (surface.friction > 0) set_spin(bodies, body, answer.spin);
  bodies.since[body] = now + time;
  ++count;
  return speed;
}

/// Makes lasting contacts of those that had impacts in two substeps running. That takes their
/// energy, so it spares a pair that nothing presses, in a world where no hit loses any.
void end_chatter(const Leg& leg, Block& block) {
  lanes::for_each_bit(block.struck & block.struck_before, [&](std::uint32_t lane) {
    const bool is_pressed = block.slowest_impact[lane] > 0;
    if (is_pressed || leg.physics.surfaces.has_loss) block.slowest_impact[lane] = infinity;
  });
}

}  // namespace

void Rebounds::begin(std::uint64_t spare_tries) {
  spare_tries_ = spare_tries;
  between_disks_ = {};
  at_walls_ = 0;
}

void Rebounds::take(const ContactKernels& kernel, const Leg& leg, const Blocks& blocks, float now,
                    Journal::Writer* writer) {
  writer_ = writer;
  const auto marking = static_cast<std::uint64_t>(blocks.end - blocks.first) * tries_per_block;
  for (std::uint32_t turn = 0; settle(leg, blocks, now); ++turn) {
    if (spend(marking)) {
      kernel.mark(leg, blocks);
    } else if (turn == 0) {
      kernel.mark(leg, {blocks.first_at_wall, blocks.first_at_wall, blocks.end});
    } else {
      break;
    }
  }
  for (Block* block = blocks.first; block != blocks.end; ++block) {
    end_chatter(leg, *block);
    block->hot = block->struck_before = std::exchange(block->struck, 0);
  }
}

bool Rebounds::spend(std::uint64_t tries) {
  if (tries > spare_tries_) return false;
  spare_tries_ -= tries;
  return true;
}

/// Sweeps the marked contacts until none has an impact. Returns whether any had one.
bool Rebounds::settle(const Leg& leg, const Blocks& blocks, float now) {
  hot_.clear();
  for (Block* block = blocks.first; block != blocks.end; ++block) {
    lanes::for_each_bit(block->hot, [&](std::uint32_t lane) {
      hot_.push_back({block, lane, block >= blocks.first_at_wall, 0});
    });
  }
  std::uint32_t sweeps = 0;
  while (sweep(leg, now)) {
    if (++sweeps < free_sweeps) continue;
    if (!spend(hot_.size())) {
      give_up(infinity);
      break;
    }
    give_up(creeping / leg.dt);
  }
  return sweeps > 0;
}

/// Returns whether there was an impact.
bool Rebounds::sweep(const Leg& leg, float now) {
  bool has_struck = false;
  for (auto& [block, lane, at_wall, speed] : hot_) {
    speed = at_wall ? strike_wall(leg, *block, lane, now, at_walls_, writer_)
                    : strike_pair(leg, *block, lane, now, between_disks_, writer_);
    if (speed == 0) continue;
    block->struck |= std::uint64_t{1} << lane;
    has_struck = true;
  }
  return has_struck;
}

/// Makes lasting contacts of those that have just had an impact slower than that.
void Rebounds::give_up(float speed_in_radii) {
  for (const auto& [block, lane, at_wall, speed] : hot_) {
    if (speed > 0 && speed < speed_in_radii * block->radius[lane])
      block->slowest_impact[lane] = infinity;
  }
}

}  // namespace carom::detail
