#include "contacts/footings.hpp"

#include <algorithm>
#include <tuple>

#include "obstacles/nearby.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A body that passes from one tile to the next takes its force along.
void hand_over(Lane from, Lane to) {
  if (from.block.push[from.at] == 0) return;
  for (const auto column :
       {&Block::push, &Block::rub, &Block::applied_x, &Block::applied_y, &Block::applied_turn}) {
    (to.block.*column)[to.at] += std::exchange((from.block.*column)[from.at], 0.0F);
  }
  to.block.fresh &= ~(std::uint64_t{1} << to.at);
}

/// `gap` is what is left to the plane. Overlap that was not to be pushed against stays so.
void set_plane(Lane lane, const Motion& motion, Vec2d normal, double gap, bool keeps_slack) {
  Block& block = lane.block;
  const float slack = keeps_slack ? block.touch[lane.at] - block.rest[lane.at] : 0;
  block.offset_x[lane.at] = narrowed(normal).x;
  block.offset_y[lane.at] = narrowed(normal).y;
  block.touch[lane.at] = static_cast<float>(dot(normal, {motion.x, motion.y}) - gap);
  block.rest[lane.at] = block.touch[lane.at] - slack;
}

}  // namespace

void Footings::find(const Step& step, const Leg& leg, Range bodies, const DiskPointers& disks,
                    double since, double until) {
  footings_.clear();
  if (!step.obstacles->has_solid()) return;
  Nearby nearby(*step.obstacles);
  const auto circle_of = [&](std::size_t body) {
    const Start& start = leg.bodies.starts[body];
    return Ball{start.x + leg.bodies.leash_x[body], start.y + leg.bodies.leash_y[body],
                leg.bodies.leash[body] + start.radius};
  };
  step.obstacles->for_each_near(
      step.executor.simd(), bodies, circle_of, [&](std::uint32_t body, Few few) {
        const Start& start = leg.bodies.starts[body];
        const Vec2d centre{start.x, start.y};
        const Ball circle = circle_of(body);
        const Course leash{{circle.x, circle.y}, {}, {}, circle.radius, since, until};
        const Kind& kind = (*step.kinds)[disks.tag_of(leg.bodies.rows[body])];

        const std::size_t first = footings_.size();
        for (const Near& near : nearby.find(leash.bounds(), kind, few)) {
          const Clearance clearance = near.clearance(centre, since);
          if (clearance.distance >= deep_within(start.radius) && comes_within(leash, near)) {
            footings_.push_back({near, body, 0, 0, clearance});
          }
        }
        const std::span own = std::span(footings_).subspan(first);
        std::ranges::sort(own, {}, [](const Footing& one) {
          return std::tuple(!one.near.solid->moves(), one.near.index, one.clearance.distance,
                            one.near.shift.x, one.near.shift.y);
        });
        for (std::uint32_t rank = 0; rank < own.size(); ++rank) own[rank].rank = rank;
      });
}

void Footings::open(const Leg& leg, Buffer<Block>& blocks, std::uint32_t blank) {
  next_places_.clear();
  for (const Footing& footing : footings_) {
    if (footing.rank == next_places_.size()) next_places_.push_back(0);
    ++next_places_[footing.rank];
  }
  for (std::size_t& next : next_places_)
    next = open_wall_blocks(blocks, static_cast<std::uint32_t>(next), blank, 0);

  std::uint32_t last_index = 0;
  std::uint32_t image = 0;
  for (Footing& footing : footings_) {
    image = footing.rank > 0 && last_index == footing.near.index ? image + 1 : 0;
    last_index = footing.near.index;
    footing.place = next_places_[footing.rank]++;
    const auto [block, at] = Lane(blocks.data(), footing.place);
    const Solid& solid = *footing.near.solid;
    // Further images are too far to bear a force.
    block.a[at] = side_of_obstacle(footing.near.index, std::min(image, sides_of_obstacle - 1));
    block.b[at] = footing.body;
    block.radius[at] = leg.bodies.starts[footing.body].radius;
    block.wall_vx[at] = narrowed(solid.velocity).x;
    block.wall_vy[at] = narrowed(solid.velocity).y;
    block.wall_material[at] = solid.material;
    block.touch[at] = block.rest[at] = block.applied_x[at] = block.applied_y[at] =
        block.applied_turn[at] = 0;
  }
}

void Footings::aim(const Leg& leg, Block* blocks, double now) {
  for (Footing* first = footings_.begin(); first != footings_.end();) {
    Footing* const end =
        std::find_if(first + 1, footings_.end(), [](const Footing& one) { return one.rank == 0; });
    aim_body(leg, {first, end}, blocks, now);
    first = end;
  }
}

void Footings::aim_body(const Leg& leg, std::span<Footing> own, Block* blocks, double now) {
  const Start& start = leg.bodies.starts[own[0].body];
  const Motion& motion = leg.bodies.motions[own[0].body];
  const double substep = leg.pace.substep;
  const Course course{Vec2d{start.x, start.y} + Vec2d{motion.x, motion.y},
                      {motion.vx, motion.vy},
                      {},
                      start.radius,
                      now,
                      now + substep};
  for (Footing& footing : own) footing.clearance = footing.near.clearance(course.centre, now);

  for (const Footing& footing : own) {
    const Lane lane(blocks, footing.place);
    const Vec2d way = (course.velocity - footing.near.solid->velocity) * substep;
    const Footing* front = &footing;
    for (const Footing& other : own) {
      if (other.clearance.distance < front->clearance.distance &&
          hides(other.near, other.clearance, footing.near, course.centre, course.radius, now)) {
        front = &other;
      }
    }
    const auto [normal, distance] = front->clearance;
    const double gap = distance - course.radius;
    const Solid& solid = *footing.near.solid;
    const bool is_hidden = front != &footing;
    const bool is_passing = distance <= (solid.is_one_way() ? deep_within(course.radius) : 0);
    const bool is_nearest = gap <= 0 || gap + dot(way, normal) >= 0 || lane.block.push[lane.at] > 0;
    if (is_hidden) hand_over(lane, Lane(blocks, front->place));

    const bool is_on = !is_hidden && !is_passing;
    const auto bump = is_on && !is_nearest ? first_bump(course, footing.near, {}) : std::nullopt;
    if (is_on && is_nearest && solid.faces(normal)) {
      set_plane(lane, motion, normal, gap, true);
    } else if (bump) {
      // The plane at which they will meet, and not the one that is nearest now.
      const Vec2d there = bump->clearance.normal;
      set_plane(lane, motion, there, -dot(way, there) * ((bump->time - now) / substep), true);
    } else {
      constexpr double far = 1024;
      set_plane(lane, motion, normal, far * (course.radius + std::abs(way.x) + std::abs(way.y)),
                false);
    }
  }
}

}  // namespace carom::detail
