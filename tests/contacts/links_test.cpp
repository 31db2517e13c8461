// How rods, ropes and springs move.

#include "support/chains.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

const WorldOptions hanging{.gravity = {0, -10}, .restitution = 0};

double stretch_of_all(const World& world) {
  double sum = 0;
  for (const LinkId id : world.links())
    sum += length_of(world, id) / world.get_link(id).max_length.value_or(0);
  return sum / static_cast<double>(world.links().size()) - 1;
}

}  // namespace

TEST_CASE("A pendulum has its period, its energy and its tension, at any step and in any units",
          "[contacts]") {
  const int steps = GENERATE(8, 400);
  const float unit = GENERATE(1.0F, 1e-3F, 100.0F);
  World world({.gravity = {0, -10 * unit}});
  const auto ids = add_chain(world, ball({}, {}, 0.25F * unit, 2), {5 * unit, 0}, 2);
  pin(world, ids[0]);
  // From the level, a quarter of the period is K(1/2) sqrt(L / g).
  const float quarter = 1.8540747F * std::sqrt(0.5F);
  run(world, steps, 5 * quarter / steps);
  CHECK(length(world.get(ids[1]).position / unit - Vec2{0, -5}) < 0.03);
  CHECK_THAT(world.get(ids[1]).velocity.x / unit, WithinAbs(-10, 0.02));
  CHECK_THAT(world.link_force(world.links()[0]) / unit, WithinRel(3 * 2 * 10, 0.01));
}

TEST_CASE("A chain that spins keeps its length, energy and angular momentum", "[contacts]") {
  const int count = GENERATE(2, 12);
  World world;
  const auto ids = add_chain(world, ball({-(count - 1) / 2.0F, 0}, {}, 0.3F), {1, 0}, count);
  for (const ParticleId id : ids)
    edit(world, id, [](Particle& one) { one.velocity.y = 2 * one.position.x; });
  const double before = energy(world);
  run(world, 600, frame);
  CHECK_THAT(energy(world), WithinRel(before, 2e-3));
  CHECK_THAT(angular_momentum(world), WithinRel(before, 1e-3));
  CHECK(std::abs(stretch_of_all(world)) < 0.004);
}

TEST_CASE("A spring swings and decays as its formula says, at any step", "[contacts]") {
  const int steps = GENERATE(3, 200);
  const float damping = GENERATE(0.0F, 0.3F);
  World world = world_of({}, {ball({0, 0}), ball({5, 0})});
  const LinkId spring = world.link({world.id(0), world.id(1), 4, 4, 20, damping});
  run(world, steps, 3.0F / steps);
  const double rate = damping;  // Over twice the reduced mass.
  const double swing = std::sqrt(40 - rate * rate);
  const double stretch =
      std::exp(-3 * rate) * (std::cos(3 * swing) + rate / swing * std::sin(3 * swing));
  const double speed = -std::exp(-3 * rate) * 40 / swing * std::sin(3 * swing);
  CHECK_THAT(length_of(world, spring), WithinAbs(4 + stretch, 0.005));
  CHECK_THAT(2 * disk(world, 1).velocity.x, WithinAbs(speed, 0.06));
  CHECK_THAT(world.link_force(spring), WithinAbs(20 * stretch + damping * speed, 0.1));
}

TEST_CASE("A spring and a rope bear their weights at rest, whatever the drag", "[contacts]") {
  World world({.gravity = {0, -10}, .drag = GENERATE(2.0F, 8.0F)});
  const auto rope = add_chain(world, ball({}, {}, 0.4F), {0, -1}, 11, {.min_length = 0});
  pin(world, rope[0]);
  const LinkId spring = world.link(
      {.first = rope.back(), .second = world.add(ball({0, -12}, {}, 0.4F, 5)), .stiffness = 100});
  run(world, 600, frame);
  CHECK(world.statistics().sleeping == 12);
  CHECK_THAT(length_of(world, spring), WithinAbs(2.5, 0.002));
  for (const LinkId id : world.links())
    CHECK_THAT(world.link_force(id), WithinRel(150.0 - 10 * id.index, 0.005));

  world.unlink(spring);
  run(world, 60, frame);
  CHECK(disk(world, 11).position.y < -13);
}

TEST_CASE("A rope is slack until it is taut, and then does not rebound", "[contacts]") {
  World world = world_of({}, {ball({0, 0}), ball({2, 0}, {4, 0}, 0.5F, 3)});
  const LinkId rope = world.link({world.id(0), world.id(1), 0, 6});
  run(world, 54, frame);
  CHECK((disk(world, 0).velocity == Vec2{} && world.link_force(rope) == 0));
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinAbs(3, 0.03));
  CHECK_THAT(momentum(world).x, WithinAbs(12, 1e-3));
}

