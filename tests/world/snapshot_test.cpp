#include <algorithm>
#include <cstring>

#include "support/keepsake.hpp"
#include "support/obstacles.hpp"
#include "support/pile.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

/// All that a game could see of some frames.
struct Record {
  std::vector<ParticleId> ids;
  std::vector<ColliderId> obstacle_ids;
  std::vector<HitEvent> hits;
  std::vector<SensorEvent> sensed;
  std::vector<std::uint64_t> hashes;

  friend bool operator==(const Record&, const Record&) = default;
};

/// Adds, removes and moves things as it goes, and ends with changes that wait for the next step.
Record play(World& world, int frames) {
  Record record;
  Space& obstacles = world.obstacles();
  for (int done = 0; done < frames; ++done) {
    world.step(pile_dt);
    const Events events = world.events();
    record.hits.insert(record.hits.end(), events.hits.begin(), events.hits.end());
    record.sensed.insert(record.sensed.end(), events.sensed.begin(), events.sensed.end());
    record.ids.insert(record.ids.end(), events.removed.begin(), events.removed.end());

    const auto turn = static_cast<std::uint32_t>(world.steps());
    for (const std::uint32_t row : {turn % 50, turn % 7})
      world.remove(world.id(world.particles().index[row]));
    record.ids.push_back(
        world.add({.position = {20.0F + turn, 190}, .radius = 1, .layer = 1U | 8U << turn % 5}));
    record.obstacle_ids.push_back(obstacles.add({Circle{{5, 190}, 1}}));
    if (turn % 3 != 0) obstacles.remove(record.obstacle_ids.back());
    obstacles.move_by(obstacles.id(10), {0.1F, -0.5F});
    record.hashes.push_back(world.state_hash());
  }
  return record;
}

/// Where the content of the first section with that tag starts.
std::size_t content_of(const std::vector<std::byte>& bytes, std::string_view tag) {
  const auto found = std::ranges::search(bytes, std::as_bytes(std::span(tag)));
  REQUIRE(!found.empty());
  return found.end() - bytes.begin() + sizeof(std::uint64_t);
}

}  // namespace

TEST_CASE("A replay from a snapshot gives the same bits, ids and events", "[world]") {
  World world = arcade({.solver = GENERATE(from_range(solvers))}, 700);
  play(world, GENERATE(3, 60));
  const std::vector<std::byte> bytes = world.snapshot();
  const double time = world.time();
  const Record first = play(world, 20);
  REQUIRE((first.hits.size() > 100 && first.sensed.size() > 10));

  World other = pile(5, 5, {.threads = 1, .simd = Simd::scalar});
  run(other, 30, pile_dt);
  for (World* const again : {&world, &other}) {
    again->restore(bytes);
    CHECK(again->time() == time);
    CHECK(again->events().hits.empty());
    CHECK((again->snapshot() == bytes));
    CHECK((play(*again, 20) == first));
  }
  CHECK(other.options().simd == Simd::scalar);
  CHECK((other.snapshot() == world.snapshot()));
}

TEST_CASE("A restored pile goes on as the first, with its lasting contacts", "[world]") {
  World world = pile(30, 20, {.restitution = 0.3F, .friction = 0.4F});
  run(world, 80, pile_dt);
  REQUIRE(world.statistics().contacts > 600);
  World copy;
  copy.restore(world.snapshot());
  run(world, 10, pile_dt);
  run(copy, 10, pile_dt);
  CHECK(copy.state_hash() == world.state_hash());
}

TEST_CASE("A pile stands by its forces in a release that drops the solver's cache", "[world]") {
  World world = pile(30, 30, {.restitution = 0, .friction = 0.6F});
  run(world, 400, pile_dt);
  std::vector<std::byte> bytes = world.snapshot();
  bytes[content_of(bytes, "cache")] = std::byte{0xff};
  World later;
  later.restore(bytes);
  REQUIRE((disks(later) == disks(world) && later.snapshot() != world.snapshot()));
  run(world, 60, pile_dt);
  run(later, 60, pile_dt);
  for (std::uint32_t index = 0; index < world.size(); ++index) {
    const Particle expected = disk(world, index);
    REQUIRE(length(disk(later, index).position - expected.position) < expected.radius / 100);
  }
}

