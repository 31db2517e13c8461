#pragma once

// Sums are taken in double, in a fixed order: they too have the same bits on any thread count.

#include <optional>

#include <carom/statistics.hpp>
#include <carom/world.hpp>

namespace carom {

/// The sum of m v² / 2.
[[nodiscard]] double kinetic_energy(const World& world);

/// The kinetic energy of translation about the centre of mass, a disk: kT in two dimensions.
/// 0 for an empty world.
[[nodiscard]] double temperature(const World& world);

/// Averages over a run of steps. Assign `{}` to start a new run.
class Meter {
 public:
  /// Call once after each step. It takes one pass over the disks.
  void record(const World& world);

  /// The statistics of the recorded steps, added up.
  [[nodiscard]] const Statistics& totals() const { return totals_; }

  /// Force over length, by the virial theorem: (K + virial / (2 * duration)) / area, where K is the
  /// mean kinetic energy about the centre of mass. There is none before the first step, under
  /// gravity, or unless a box holds the disks on both axes.
  [[nodiscard]] std::optional<double> pressure() const;

  /// How often a disk hits another, in a unit of time.
  [[nodiscard]] double collision_rate() const;

 private:
  Statistics totals_;
  /// Integrals over time.
  double particle_time_ = 0;
  double pressure_time_ = 0;
  bool has_pressure_ = true;
};

}  // namespace carom
