// A platformer with no window. The player runs over tiles and up a ramp, jumps through a one-way
// platform and stops at a wall. Given a file name, it also draws the level there as SVG.

#include <fstream>
#include <iostream>

#include <carom/carom.hpp>

int main(int count, char** arguments) {
  constexpr carom::Layers level = 1;
  constexpr carom::Layers actors = 2;
  constexpr carom::Vec2 up{0, -1};  // As on a screen.

  carom::Space space;
  for (int tile = 0; tile < 20; ++tile) {
    space.add(
        {.shape = carom::Rect{16.0F * static_cast<float>(tile), 200, 16, 16}, .layer = level});
  }
  space.add({.shape = carom::Segment{{100, 200}, {180, 160}}, .layer = level});
  space.add({.shape = carom::Rect{180, 160, 140, 40}, .layer = level});
  space.add({.shape = carom::Segment{{220, 130}, {320, 130}}, .layer = level, .one_way = up});
  space.add({.shape = carom::Rect{320, 60, 16, 156}, .layer = level});
  const carom::ColliderId player =
      space.add({.shape = carom::Rect{8, 150, 12, 20}, .layer = actors});

  constexpr float dt = 1.0F / 60;
  carom::Vec2 velocity{90, 0};
  carom::SlideResult last;
  for (int frame = 0; frame < 300; ++frame) {
    velocity.y += 900 * dt;
    if (frame == 150 && last.ground) velocity.y = -300;
    last = space.move_and_slide(player, velocity * dt,
                                {.layers = level, .up = up, .snap_distance = 2});
    if ((last.ground && velocity.y > 0) || (last.ceiling && velocity.y < 0)) velocity.y = 0;
  }
  std::cout << "at " << last.position.x << ", " << last.position.y
            << (last.ground ? ", on the ground" : "") << (last.wall ? ", against a wall" : "")
            << '\n';

  if (count > 1) {
    std::ofstream file(arguments[1]);
    return file << carom::to_svg(space.draw({.cells = true})) << std::flush ? 0 : 1;
  }
}
