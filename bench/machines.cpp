// What turning obstacles and ground of pixels cost, to hold against `resting_pile/awake`.

#include "common.hpp"
#include "support/pile.hpp"

namespace carom::bench {
namespace {

/// The grains of `resting_pile`, and as deep, in a drum that turns once in about a minute.
void drum(benchmark::State& state) {
  const World loose = test::pile(122, 82, {.restitution = 0, .friction = 0.5F, .threads = 1});
  WorldOptions options = loose.options();
  const Vec2 middle{options.size.x / 2, options.size.x};
  options.size = {};
  World world(options);
  for (const ParticleId id : loose.ids()) {
    Particle grain = loose.get(id);
    grain.position.y += 0.2F * middle.y;
    world.add(grain);
  }
  world.obstacles().add({.shape = Arc{middle, middle.y}, .angular_velocity = 0.1F});
  for (int step = 0; step < 900; ++step) world.step(test::pile_dt);
  for ([[maybe_unused]] const auto iteration : state) world.step(test::pile_dt);
  report_per_disk(state, world.size());
}

/// A hole of radius 30 in the surface of 1280 by 720 pixels, with the next step's work on the
/// outline. Every other one is filled in again.
void carve(benchmark::State& state) {
  constexpr std::size_t width = 1280;
  std::vector<std::uint8_t> alpha(width * 720);
  std::fill_n(alpha.begin(), width * 500, 255);
  World world({.threads = 1});
  const ColliderId ground =
      world.obstacles().add({PlacedMask{Mask::from_alpha(alpha, width, 720)}});
  world.add({.position = {10, 600}, .radius = 4});
  for (int count = 0; [[maybe_unused]] const auto iteration : state) {
    const Circle hole{{static_cast<float>(100 + count / 2 % 11 * 97), 480}, 30};
    count++ % 2 == 0 ? world.obstacles().carve(ground, hole) : world.obstacles().fill(ground, hole);
    world.step(test::pile_dt);
  }
}

BENCHMARK(drum)->Iterations(200);
BENCHMARK(carve);

}  // namespace
}  // namespace carom::bench
