// An input arrives five frames late. The game goes back, and replays those frames with it.

#include <array>
#include <cstdio>

#include <carom/carom.hpp>

namespace {

constexpr std::uint64_t kick_frame = 25;

carom::World new_game() {
  carom::World world({.size = {400, 300}});
  carom::scatter(world, {.count = 1000, .radius = 3, .speed = 50});
  return world;
}

void play_frame(carom::World& world, bool knows_of_kick) {
  if (knows_of_kick && world.steps() == kick_frame) world.apply_impulse(world.id(0), {5000, 0});
  world.step(1.0F / 60);
}

}  // namespace

int main() {
  constexpr std::uint64_t frames = 30;
  carom::World kicker = new_game();
  while (kicker.steps() < frames) play_frame(kicker, true);

  carom::World peer = new_game();
  std::array<std::vector<std::byte>, 8> history;
  while (peer.steps() < frames) {
    peer.snapshot(history[peer.steps() % history.size()]);
    play_frame(peer, false);
  }
  const auto verdict = [&] {
    return peer.state_hash() == kicker.state_hash() ? "agree" : "differ";
  };
  std::printf("before the rollback, the two %s\n", verdict());

  peer.restore(history[kick_frame % history.size()]);
  while (peer.steps() < frames) play_frame(peer, true);
  std::printf("after it, they %s\n", verdict());
}
