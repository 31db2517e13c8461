// Solid masks, and characters among disks.

#include <functional>

#include "support/test.hpp"

namespace carom::test {
namespace {

PlacedMask ground_of(int width, int height, const std::function<bool(float, float)>& is_solid) {
  std::vector<std::uint8_t> alpha;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) alpha.push_back(is_solid(x + 0.5F, y + 0.5F) ? 255 : 0);
  }
  return {Mask::from_alpha(alpha, width, height)};
}

PlacedMask flat_ground() {
  return ground_of(200, 120, [](float, float y) { return y < 100; });
}

const WorldOptions sandy{.gravity = {0, -500}, .restitution = 0, .friction = 0.6F};

}  // namespace

TEST_CASE("A ball in a groove of pixel ground has a contact on either side", "[obstacles]") {
  World world = world_of({.gravity = {0, -500}, .restitution = 0}, {ball({100, 36}, {}, 10, 2)});
  world.obstacles().add(
      {ground_of(200, 120, [](float x, float y) { return y < 20 + std::abs(x - 100); })});
  run(world, 120, frame);
  Vec2 left;
  Vec2 right;
  for (const LastingContact& contact : world.contacts()) {
    Vec2& side = contact.point.x < 100 ? left : right;
    side = side + contact.normal * contact.normal_force;
  }
  CHECK(length(left - Vec2{500, 500}) < 10);
  CHECK(length(right - Vec2{-500, 500}) < 10);
}

TEST_CASE("A ball rolls down pixel ground as down the slope that it depicts", "[obstacles]") {
  const float slope = GENERATE(0.1F, 0.2F, 0.35F, 0.6F, 0.785F);
  const float rise = std::tan(slope);
  World world = world_of(sandy, {ball({30, 480 - 30 * rise + 6.05F / std::cos(slope)}, {}, 6)});
  world.obstacles().add(
      {ground_of(500, 500, [&](float x, float y) { return y < 480 - x * rise; })});
  run(world, 90, frame);
  CAPTURE(slope);
  CHECK_THAT((disk(world, 0).position.x - 30) / std::cos(slope),
             WithinRel(500 * std::sin(slope) / 3 * 1.5F * 1.5F, 0.05F));
}

TEST_CASE("Nothing gets through a line that is one pixel thick", "[obstacles]") {
  World world({.solver = GENERATE(from_range(solvers))});
  // A ring, whose pixels often share only a corner.
  const auto is_in = [](float x, float y) { return std::hypot(x - 40, y - 40) < 30; };
  world.obstacles().add({ground_of(80, 80, [&](float x, float y) {
    return is_in(x, y) &&
           !(is_in(x + 1, y) && is_in(x - 1, y) && is_in(x, y + 1) && is_in(x, y - 1));
  })});
  scatter(world,
          {.count = 40, .radius = {0.02F, 2}, .speed = {10, 5000}, .region = Rect{22, 22, 36, 36}});
  run(world, 60, frame);
  for (const Particle& one : disks(world)) CHECK(length(one.position - Vec2{40, 40}) < 30);
}

TEST_CASE("Carving wakes what lay there, and a snapshot in between goes on to the same bits",
          "[obstacles]") {
  World world = world_of(sandy, {ball({50, 104}, {}, 4), ball({150, 104}, {}, 4)});
  const ColliderId ground = world.obstacles().add({flat_ground()});
  run(world, 120, frame);
  REQUIRE(world.statistics().sleeping == 2);
  CHECK(world.contacts().at(0).normal == Vec2{0, 1});
  world.obstacles().carve(ground, Rect{30, 40, 40, 80});
  World copy;
  copy.restore(world.snapshot());
  world.step(frame);
  CHECK(world.statistics().sleeping == 1);
  run(world, 120, frame);
  run(copy, 121, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(44, 0.1));
  CHECK(copy.state_hash() == world.state_hash());

  // A disk that is buried comes out, with no speed.
  world.obstacles().fill(ground, Rect{30, 40, 40, 30});
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(74, 0.1));
}

TEST_CASE("A disk that is only just buried comes out too", "[obstacles]") {
  const float top = GENERATE(103.0F, 104.0F, 106.0F, 110.0F);
  World world = world_of(sandy, {ball({GENERATE(97.0F, 100.5F), 102}, {}, 2)});
  const ColliderId ground = world.obstacles().add({flat_ground()});
  run(world, 30, frame);
  world.obstacles().fill(ground, Rect{70, 90, 60, top - 90});
  run(world, 90, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(top + 2, 0.02));
}

