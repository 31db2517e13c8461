#include "common.hpp"
#include "platform/random.hpp"

namespace carom::bench {
namespace {

constexpr Layers walls = 1;
constexpr Layers enemies = 2;
constexpr Layers bullets = 4;

/// The box of the standard gas of 110,000.
constexpr Vec2 arena{4113, 2753};

/// Things that a game moves by itself, and that turn back at the arena's edges.
class Swarm {
 public:
  Swarm(Space& space, Layers layer, int count, const Shape& form, const Rect& region, float speed) {
    detail::Random random(layer);
    for (; count > 0; --count) {
      const Vec2 at{region.x + random.uniform(0, region.width),
                    region.y + random.uniform(0, region.height)};
      const Vec2 motion = random.direction() * (speed * gas_dt);
      things_.push_back({space.add({moved(form, at), layer}), at, motion});
    }
  }

  struct Thing {
    ColliderId id;
    Vec2 at;
    Vec2 motion;
  };

  /// Calls `then(thing)` after each.
  template <class Then>
  void move(Space& space, const Then& then) {
    for (Thing& thing : things_) {
      thing.at = thing.at + thing.motion;
      if (thing.at.x < 0 || thing.at.x > arena.x) thing.motion.x = -thing.motion.x;
      if (thing.at.y < 0 || thing.at.y > arena.y) thing.motion.y = -thing.motion.y;
      space.move_to(thing.id, thing.at);
      then(thing);
    }
  }
  void move(Space& space) {
    move(space, [](const Thing&) {});
  }

 private:
  std::vector<Thing> things_;
};

constexpr Rect everywhere{0, 0, arena.x, arena.y};

/// A frame: all move, and then the pairs are found. `extra` adds enemies that stay where they are.
void bullets_and_enemies(benchmark::State& state, Rect bullets_region, float bullets_speed,
                         const Shape& enemy, const std::vector<Shape>& extra) {
  Space space({.threads = static_cast<int>(state.range(0))});
  Swarm foes(space, enemies, 10'000, enemy, everywhere, 100);
  Swarm shots(space, bullets, 100'000, Circle{{}, 2}, bullets_region, bullets_speed);
  for (const Shape& shape : extra) space.add({shape, enemies});
  std::size_t pairs = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    foes.move(space);
    shots.move(space);
    pairs = space.pairs(bullets, enemies).size();
  }
  report_per_disk(state, space.size());
  state.counters["pairs"] = static_cast<double>(pairs);
}

/// 100,000 tiles of 8, in every other line of the arena.
void add_tiles(Space& space) {
  for (int count = 0; count < 100'000; ++count) {
    const int line = count / 500;
    space.add(
        {Rect{static_cast<float>(8 * (count % 500)), static_cast<float>(16 * line), 8, 8}, walls});
  }
}

/// The level must cost nothing: the time is for each of 1,000 bullets.
void bullets_and_tiles(benchmark::State& state) {
  Space space({.threads = 1});
  add_tiles(space);
  Swarm shots(space, bullets, 1000, Circle{{}, 2}, everywhere, 500);
  benchmark::DoNotOptimize(space.pairs(bullets, walls));
  for ([[maybe_unused]] const auto iteration : state) {
    shots.move(space);
    benchmark::DoNotOptimize(space.pairs(bullets, walls));
  }
  report_per_disk(state, 1000);
}

/// Each of 10,000 moves, and at once asks what it overlaps.
void move_and_query_by_turns(benchmark::State& state) {
  Space space({.threads = 1});
  Swarm foes(space, enemies, 10'000, Circle{{}, 5}, everywhere, 100);
  for ([[maybe_unused]] const auto iteration : state) {
    foes.move(space,
              [&](const Swarm::Thing& foe) { benchmark::DoNotOptimize(space.query(foe.id)); });
  }
  report_per_disk(state, 10'000);
}

/// By the length of a ray among 10,000 enemies.
void cast_ray(benchmark::State& state) {
  Space space({.threads = 1});
  const Swarm foes(space, enemies, 10'000, Circle{{}, 5}, everywhere, 0);
  detail::Random random(1);
  for ([[maybe_unused]] const auto iteration : state) {
    const Vec2 start{random.uniform(0, arena.x), random.uniform(0, arena.y)};
    benchmark::DoNotOptimize(
        space.cast(start, random.direction() * static_cast<float>(state.range(0))));
  }
}

/// 1,000 walk along the level under gravity.
void walk_on_tiles(benchmark::State& state) {
  Space space({.threads = 1});
  add_tiles(space);
  std::vector<ColliderId> walkers;
  for (int count = 0; count < 1000; ++count) {
    const Vec2 at{static_cast<float>(300 + 3 * count), static_cast<float>(8 + 16 * (count % 199))};
    walkers.push_back(space.add({Rect{at.x, at.y, 5, 7}, enemies}));
  }
  const SlideOptions options{.layers = walls, .up = {0, 1}};
  benchmark::DoNotOptimize(space.query(Vec2{}));
  int frame = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    const Vec2 motion{frame++ % 200 < 100 ? 1.3F : -1.3F, -0.2F};
    for (const ColliderId id : walkers)
      benchmark::DoNotOptimize(space.move_and_slide(id, motion, options));
  }
  report_per_disk(state, 1000);
}

const Shape round_enemy = Circle{{}, 5};
const std::vector<Shape> boss_and_walls{Rect{1000, 1000, 400, 400}, Rect{0, 2000, arena.x, 1},
                                        Segment{{}, arena}};

BENCHMARK_CAPTURE(bullets_and_enemies, circles, everywhere, 500, round_enemy, {})
    ->ArgsProduct({thread_counts()})
    ->UseRealTime();
BENCHMARK_CAPTURE(bullets_and_enemies, rectangles, everywhere, 500, Rect{0, 0, 10, 10}, {})->Arg(1);
BENCHMARK_CAPTURE(bullets_and_enemies, on_one_spot, Rect{2000, 1400, 0, 0}, 0, round_enemy, {})
    ->Arg(1);
BENCHMARK_CAPTURE(bullets_and_enemies, boss_and_long_walls, everywhere, 500, round_enemy,
                  boss_and_walls)
    ->Arg(1);
BENCHMARK(bullets_and_tiles);
BENCHMARK(move_and_query_by_turns);
BENCHMARK(cast_ray)->Arg(5)->Arg(5000);
BENCHMARK(walk_on_tiles);

}  // namespace
}  // namespace carom::bench
