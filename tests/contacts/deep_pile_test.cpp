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

}  // namespace carom::test