TEST_CASE("A mask's corners are sharp, so a disk glides from one to the next", "[obstacles]") {
  World world = world_of({.size = {200, 300},
                          .boundary = {Boundary::periodic, Boundary::walls},
                          .gravity = {0, -100},
                          .restitution = 0},
                         {ball({50, 102}, {200, 0}, 2)});
  world.obstacles().add({flat_ground()});
  run(world, 300, frame);
  CHECK(length(disk(world, 0).velocity - Vec2{200, 0}) < 0.01);
}

TEST_CASE("Grains pile up in a crater, and stay out of the ground", "[obstacles]") {
  World world(sandy);
  const ColliderId ground = world.obstacles().add({flat_ground()});
  world.obstacles().carve(ground, Circle{{100, 90}, 60});
  scatter(world, {.count = 150, .radius = {2, 3}, .region = Rect{55, 55, 90, 80}});
  run(world, 600, frame);
  CHECK(world.statistics().sleeping == 150);
  for (const Particle& one : disks(world))
    CHECK(length(one.position - Vec2{100, 90}) + one.radius < 60.5);
}

TEST_CASE("A character stands on the disks that are solid to it, and pushes the rest",
          "[obstacles]") {
  World world({.restitution = 0});
  const ParticleId boulder = world.add({.position = {0, 0}, .radius = 2, .layer = 2});
  const ParticleId pebble = world.add({.position = {0, 4}, .radius = 0.5F, .collides_with = 1});
  const ColliderId player = world.obstacles().add({Capsule{{0, 9}, {0, 10}, 1}});
  const SlideResult result = world.move_and_slide(player, {0, -20}, {.up = {0, 1}}, 2);
  CHECK(length(result.position - Vec2{0, 3}) < 1e-3);
  CHECK(result.ground.value_or(SlideContact{}).particle == boulder);
  world.step(1);
  CHECK(world.get(pebble).position.y < 1.6);
  CHECK(length(world.get(boulder).position) < 1e-2);
}

TEST_CASE("A platform carries a character with no second call", "[obstacles]") {
  const Rect deck{-20, -1, 40, 1};
  const auto [platform, end] = GENERATE_COPY(table<Collider, Vec2>({
      {{.shape = deck, .velocity = {2, -3}}, {7, -2}},
      {{.shape = deck, .velocity = {0, 3}}, {5, 4}},
      {{.shape = deck, .surface_velocity = {2, 0}}, {7, 1}},
      {{.shape = deck, .oscillation = {{2, 1}, 0.25F}}, {7, 2}},
      {{.shape = deck, .pivot = Vec2{}, .angular_velocity = 0.2F},
       Vec2{std::cos(0.2F), std::sin(0.2F)} * 5 + Vec2{-std::sin(0.2F), std::cos(0.2F)}},
      {{.shape = deck, .velocity = {9, 0}}, {9, 1}},
  }));
  World world;
  world.obstacles().add(platform);
  world.obstacles().add({Segment{{10, 0.5F}, {10, 9}}});
  const ColliderId player = world.obstacles().add({Circle{{5, 1}, 1}});
  for (int step = 0; step < 60; ++step) {
    REQUIRE(world.move_and_slide(player, {0, -0.01F}, {.up = {0, 1}}).ground);
    if (step == 30) world.restore(world.snapshot());
    world.step(frame);
  }
  CAPTURE(end.x, end.y);
  // A circle is carried by its foot, and does not lean with the deck.
  CHECK(length(position_of(world.obstacles().get(player).shape) - end) <
        (platform.pivot ? 0.25 : 0.01));
}

TEST_CASE("So does one that the caller moves, before or after the character", "[obstacles]") {
  const bool is_first = GENERATE(false, true);
  World world;
  const ColliderId lift = world.obstacles().add({Rect{-20, -1, 40, 1}});
  const ColliderId player = world.obstacles().add({Rect{0, 0, 1, 2}});
  world.move_and_slide(player, {}, {.up = {0, 1}});
  for (int step = 0; step < 10; ++step) {
    if (is_first) world.obstacles().move_by(lift, {0.5F, -0.25F});
    REQUIRE(world.move_and_slide(player, {}, {.up = {0, 1}}).ground);
    if (!is_first) world.obstacles().move_by(lift, {0.5F, -0.25F});
    world.step(frame);
  }
  CHECK(length(position_of(world.obstacles().get(player).shape) - Vec2{5, -2.5F}) < 1e-3);
}

}  // namespace carom::test
