#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

using namespace detail;

constexpr int chain_columns = 8;
constexpr int chain_rows = 750;
constexpr float chain_pitch = 24;

/// In a step of 1, the first disk hits the second, and that the third. In a few chains the second
/// is light and leaves its cell far behind, and in a few the third is large. In many, the third
/// would hit the second if the first did not come before it. The fourth stands by, so that hits are
/// too few for the step to be split.
std::array<Particle, 4> chain(Random& random, Vec2 middle) {
  const Vec2 along = random.direction();
  const float kind = random.uniform(0, 1);
  const bool is_light = kind < 0.05F;
  const float last_radius = kind > 0.98F ? 4 : 1;
  const float usual_gap = kind > 0.99F ? 2.1F : 0.5F;
  const float gap = is_light ? 3.5F : usual_gap;
  return {ball(middle - along * 2.2F, along * (is_light ? 2.9F : 2.5F), 1, 4),
          ball(middle, {}, 1, is_light ? 0.01F : 4),
          ball(middle + along * (1 + gap + last_radius),
               along * (kind > 0.5F && kind < 0.9F ? -1 : 0), last_radius, 3),
          ball(middle + Vec2{chain_pitch, chain_pitch} / 2)};
}

/// The first disk hits the second, and that the third. In a few chains the fourth is a giant, which
/// the second grazes on its way.
std::array<Particle, 4> chain_past_giant(Random& random, Vec2 middle) {
  const Vec2 along = random.direction();
  const auto place = [&](float ahead, float aside) {
    return middle + along * ahead + Vec2{-along.y, along.x} * aside;
  };
  const float last_radius = random.uniform(0, 1) < 0.02F ? 6 : 1;
  return {ball(place(-2.2F, 0), along * 2.5F, 1), ball(middle, {}, 1),
          ball(place(3.5F, -0.3F), {}, 1), ball(place(1.96F, 6.85F), {}, last_radius, 100)};
}

/// Takes a step with all chains in one world, which has tiles, and with a few at a time.
void check_large_against_small(decltype(chain) make_chain, int seed) {
  const WorldOptions options{.size = Vec2{chain_columns, chain_rows} * chain_pitch,
                             .boundary = Boundary::periodic};
  Random random(seed);
  std::vector<Particle> all;
  for (int row = 0; row < chain_rows; ++row) {
    for (int column = 0; column < chain_columns; ++column) {
      const Vec2 middle = Vec2{column + 0.0F, row + 0.0F} * chain_pitch + random.direction();
      for (const Particle& disk : make_chain(random, middle)) all.push_back(disk);
    }
  }
  World large = world_of(options, all);
  large.step(1);

  constexpr std::size_t few = 2000;
  std::uint64_t collisions = 0;
  int unlike = 0;
  for (std::size_t first = 0; first < all.size(); first += few) {
    World small = world_of(options, {all.begin() + first, all.begin() + first + few});
    small.step(1);
    collisions += small.statistics().collisions;
    for (std::uint32_t at = 0; at < few; ++at) {
      unlike += length(disk(small, at).position - disk(large, first + at).position) > 0.05 ? 1 : 0;
    }
  }
  CHECK(collisions >= all.size() / 2);
  CHECK(large.statistics().collisions == collisions);
  CHECK(large.statistics().parts == 1);
  CHECK(unlike == 0);
}

}  // namespace

TEST_CASE("Chains of hits run the same in a large world as in a small one", "[impacts]") {
  check_large_against_small(chain, GENERATE(1, 2));
}

TEST_CASE("A disk struck beside a large one grazes that before it hits the next", "[impacts]") {
  check_large_against_small(chain_past_giant, 1);
}

}  // namespace carom::test
