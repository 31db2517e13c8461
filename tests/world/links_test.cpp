// The calls for links.

#include <limits>
#include <tuple>

#include "support/chains.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A link's lengths default to the distance, as far as the other allows", "[world]") {
  World world = world_of({}, {ball({0, 0}), ball({3, 4})});
  const auto lengths = [&](std::optional<float> least, std::optional<float> most) {
    const Link link = world.get_link(world.link({world.id(0), world.id(1), least, most}));
    return Vec2{link.min_length.value_or(-1), link.max_length.value_or(-1)};
  };
  CHECK(lengths({}, {}) == Vec2{5, 5});
  CHECK(lengths(0, {}) == Vec2{0, 5});
  CHECK(lengths(7, {}) == Vec2{7, 7});
  CHECK(lengths({}, 2) == Vec2{2, 2});
  const Link spring{world.id(1), world.id(0), 1, 2, 3, 4, 5};
  CHECK(world.get_link(world.link(spring)) == spring);
}

TEST_CASE("A bad link is refused by name, and none of its call is made", "[world]") {
  World world = world_of({.size = {20, 20}, .boundary = Boundary::periodic},
                         {ball({1, 1}), ball({4, 5}), ball({9, 9})});
  const ParticleId a = world.id(0);
  const ParticleId b = world.id(1);
  const ParticleId stale = world.id(2);
  world.remove(stale);
  const auto verdict = [&](const Link& link) {
    return refusal([&] { world.link(std::vector<Link>{{a, b}, link}); });
  };
  const std::vector<std::byte> before = world.snapshot();
  CHECK_THAT(verdict({a, stale}),
             StartsWith("link 1: second: the id with index 2") && mentions("stale"));
  CHECK_THAT(verdict({a, a}), mentions("linked to itself"));
  CHECK_THAT(verdict({a, b, -1}), mentions("min_length is -1"));
  CHECK_THAT(verdict({a, b, 3, 2}), mentions("must not be above max_length"));
  CHECK_THAT(verdict({a, b, 0, 10}), mentions("half of the period"));
  CHECK_THAT(
      verdict({.first = a, .second = b, .break_force = std::numeric_limits<float>::quiet_NaN()}),
      mentions("break_force"));
  CHECK(world.snapshot() == before);

  const LinkId id = world.link({a, b});
  CHECK_THAT(refusal([&] { world.unlink(std::vector{id, id}); }), mentions("twice"));
  CHECK_THAT(refusal([&] { world.set_options({.solver = Solver::discrete}); }),
             mentions("only the continuous"));
  CHECK_THAT(refusal([&] { world.set_options({.size = {9, 9}, .boundary = Boundary::periodic}); }),
             mentions("the link with index 0"));
  world.unlink(id);
  CHECK_THAT(refusal([&] { std::ignore = world.link_force(id); }), mentions("stale"));
  world.set_options({.solver = Solver::discrete});
  CHECK_THAT(verdict({a, b}), mentions("only the continuous"));
}

TEST_CASE("Removing a disk ends its links, and a new disk gets none of them", "[world]") {
  World world;
  const auto ids = add_chain(world, ball({}), {2, 0}, 4);
  const std::vector<LinkId> links = world.links();
  world.remove(ids[1]);
  const ParticleId next = world.add(ball({2, 9}));
  CHECK(world.links() == std::vector{links[2]});
  const LinkId added = world.link({next, ids[0]});
  CHECK((added.index < 2 && !world.has_link(links[0]) && !world.has_link(links[1])));
}

TEST_CASE("A snapshot holds the links, their forces and their sleep", "[world]") {
  World world({.gravity = {0, -10}, .drag = 3});
  const auto ids = add_chain(world, ball({}, {}, 0.4F), {0.6F, -0.8F}, 6, {.break_force = 500});
  pin(world, ids[0]);
  run(world, GENERATE(20, 1500), frame);
  World copy;
  copy.restore(world.snapshot());
  REQUIRE(copy.links() == world.links());
  CHECK(copy.link_force(world.links()[0]) == world.link_force(world.links()[0]));
  for (World* const one : {&world, &copy}) {
    run(*one, 5, frame);
    one->particles().fy[0] = one->particles().fy[5] = -900;
    run(*one, 60, frame);
  }
  CHECK(world.links().size() < 5);
  CHECK(copy.snapshot() == world.snapshot());
}

}  // namespace carom::test
