// A miner digs a shaft through ground that is made of pixels, and then gravel runs in on him.

#include <cstdio>
#include <vector>

#include <carom/carom.hpp>

int main() {
  constexpr int width = 320;
  constexpr int depth = 200;
  constexpr carom::Layers gravel = 2;
  constexpr float dt = 1.0F / 60;

  carom::World world(
      {.size = {width, 400}, .gravity = {0, -500}, .restitution = 0.1F, .friction = 0.5F});
  carom::Space& level = world.obstacles();
  const std::vector<std::uint8_t> earth(std::size_t{width} * depth, 255);
  const auto ground = level.add({carom::PlacedMask{carom::Mask::from_alpha(earth, width, depth)}});
  const auto miner = level.add({carom::Capsule{{160, 208}, {160, 220}, 8}});

  carom::Vec2 feet = carom::position_of(level.get(miner).shape);
  for (int frame = 0; frame < 300; ++frame) {
    if (frame < 150 && frame % 10 == 0) level.carve(ground, carom::Circle{feet, 18});
    if (frame == 150) {
      carom::scatter(world, {.count = 200,
                             .radius = {2, 3},
                             .region = carom::Rect{120, 240, 80, 150},
                             .layer = gravel});
    }
    // The gravel is solid to him, so he does not crush it.
    feet = world.move_and_slide(miner, carom::Vec2{0, -120} * dt, {.up = {0, 1}}, gravel).position;
    world.step(dt);
  }
  const std::size_t in_shaft = world.query(carom::Rect{0, 0, width, depth}).size();
  std::printf("he is %.0f deep, with %zu stones in the shaft\n", double{depth - feet.y}, in_shaft);
}
