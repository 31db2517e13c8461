#include <map>

#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

/// Steps, and counts the hits and the partings of the first two disks.
std::pair<int, int> events_of_first_two(World& world, int steps) {
  const auto is_of_them = [](const auto& event) {
    return event.second.is_particle() &&
           event.first.particle.index + event.second.particle.index == 1;
  };
  std::pair<int, int> counts;
  for (int step = 0; step < steps; ++step) {
    world.step(frame);
    counts.first += std::ranges::count_if(world.events().hits, is_of_them);
    counts.second += std::ranges::count_if(world.events().parted, is_of_them);
  }
  return counts;
}

}  // namespace

TEST_CASE("The contacts of a pile at rest balance each disk's weight and torque", "[events]") {
  World world = pile(12, 8,
                     {.boundary = {GENERATE(Boundary::walls, Boundary::periodic), Boundary::walls},
                      .restitution = 0,
                      .friction = 0.5F,
                      .drag = GENERATE(0.0F, 6.0F)});
  world.obstacles().add({.shape = Circle{{60, 0}, 3}});
  run(world, 900, pile_dt);
  std::map<ParticleId, std::array<double, 3>> sums;
  for (const LastingContact& contact : world.contacts()) {
    const auto [x, y] = contact.normal;
    const Vec2 force = contact.normal * contact.normal_force + Vec2{-y, x} * contact.tangent_force;
    const auto add = [&](ParticleId id, double sign) {
      const Particle one = world.get(id);
      const double arm =
          std::hypot(std::remainder(contact.point.x - one.position.x, world.options().size.x),
                     contact.point.y - one.position.y);
      sums[id][0] += sign * force.x;
      sums[id][1] += sign * force.y;
      sums[id][2] += contact.tangent_force * arm / one.radius;
    };
    add(contact.first, 1);
    if (contact.second.is_particle()) add(contact.second.particle, -1);
    REQUIRE(std::abs(contact.tangent_force) <= 0.5001 * contact.normal_force);
  }
  REQUIRE(sums.size() == world.size());
  for (const auto& [id, sum] : sums) {
    const double weight = -pile_gravity.y * world.get(id).mass;
    REQUIRE(std::hypot(sum[0], sum[1] - weight, sum[2]) < 0.01 * weight);
  }
}

TEST_CASE("A contact says who touches whom, where and how hard, for as long as they do",
          "[events]") {
  World world({.size = {10, 10}, .gravity = {0, -10}, .restitution = 0});
  const ColliderId shelf = world.obstacles().add({.shape = Rect{4, 0, 2, 1}, .layer = 4});
  const ParticleId low = world.add(ball({5, 1.5F}, {}, 0.5F, 2));
  const ParticleId high = world.add({.position = {5, 2.5F}, .radius = 0.5F, .mass = 3, .layer = 2});
  run(world, 120, frame);
  REQUIRE(world.contacts().size() == 2);

  const std::vector<LastingContact> of_high = world.contacts(2);
  REQUIRE(of_high.size() == 1);
  CHECK((of_high[0].first == high && of_high[0].second == Party{.particle = low, .layer = 1}));
  CHECK(of_high[0].normal == Vec2{0, 1});
  CHECK_THAT(of_high[0].point.y, WithinAbs(2, 0.02));
  CHECK_THAT(of_high[0].normal_force, WithinRel(30, 0.01));

  const std::vector<LastingContact> of_shelf = world.contacts(4);
  REQUIRE(of_shelf.size() == 1);
  CHECK(of_shelf[0].second.obstacle == shelf);
  CHECK(length(of_shelf[0].point - Vec2{5, 1}) < 0.02);
  CHECK_THAT(of_shelf[0].normal_force, WithinRel(50, 0.01));

  World restored;
  restored.restore(world.snapshot());
  CHECK(restored.contacts() == world.contacts());

  world.obstacles().remove(shelf);
  CHECK(world.contacts().size() == 1);
  world.set(high, ball({8, 8}));
  CHECK(world.contacts().empty());
}

TEST_CASE("Disks that are born touching have one hit, with or without a force", "[events]") {
  World world = world_of({.size = {42, 400},
                          .gravity = {0, GENERATE(0.0F, -1000.0F)},
                          .restitution = 0,
                          .report_hits = 1},
                         {ball({21, 20}, {}, 20), ball({21, 59}, {}, 20)});
  CHECK(events_of_first_two(world, 120) == std::pair(1, 0));
}

TEST_CASE("Disks that a newcomer shoves together have a hit", "[events]") {
  World world = world_of({.size = {118, 400},
                          .gravity = {0, -1000},
                          .restitution = 0.1F,
                          .friction = 0.3F,
                          .report_hits = 1},
                         {ball({20, 20}, {}, 20), ball({65, 20}, {}, 20)});
  REQUIRE(events_of_first_two(world, 30).first == 0);
  world.add(ball({92, 30}, {}, 26));
  CHECK(events_of_first_two(world, 300).first > 0);
}

TEST_CASE("A contact ends once, when a disk leaves or is removed, also after a restore",
          "[events]") {
  World start =
      world_of({.size = {10, 100}, .gravity = {0, -10}, .restitution = 0, .report_hits = 1},
               {ball({5, 0.5F}), ball({5, 1.5F})});
  REQUIRE(events_of_first_two(start, 60) == std::pair(1, 0));
  World world;
  world.restore(start.snapshot());
  REQUIRE(events_of_first_two(world, 60) == std::pair(0, 0));

  const ParticleId high = world.id(1);
  const bool is_removed = GENERATE(false, true);
  is_removed ? world.remove(high) : world.apply_impulse(high, {0, 20});
  const double before = world.time();
  world.step(frame);
  REQUIRE(world.events().parted.size() == 1);
  CHECK(world.events().parted[0].second.particle == high);
  CHECK(world.events().parted[0].time == (is_removed ? before : world.time()));
  CHECK(events_of_first_two(world, 30) == std::pair(0, 0));
}

}  // namespace carom::test