TEST_CASE("A bridge of 50 links hardly stretches under 100 times a link's mass",
          "[contacts][serial]") {
  World world(hanging);
  const auto ids =
      add_chain(world, ball({}, {}, 0.45F), {1, 0}, 51, {.min_length = GENERATE(0.0F, 1.0F)});
  pin(world, ids.front());
  pin(world, ids.back());
  const ParticleId load = world.add(ball({25, GENERATE(2.5F, 12.0F)}, {}, 2, 100));
  for (int step = 0; step < 300; ++step) {
    world.step(frame);
    REQUIRE(stretch_of_all(world) < 0.02);
  }
  CHECK(world.get(load).position.y > world.get(ids[25]).position.y);
}

TEST_CASE("A link breaks under more than its force, and not under less", "[contacts]") {
  const float strength = GENERATE(45.0F, 55.0F);
  World world = world_of(hanging, {{.radius = 0.1F, .pinned = true}, ball({0, -2}, {}, 0.5F, 5)});
  const LinkId id =
      world.link({.first = world.id(0), .second = world.id(1), .break_force = strength});
  world.step(3 * frame);
  CHECK(std::ranges::equal(world.events().broken, std::vector(strength < 50 ? 1 : 0, id)));
  run(world, 57, frame);
  CHECK((world.events().broken.empty() && world.has_link(id) == (strength > 50)));
  CHECK_THAT(disk(world, 1).position.y, WithinAbs(strength < 50 ? -7 : -2, 0.2));
}

TEST_CASE("A jerk breaks a rope if it has the energy, at any step", "[contacts]") {
  const float dt = GENERATE(0.1F, 1e-3F);
  const float speed = GENERATE(1.8F, 2.2F, 3.0F);
  World world = world_of({}, {{.radius = 0.1F, .pinned = true}, ball({1, 0}, {speed, 0})});
  // It takes 100 over a hundredth of its length, which is the energy of the speed 2.
  const LinkId rope = world.link({.first = world.id(0),
                                  .second = world.id(1),
                                  .min_length = 0,
                                  .max_length = 2,
                                  .break_force = 100});
  run(world, static_cast<int>(1 / dt), dt);
  CHECK(world.has_link(rope) == (speed < 2));
  CHECK_THAT(disk(world, 1).velocity.x,
             WithinAbs(std::sqrt(std::max(0.0F, speed * speed - 4)), 0.05));
}

TEST_CASE("A fast hit swings a rod round, at any step", "[contacts]") {
  const auto [speed, dt] = GENERATE(std::pair(20.0F, 1.0F), std::pair(500.0F, frame));
  World world =
      world_of({}, {{.radius = 0.1F, .pinned = true}, ball({2, 0}), ball({2, -1.5F}, {0, speed})});
  const LinkId rod = world.link({world.id(0), world.id(1)});
  world.step(dt);
  CHECK(world.statistics().limited_steps == 0);
  CHECK_THAT(length_of(world, rod), WithinRel(2, 0.01));
  CHECK_THAT(kinetic_energy(world), WithinRel(speed * speed / 2, 0.01F));
}

TEST_CASE("A triangle of rods keeps its energy between walls", "[contacts]") {
  World world({.size = {10, 10}});
  const auto ids = add_chain(world, ball({4, 4}, {7, 3}), {2, 0}, 2);
  const ParticleId top = world.add(ball({4.5F, 6}, {7, 3}));
  for (const ParticleId id : ids) world.link({id, top});
  run(world, 600, frame);
  CHECK_THAT(kinetic_energy(world), WithinRel(3 * 58 / 2.0, 0.01));
}

TEST_CASE("A hub with many rods comes to rest under their weight", "[contacts][serial]") {
  World world({.gravity = {0, -10}, .drag = 1});
  const auto ids = add_chain(world, ball({}), {0, -3}, 2);
  pin(world, ids[0]);
  for (int at = 0; at < 24; ++at) {
    const Vec2 place{0.02F * (at - 11.5F), -5.0F - 0.1F * at};
    world.link(
        {ids[1], world.add({.position = place, .radius = 0.5F, .mass = 1, .collides_with = 0})});
  }
  run(world, 1200, frame);
  CHECK(world.statistics().sleeping == 26);
  CHECK_THAT(world.link_force(world.links()[0]), WithinRel(250, 0.01));
}

TEST_CASE("Disks on rods rebound as one rigid body", "[contacts]") {
  const int count = GENERATE(2, 6);
  World world;
  add_chain(world, ball({}), {1.5F, 0}, count);
  const ParticleId shot = world.add(ball({-2, 0}, {6, 0}, 0.5F, static_cast<float>(count)));
  run(world, 30, frame);
  CHECK_THAT(world.get(shot).velocity.x, WithinAbs(0, 1e-3));
  for (int index = 0; index < count; ++index)
    CHECK_THAT(disk(world, index).velocity.x, WithinAbs(6, 1e-3));
}

