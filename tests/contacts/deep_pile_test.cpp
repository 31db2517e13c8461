#include "platform/random.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A pile that is 82 disks deep is firm and still", "[contacts]") {
  World world = pile(30, 82, {.restitution = 0, .friction = GENERATE(0.0F, 0.5F)});
  for (int step = 0; step < 600; ++step) {
    world.step(pile_dt);
    REQUIRE(world.statistics().limited_steps == 0);
  }
  CHECK(mean_overlap(world) <= 0.005);
  CHECK(worst_overlap(world) <= 0.05);
  CHECK(rms_speed(world) <= 0.1);
}

TEST_CASE("A smooth crystal stops swinging", "[contacts]") {
  // Its rows can slide on each other, so it has very soft modes, which the solver must damp.
  World world({.size = {40, 100}, .gravity = {0, -10}, .restitution = 0.9F});
  detail::Random random(GENERATE(1U, 2U, 3U));
  for (int row = 0; row < 55; ++row) {
    for (int column = 0; column < 36; ++column)
      world.add(
          ball({(column + 0.5F) * 1.1F + random.uniform(-0.04F, 0.04F), (row + 0.5F) * 1.1F}));
  }
  run(world, 1800, frame);
  CHECK(rms_speed(world) <= 0.01);
}

}  // namespace carom::test
