#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr int short_steps = 10'000;
constexpr float short_dt = 1e-6F;
/// Eight of float32's last places, just above 0.5.
constexpr double few_places = 0x1p-21;

}  // namespace

TEST_CASE("A disk moves though each step takes it less far than float32 resolves", "[motion]") {
  const float speed = GENERATE(-1e-3F, 0.01F, 0.1F);
  World world =
      world_of({.size = {1, 1}, .solver = GENERATE(from_range(solvers))},
               {ball({0.5F, 0.7F}, {speed, 0}, 5e-4F), ball({0.5F, 0.2F}, {300, 0}, 5e-4F)});
  run(world, short_steps, short_dt);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(0.5 + speed * world.time(), few_places));
  CHECK(disk(world, 0).position.y == 0.7F);
}

TEST_CASE("Gravity and drag act however short the steps are", "[motion]") {
  World falling = world_of({.gravity = {0.01F, 0}}, {ball({}, {0.75F, 0})});
  run(falling, short_steps, short_dt);
  CHECK_THAT(disk(falling, 0).velocity.x, WithinAbs(0.75 + 0.01 * falling.time(), few_places));

  World slowing = world_of({.drag = 0.01F}, {ball({}, {0.75F, 0})});
  run(slowing, short_steps, short_dt);
  CHECK_THAT(disk(slowing, 0).velocity.x,
             WithinAbs(0.75 * std::exp(-0.01 * slowing.time()), few_places));
}

TEST_CASE("A creeping piston moves, and pushes a disk along", "[motion]") {
  World world = world_of({.size = {1, 1}, .restitution = 0}, {ball({0.5995F, 0.5F}, {}, 5e-4F)});
  const ColliderId piston =
      world.obstacles().add({.shape = Segment{{0.6F, 0}, {0.6F, 1}}, .velocity = {-0.005F, 0}});
  run(world, short_steps, short_dt);
  const double way = 0.005 * world.time();
  CHECK_THAT(position_of(world.obstacles().get(piston).shape).x, WithinAbs(0.6 - way, few_places));
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(0.5995 - way, few_places));
}

TEST_CASE("A disk that rests on a floor creeps along it at its speed", "[motion]") {
  World world = world_of({.size = {1, 1}, .gravity = {0, -10}, .restitution = 0},
                         {ball({0.6F, 0.01F}, {1e-4F, 0}, 0.01F)});
  run(world, 2000, 1e-4F);
  REQUIRE(world.statistics().contacts == 1);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(0.6 + 1e-4 * world.time(), few_places));
}

}  // namespace carom::test
