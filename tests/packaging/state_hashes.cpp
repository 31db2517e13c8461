// Prints a line for each SIMD level: its name, and the hash of one scene in each solver. CI
// compares the lines of several CPUs.

#include <iostream>

#include <carom/carom.hpp>

int main() {
  for (const carom::Simd level : carom::simd_levels()) {
    std::cout << name(level);
    for (const carom::Solver solver : {carom::Solver::discrete, carom::Solver::continuous}) {
      carom::World world({.size = {900, 600},
                          .boundary = {carom::Boundary::periodic, carom::Boundary::walls},
                          .gravity = {0, -100},
                          .restitution = 0.95F,
                          .solver = solver,
                          .simd = level});
      world.add({.position = {300, 300}, .radius = 60});
      scatter(world, {.count = 5000, .radius = {2, 5}, .speed = {100, 200}, .density = {1, 20}});
      for (int step = 0; step < 20; ++step) world.step(1.0F / 120);
      std::cout << ' ' << std::hex << world.state_hash();
    }
    std::cout << '\n';
  }
}
