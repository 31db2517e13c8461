#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Drag slows velocity and spin exponentially, whatever the step", "[motion]") {
  const int steps = GENERATE(1, 7, 100);
  World world = world_of({.drag = 1.5F, .solver = GENERATE(from_range(solvers))},
                         {{.velocity = {3, -6}, .radius = 1, .spin = 2}});
  run(world, steps, 2.0F / steps);
  const double left = std::exp(-3.0);
  CHECK_THAT(disk(world, 0).velocity.y, WithinRel(-6 * left, 1e-5));
  CHECK_THAT(disk(world, 0).spin, WithinRel(2 * left, 1e-5));
  CHECK_THAT(disk(world, 0).position.x, WithinRel(3 / 1.5 * (1 - left), 1e-5));
  CHECK_THAT(world.time(), WithinRel(2, 1e-6));
}

TEST_CASE("A falling disk reaches the speed at which drag bears its weight", "[motion]") {
  World world = world_of({.gravity = {0, -10}, .drag = 2, .solver = GENERATE(from_range(solvers))},
                         {ball({})});
  run(world, 600, frame);
  CHECK_THAT(disk(world, 0).velocity.y, WithinRel(-5, 1e-3));
  CHECK_THAT(disk(world, 0).position.y, WithinRel(-5 * (10 - 0.5), 1e-3));
}

TEST_CASE("It does so under strong drag too, and lands at its true time", "[motion]") {
  const float drag = GENERATE(30.0F, 100.0F, 600.0F);
  World world = world_of({.size = {1, 1}, .gravity = {0, -drag}, .drag = drag, .report_hits = 1},
                         {ball({0.5F, 0.225F}, {0, -1}, 0.1F)});
  run(world, 7, frame);
  CHECK_THAT(disk(world, 0).velocity.y, WithinRel(-1, 0.006));
  world.step(frame);
  REQUIRE(!world.events().hits.empty());
  CHECK_THAT(world.events().hits[0].time, WithinRel(0.125, 0.006));
  CHECK(world.statistics().limited_steps == 0);
}

TEST_CASE("Under drag, a disk hits only what it still reaches", "[motion]") {
  // It would glide a distance of 10, and hands what is left of that to the other.
  const float gap = GENERATE(6.0F, 11.0F);
  World world = world_of({.drag = 1}, {ball({}, {10, 0}), ball({1 + gap, 0})});
  world.step(50);
  CHECK_THAT(disk(world, 0).position.x, WithinAbs(std::min(gap, 10.0F), 1e-4));
  CHECK_THAT(disk(world, 1).position.x, WithinAbs(1 + std::max(gap, 10.0F), 1e-4));
}

TEST_CASE("Under drag, a hit is reported at its true time and with its true impulse", "[motion]") {
  const float drag = GENERATE(0.01F, 30.0F, 500.0F);
  const bool is_at_wall = GENERATE(false, true);
  const double left = std::exp(-0.01 * drag);
  const auto way = static_cast<float>(100 * (1 - left) / drag);
  const float radius = 0x1p-6F;
  World world = world_of({.size = {10, 10}, .drag = drag, .report_hits = 1},
                         {ball({way + (is_at_wall ? 1 : 3) * radius, 5}, {-100, 0}, radius)});
  if (!is_at_wall) world.add(ball({radius, 5}, {}, radius));
  world.step(frame);
  REQUIRE(!world.events().hits.empty());
  CHECK_THAT(world.events().hits[0].time, WithinRel(0.01, 1e-4));
  CHECK_THAT(world.events().hits[0].impulse, WithinRel((is_at_wall ? 200 : 100) * left, 1e-3));
}

TEST_CASE("Any drag, however large, only stops the disks", "[motion]") {
  World world = pile(5, 5, {.drag = GENERATE(1e3F, 3e38F)});
  world.apply_impulse(world.id(12), {1000, 0});
  const double before = energy(world);
  run(world, 10, pile_dt);
  CHECK(rms_speed(world) < 1);
  CHECK(energy(world) < before);
}

}  // namespace carom::test
