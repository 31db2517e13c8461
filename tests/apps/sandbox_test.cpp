#include <numbers>

#include "apps/sandbox/controls.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

using namespace sandbox;

constexpr Vec2 canvas{1000, 700};

double fullness(const World& world) {
  double area = 0;
  for (const float radius : world.particles().radius) area += std::numbers::pi * radius * radius;
  return area / world.options().size.x / world.options().size.y;
}

Scene scene_of(const std::vector<Particle>& particles) {
  return {world_of({.size = {100, 70}}, particles)};
}

}  // namespace

TEST_CASE("The frame rate changes neither the step nor the result", "[apps]") {
  const int rate = GENERATE(128, 256, 1024);
  Sandbox box(scene_of({ball({10, 10}, {30, 20}), ball({25, 20})}));
  for (int done = 0; done < rate; ++done) box.frame(1.0 / rate, canvas, 1);
  const World& world = box.simulation.world();
  World plain = scene_of({ball({10, 10}, {30, 20}), ball({25, 20})}).world;
  run(plain, 60, frame);
  CHECK(world.steps() == 60);
  CHECK(world.state_hash() == plain.state_hash());
}

TEST_CASE("A box that would be over half full grows, and the view follows", "[apps]") {
  Sandbox box(default_scene());
  const World& world = box.simulation.world();
  press_key(box, "P", false);
  CHECK((world.size() == 3100 && world.options().size == Vec2{1200, 800}));
  box.frame(0, canvas, 1);
  box.zoom({}, 3);

  press_key(box, "P", true);
  box.frame(0, canvas, 1);
  CHECK(world.size() == 13'100);
  CHECK_THAT(fullness(world), WithinAbs(0.35, 0.02));
  CHECK(box.camera().visible().width > world.options().size.x);

  press_key(box, "R", false);
  CHECK(world.state_hash() == default_scene().world.state_hash());
}

TEST_CASE("Testing all pairs gives way to the grid before it stalls", "[apps]") {
  Sandbox box(default_scene());
  press_key(box, "G", false);
  REQUIRE(box.simulation.broadphase_name() == "all pairs");
  for (int press = 0; press < 2; ++press) press_key(box, "P", true);
  press_key(box, "N", false);
  CHECK(box.simulation.broadphase_name() == "grid");
  CHECK_THAT(box.simulation.notice(), StartsWith("Back to the grid"));
}

TEST_CASE("A drag pushes away the disks under it, and no others", "[apps]") {
  Sandbox box(scene_of({ball({52, 35}), ball({50, 33}), ball({80, 35})}));
  box.frame(0, canvas, 1);
  box.press(canvas / 2, false);
  box.frame(1.5 / 60, canvas, 1);
  const World& world = box.simulation.world();
  CHECK((disk(world, 0).velocity.x > 0 && disk(world, 1).velocity.y < 0));
  CHECK(disk(world, 2).velocity == Vec2{});
}

TEST_CASE("A zoom and a pan keep the world under the pointer", "[apps]") {
  Sandbox box(scene_of({}));
  box.frame(0, canvas, 1);
  const Vec2 held = box.camera().in_world({200, 100});
  box.zoom({200, 100}, 4);
  box.press({200, 100}, true);
  box.move({500, 600});
  box.frame(0, canvas, 1);
  CHECK(length(box.camera().in_world({500, 600}) - held) < 1e-3);
  CHECK_THAT(box.camera().scale, WithinRel(4 * 9.5, 1e-5));
}

TEST_CASE("An elastic gas of mixed masses comes to the plot's Maxwell curve", "[apps]") {
  Sandbox box({gas(3000, {}), gas_dt});
  box.take_steps(150);
  const Plots& plots = box.plots();
  double apart = 0;
  for (std::size_t bin = 0; bin < Plots::bins; ++bin)
    apart += std::abs(plots.speeds[bin] - plots.maxwell[bin]);
  CHECK(apart * plots.top_speed / Plots::bins < 0.15);
  CHECK_THAT(plots.total_energy.back(), WithinRel(plots.total_energy.front(), 1e-4F));
}

TEST_CASE("A step that is refused pauses, and says why", "[apps]") {
  Sandbox box(scene_of({ball({10, 10})}));
  box.simulation.world().particles().vx[0] = NAN;
  box.simulation.advance(0.1, [] {});
  CHECK(box.simulation.is_paused);
  CHECK_THAT(box.simulation.notice(), mentions("must be finite"));
}

}  // namespace carom::test
