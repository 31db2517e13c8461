// One ball strikes another of the same mass.

#include <iostream>

#include <carom/carom.hpp>

int main() {
  carom::World world({.size = {1200, 800}, .restitution = 0.95F});
  const auto striker = world.add({.position = {100, 400}, .velocity = {100, 0}, .radius = 4});
  const auto target = world.add({.position = {150, 400}, .radius = 4});

  for (int frame = 0; frame < 120; ++frame) world.step(1.0F / 120);

  std::cout.precision(3);
  std::cout << "The striker goes on at vx " << world.get(striker).velocity.x
            << ", and the target at " << world.get(target).velocity.x << '\n';
}