TEST_CASE("An elastic gas of molecules keeps its energy", "[contacts][serial]") {
  const auto [count, stiffness] =
      GENERATE(std::pair(2, 0.0F), std::pair(3, 0.0F), std::pair(2, 500.0F));
  World world({.size = {30, 30}});
  for (int at = 0; at < 36; ++at) {
    const int line = at / 6;
    const Vec2 place{1 + 4.8F * (at % 6), 2 + 4.8F * line};
    add_chain(world, ball(place, {at % 5 * 4.0F - 8, at % 7 * 3.0F - 9}), {1.2F, 0.5F}, count,
              {.stiffness = stiffness > 0 ? std::optional(stiffness) : std::nullopt});
  }
  const double before = energy_with_links(world);
  std::uint64_t hits = 0;
  for (int step = 0; step < 240; ++step) {
    world.step(frame);
    hits += world.statistics().collisions;
    REQUIRE_THAT(energy_with_links(world), WithinRel(before, 0.005));
  }
  CHECK(hits > 50);
}

TEST_CASE("Linked disks collide, unless the link holds them closer than that", "[contacts]") {
  World world = world_of({}, {ball({0, 0}, {1, 0}), ball({2, 0}), ball({0, 9}), ball({0.6F, 9})});
  world.link({world.id(0), world.id(1), 0, 9});
  const LinkId tight = world.link({world.id(2), world.id(3), GENERATE(0.0F, 0.6F)});
  run(world, 120, frame);
  CHECK_THAT(disk(world, 1).velocity.x, WithinAbs(1, 1e-4));
  CHECK_THAT(length_of(world, tight), WithinAbs(0.6, 1e-4));
}

TEST_CASE("A rod that is made with another length gets there, and adds no speed", "[contacts]") {
  const float wanted = GENERATE(1.5F, 8.0F);
  World world = world_of({}, {ball({0, 0}), ball({4, 0})});
  const LinkId rod = world.link({world.id(0), world.id(1), wanted, wanted});
  run(world, 30, frame);
  CHECK_THAT(length_of(world, rod), WithinAbs(wanted, 1e-3));
  CHECK(kinetic_energy(world) < 1e-4);
}

TEST_CASE("A link holds across a periodic edge", "[contacts]") {
  World world = world_of({.size = {10, 10}, .boundary = Boundary::periodic},
                         {ball({9.5F, 5}, {3, 2}), ball({1.5F, 5}, {3, -2})});
  CHECK(world.get_link(world.link({world.id(0), world.id(1)})).max_length == 2);
  run(world, 600, frame);
  const Vec2d offset =
      world.unwrapped_position(world.id(1)) - world.unwrapped_position(world.id(0));
  CHECK_THAT(std::hypot(offset.x + 10, offset.y), WithinAbs(2, 0.005));
  CHECK_THAT(kinetic_energy(world), WithinRel(13, 1e-3));
}

TEST_CASE("A hit removes a linked disk, and what hung on that falls", "[contacts]") {
  World world(hanging);
  const auto ids = add_chain(world, ball({}), {0, -2}, 3);
  pin(world, ids[0]);
  edit(world, ids[1], [](Particle& one) { one.removed_on_hit = true; });
  run(world, 120, frame);
  world.add({.position = {-1.5F, -2}, .velocity = {1, 0}, .radius = 0.5F, .gravity_scale = 0});
  world.step(1.5F);
  CHECK(std::ranges::equal(world.events().removed, std::vector{ids[1]}));
  CHECK((world.links().empty() && world.events().broken.empty()));
  CHECK_THAT(world.get(ids[2]).position.y, WithinAbs(-4 - 5, 0.1));
}

TEST_CASE("A large pile of chains and springs has the same bits on any machine", "[contacts]") {
  const auto hash_with = [](int threads, Simd simd) {
    World world = pile(100, 32,
                       {.restitution = 0.3F,
                        .friction = 0.3F,
                        .threads = threads,
                        .simd = simd,
                        .rolling_friction = 0.05F});
    for (std::uint32_t index = 1; index < 3200; ++index) {
      if (index % 100 % 8 != 0)
        world.link({.first = world.id(index - 1), .second = world.id(index), .break_force = 4e5F});
      if (index % 7 == 0)
        world.link(
            {.first = world.id(index), .second = world.id((index + 1700) % 3200), .stiffness = 50});
    }
    run(world, 20, pile_dt);
    REQUIRE(world.statistics().contacts > 0);
    return world.state_hash();
  };
  CHECK(hash_with(1, Simd::scalar) == hash_with(0, Simd::best));
}

}  // namespace carom::test
