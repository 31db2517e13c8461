// A shooter with no window. A turret fires down two lanes, each of three rocks before a thin wall.

#include <cstdint>
#include <iostream>
#include <vector>

#include <carom/carom.hpp>

namespace {

constexpr carom::Layers walls = 1;
constexpr carom::Layers rocks = 2;
constexpr carom::Layers bullets = 4;

/// A game would take these bytes from its sprite.
carom::Mask rock_mask() {
  const std::vector<std::uint8_t> alpha{0, 255, 0, 255, 255, 255, 0, 255, 0};
  return carom::Mask::from_alpha(alpha, 3, 3);
}

}  // namespace

int main() {
  carom::Space space;
  space.add({.shape = carom::Segment{{400, 0}, {400, 100}}, .layer = walls});
  const carom::Mask rock = rock_mask();  // Built once, and shared by all.
  for (const float y : {20.0F, 60.0F}) {
    for (const float x : {100.0F, 200.0F, 300.0F}) {
      space.add({.shape = carom::PlacedMask{rock, {x, y}, 8}, .layer = rocks});
    }
  }

  // Slow bullets: move them all, and let each be used up by what it then overlaps.
  for (int frame = 0; frame < 120; ++frame) {
    if (frame == 0 || frame == 10)
      space.add({.shape = carom::Circle{{0, 32}, 2}, .layer = bullets});
    for (const carom::ColliderId bullet : space.ids(bullets)) space.move_by(bullet, {4, 0});
    for (const auto [bullet, target] : space.consume(bullets, rocks)) {
      if (!space.contains(target)) continue;  // Two bullets may hit one rock in a frame.
      space.remove(target);
      std::cout << "frame " << frame << ": a bullet breaks rock " << target.index << '\n';
    }
  }

  // A shot that crosses the screen in one frame is cast, so it cannot tunnel. This one pierces.
  for (const carom::ColliderCastHit& hit :
       space.cast_all(carom::Vec2{0, 72}, {1000, 0}, rocks | walls)) {
    const bool is_wall = space.get(hit.id).layer == walls;
    std::cout << (is_wall ? "the rail stops" : "the rail pierces a rock") << " at x " << hit.point.x
              << '\n';
    if (is_wall) break;
    space.remove(hit.id);
  }
  std::cout << space.ids(rocks).size() << " rock is left\n";
}
