// Measures both solvers against what is known of hard disks, and writes the tables that
// accuracy.gnuplot draws. Each row is a variable, the known value, and then what was measured.

#include <array>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "support/hard_disks.hpp"

namespace carom::test {
namespace {

constexpr std::array solvers{Solver::continuous, Solver::discrete};

void pressures() {
  std::ofstream table("pressure.txt");
  std::cout << "Error of the pressure, in %, at 0.25 and 1 radii a step\n"
            << "fraction, Z, continuous (0.25, 1), discrete (0.25, 1)\n"
            << std::fixed;
  for (const double fraction : {0.1, 0.2, 0.3, 0.4, 0.5, 0.58, dense_fraction}) {
    const double known = fraction == dense_fraction ? dense_z : fluid_z(fraction);
    table << fraction << ' ' << known;
    std::cout << std::setprecision(2) << "| " << fraction << " | " << std::setprecision(3) << known
              << " |";
    for (const Solver solver : solvers) {
      for (const double travel : {0.25, 1.0}) {
        World world = fluid(56, 64, fraction, solver);
        run_for(world, 200, dt_for_travel(travel));
        const double z = measured_z(world, run_for(world, 600, dt_for_travel(travel)));
        table << ' ' << z;
        std::cout << std::setprecision(2) << std::showpos << ' ' << 100 * (z / known - 1) << " |"
                  << std::noshowpos;
      }
    }
    table << '\n';
    std::cout << '\n' << std::flush;
  }
}

void speeds() {
  constexpr std::size_t bins = 40;
  constexpr int samples = 50;
  std::array<std::array<double, bins>, solvers.size()> means{};
  Distribution histogram;
  for (std::size_t solver = 0; solver < solvers.size(); ++solver) {
    World world = fluid(96, 110, 0.3, solvers[solver]);
    run_for(world, 20, dt_for_travel(0.25));
    for (int sample = 0; sample < samples; ++sample) {
      run_for(world, 2, dt_for_travel(0.25));
      histogram = speed_distribution(world, 4.5F, bins);
      for (std::size_t bin = 0; bin < bins; ++bin)
        means[solver][bin] += histogram.values[bin] / samples;
    }
  }
  std::ofstream table("speeds.txt");
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const double speed = histogram.centre(bin);
    table << speed << ' ' << maxwell_density(speed) << ' ' << means[0][bin] << ' ' << means[1][bin]
          << '\n';
  }
}

void cooling() {
  constexpr double fraction = 0.1;
  constexpr float restitution = 0.9F;
  constexpr float dt = 0.25F;
  constexpr int interval = 4;
  std::array worlds{fluid(96, 110, fraction, solvers[0]), fluid(96, 110, fraction, solvers[1])};
  for (World& world : worlds) {
    run_for(world, 40, dt);
    WorldOptions options = world.options();
    options.restitution = restitution;
    world.set_options(options);
  }
  std::ofstream table("cooling.txt");
  for (int time = 0; time <= 100; time += interval) {
    table << time << ' ' << haff_temperature(fraction, restitution, time);
    for (World& world : worlds) {
      table << ' ' << temperature(world);
      run_for(world, interval, dt);
    }
    table << '\n';
  }
}

}  // namespace
}  // namespace carom::test

int main() {
  carom::test::pressures();
  carom::test::speeds();
  carom::test::cooling();
}
