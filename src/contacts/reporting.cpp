#include "contacts/reporting.hpp"

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

Vec2 moved_by(const BodyPointers& bodies, std::uint32_t body, float flown) {
  const Motion& motion = bodies.motions[body];
  return Vec2{motion.x, motion.y} + Vec2{motion.vx, motion.vy} * flown;
}

Vec2 centre_of(const BodyPointers& bodies, std::uint32_t body, float flown) {
  return Vec2{bodies.starts[body].x, bodies.starts[body].y} + moved_by(bodies, body, flown);
}

}  // namespace

void report_pair(const BodyPointers& bodies, const Block& block, std::uint32_t lane, float time,
                 float flown, float impulse, Journal::Writer& writer) {
  const std::uint32_t a = block.a[lane];
  const std::uint32_t b = block.b[lane];
  const Vec2 offset = Vec2{block.offset_x[lane], block.offset_y[lane]} +
                      (moved_by(bodies, b, flown) - moved_by(bodies, a, flown));
  writer.between({{bodies.rows[a], bodies.rows[b]},
                  centre_of(bodies, a, flown),
                  offset,
                  bodies.starts[a].radius,
                  bodies.starts[b].radius},
                 time, impulse);
}

void report_wall(const BodyPointers& bodies, const Block& block, std::uint32_t lane, float time,
                 float flown, float push, Journal::Writer& writer) {
  const std::uint32_t side = block.a[lane];
  const std::uint32_t body = block.b[lane];
  writer.against(
      bodies.rows[body],
      side < sides_of_box ? Who::wall : Who::obstacle + (side - sides_of_box) / sides_of_obstacle,
      time, centre_of(bodies, body, flown), {block.offset_x[lane], block.offset_y[lane]},
      push * bodies.starts[body].mass);
}

void report_new_contacts(const Leg& leg, const Blocks& blocks, float time, Journal& journal) {
  Journal::Writer writer(journal, Journal::Writer::lasting);
  const float flown = leg.pace.substep;
  for (const Block* block = blocks.first; block != blocks.end; ++block) {
    lanes::for_each_bit(block->fresh, [&](std::uint32_t lane) {
      const bool began_touching = (block->touching >> lane & 1U) != 0;
      if (lane >= block->count || (block->pushed[lane] <= 0 && !began_touching)) return;
      const float pushed = block->pushed[lane];
      if (block >= blocks.first_at_wall) {
        report_wall(leg.bodies, *block, lane, time, flown, pushed, writer);
      } else {
        report_pair(leg.bodies, *block, lane, time, flown,
                    pushed * block->share_b[lane] * block->mass[lane], writer);
      }
    });
  }
  writer.finish();
}

}  // namespace carom::detail
