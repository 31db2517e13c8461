#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr Material plain = 0;
constexpr Material rubber = 1;
constexpr Material ice = 2;
constexpr Material unlisted = 200;

Particle made_of(Material material, Particle particle) {
  particle.material = material;
  return particle;
}

}  // namespace

TEST_CASE("Each pair of materials has its restitution, in either order", "[response]") {
  World world({.restitution = 0.5F,
               .solver = GENERATE(from_range(solvers)),
               .material_pairs = {{{rubber, rubber}, 0.9F},
                                  {{ice, rubber}, 0.1F},
                                  {.between = {ice, plain}, .friction = 0}}});
  const std::vector<std::tuple<Material, Material, double>> hits{
      {rubber, rubber, 0.9}, {rubber, ice, 0.1},   {ice, rubber, 0.1},
      {plain, ice, 0.5},     {plain, rubber, 0.5}, {unlisted, rubber, 0.5}};
  for (const auto& [a, b, restitution] : hits) {
    const float y = 5.0F * world.size();
    world.add({{made_of(a, ball({0, y}, {1, 0})), made_of(b, ball({1.5F, y}))}});
  }
  run(world, 60, frame);
  for (std::uint32_t at = 0; at < hits.size(); ++at) {
    CHECK_THAT(disk(world, 2 * at + 1).velocity.x - disk(world, 2 * at).velocity.x,
               WithinAbs(std::get<2>(hits[at]), 1e-5));
  }
}

TEST_CASE("Walls are in the pairs of their material, and otherwise in none", "[response]") {
  const bool is_icy = GENERATE(false, true);
  World world = world_of({.size = {10, 10},
                          .wall_restitution = 0.5F,
                          .solver = GENERATE(from_range(solvers)),
                          .material_pairs = {{{rubber, ice}, 0.25F}, {{rubber, plain}, 0.75F}},
                          .wall_material = is_icy ? std::optional<Material>(ice) : std::nullopt},
                         {made_of(rubber, ball({2, 1}, {0, -1})), ball({6, 1}, {0, -1})});
  run(world, 60, frame);
  CHECK(disk(world, 0).velocity.y == (is_icy ? 0.25F : 0.5F));
  CHECK(disk(world, 1).velocity.y == 0.5F);
}

TEST_CASE("On one floor, rubber rolls and ice slides", "[response]") {
  World world =
      world_of({.size = {40, 10},
                .gravity = {0, -10},
                .restitution = 0,
                .solver = GENERATE(from_range(solvers)),
                .material_pairs = {{.between = {rubber, plain}, .friction = 0.8F}},
                .wall_material = plain},
               {made_of(rubber, ball({2, 0.5F}, {3, 0})), made_of(ice, ball({12, 0.5F}, {3, 0}))});
  run(world, 120, frame);
  CHECK_THAT(disk(world, 0).velocity.x, WithinRel(2.0F, 1e-4F));
  CHECK(disk(world, 1).velocity.x == 3);
  CHECK(disk(world, 1).spin == 0);
}

TEST_CASE("A disk keeps its material through sorts and removals", "[response]") {
  World world = gas(500, {});
  CHECK(world.particles().material.empty());
  scatter(world, {.count = 50, .radius = 1, .speed = 100, .material = unlisted});
  run(world, 10, gas_dt);
  world.remove(world.id(3));
  run(world, 10, gas_dt);
  const ParticleSpans all = world.particles();
  for (std::size_t row = 0; row < all.size(); ++row) {
    REQUIRE(all.material[row] == (all.index[row] < 500 ? plain : unlisted));
  }
}

}  // namespace carom::test
