#include "support/hard_disks.hpp"

#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A hard-disk fluid has the published pressure, at short steps and long", "[measure]") {
  const auto [fraction, known, travel] = GENERATE(table<double, double, double>(
      {{0.3, fluid_z(0.3), 0.25}, {0.5, fluid_z(0.5), 1}, {dense_fraction, dense_z, 0.25}}));
  World world = fluid(28, 32, fraction, Solver::continuous);
  run_for(world, fraction > 0.6 ? 100 : 20, dt_for_travel(travel));
  const Meter meter = run_for(world, 50 / fraction, dt_for_travel(travel));
  CHECK_THAT(measured_z(world, meter), WithinRel(known, 0.01));
  CHECK(meter.totals().limited_steps == 0);
}

TEST_CASE("A hard-disk fluid has Maxwell's speeds, Enskog's rate and the contact value of g",
          "[measure]") {
  constexpr double fraction = 0.4;
  World world = fluid(150, 160, fraction, Solver::continuous);
  run_for(world, 4, 0.05F);
  CHECK_THAT(run_for(world, 1, 0.05F).collision_rate(), WithinRel(enskog_rate(fraction), 0.02));

  const Distribution speeds = speed_distribution(world, 4, 20);
  for (std::size_t bin = 0; bin < 20; ++bin) {
    CHECK_THAT(speeds.values[bin], WithinAbs(maxwell_density(speeds.centre(bin)), 0.03));
  }
  // Z = 1 + 2 fraction g at contact. The first bin's mean lies 2% below that.
  const Distribution g = radial_distribution(world, 2, 100);
  CHECK(g.values[45] < 0.01);
  CHECK_THAT(g.values[50], WithinRel((fluid_z(fraction) - 1) / (2 * fraction), 0.08));
}

TEST_CASE("An inelastic gas cools by Haff's law", "[measure]") {
  World world = fluid(64, 72, 0.1, Solver::continuous);
  run_for(world, 20, 0.25F);
  WorldOptions options = world.options();
  options.restitution = 0.9F;
  world.set_options(options);
  run_for(world, 20, 0.25F);
  CHECK_THAT(temperature(world), WithinRel(haff_temperature(0.1, 0.9, 20), 0.04));
}

TEST_CASE("Two fixed masses do not make the energy drift", "[measure]") {
  World world = fluid(10, 12, 0.6, Solver::continuous);
  for (std::uint32_t index = 0; index < world.size(); ++index) {
    const Particle old = disk(world, index);
    world.set(world.id(index), {old.position, old.velocity, index % 2 == 0 ? 0.5F : 0.5F / 1.4F});
  }
  const double before = kinetic_energy(world);
  run(world, 10'000, 0.05F);
  CHECK_THAT(kinetic_energy(world), WithinRel(before, 4e-6));
}

}  // namespace carom::test