TEST_CASE("A section that is missing takes its default, and an unknown one is refused", "[world]") {
  std::vector<std::byte> bytes = World({.gravity = {1, 2}, .drag = 3}).snapshot();
  const auto drag = bytes.begin() + content_of(bytes, "drag");
  World world;
  drag[-9] = std::byte{'t'};
  CHECK_THAT(refusal([&] { world.restore(bytes); }), mentions("section drat") && mentions("newer"));

  // The tag's length, the tag, the content's length and a float. The options get that much shorter.
  bytes.erase(drag - 16, drag + 4);
  std::uint64_t length = 0;
  std::byte* const place = &bytes[content_of(bytes, "options") - sizeof length];
  std::memcpy(&length, place, sizeof length);
  length -= 20;
  std::memcpy(place, &length, sizeof length);
  world.restore(bytes);
  CHECK((world.options().gravity == Vec2{1, 2} && world.options().drag == 0));
}

TEST_CASE("A rollback brings back what was removed, for ids and queries", "[world]") {
  World world = gas(500, {});
  const Space& obstacles = world.obstacles();
  const ParticleId old = world.id(7);
  const Particle before = world.get(old);
  std::vector<std::byte> bytes(100'000);
  world.snapshot(bytes);

  world.remove(old);
  const ParticleId young = world.add(before);
  world.obstacles().add({Circle{{1, 1}, 1}});
  run(world, 20, gas_dt);
  for (int query = 0; query < 100; ++query) static_cast<void>(world.query(before.position));
  world.restore(bytes);
  CHECK(!world.contains(young));
  CHECK(world.get(old) == before);
  CHECK(world.query(before.position) == std::vector{old});
  CHECK(obstacles.size() == 0);
}

TEST_CASE("A gas takes at most 64 bytes a disk", "[world]") {
  World world =
      gas(5000, {.boundary = GENERATE(Boundary::walls, Boundary::periodic), .friction = 0.1F});
  run(world, 10, gas_dt);
  CHECK(world.snapshot().size() <= 64 * world.size());
}

TEST_CASE("Bytes that are no whole snapshot are refused, and change nothing", "[world]") {
  const std::vector<std::byte> good = keepsake().snapshot();
  World world = gas(50, {});
  const std::vector<std::byte> before = world.snapshot();
  for (std::size_t length = 0; length < good.size(); ++length) {
    REQUIRE_THAT(refusal([&] { world.restore(std::span(good).first(length)); }),
                 mentions(length < 8 ? "no snapshot" : "cut short"));
  }
  std::vector<std::byte> bad = good;
  bad.push_back({});
  CHECK_THAT(refusal([&] { world.restore(bad); }), mentions("after its end"));
  bad[8] = std::byte{snapshot_format + 1};
  CHECK_THAT(refusal([&] { world.restore(bad); }), mentions("newer"));
  CHECK((world.snapshot() == before));
}

TEST_CASE("With any byte changed, a snapshot is refused or gives a sound world", "[world]") {
  const std::vector<std::byte> good = keepsake().snapshot();
  const std::byte change{GENERATE(std::uint8_t{1}, std::uint8_t{0xc0})};
  std::size_t refused = 0;
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::vector<std::byte> bad = good;
    bad[at] ^= change;
    World world;
    try {
      world.restore(bad);
      for (const std::uint32_t index : world.particles().index) {
        const Particle own = disk(world, index);
        REQUIRE((own.radius > 0 && own.mass > 0 && own.position.y >= 0));
      }
      world.step(frame);
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > good.size() / 5);
}

TEST_CASE("A NaN that was written through a span is saved, and caught by the next step",
          "[world]") {
  World world = gas(50, {.solver = GENERATE(from_range(solvers))});
  world.remove(world.id(7));
  world.add(ball({1, 1}));
  world.particles().vy.back() = NAN;
  World copy;
  copy.restore(world.snapshot());
  CHECK_THAT(refusal([&] { copy.step(frame); }), mentions("index 7 and generation 3"));
}

}  // namespace carom::test
