#pragma once

// Sums are taken in double, in a fixed order: they too have the same bits on any thread count.

#include <cstddef>
#include <optional>
#include <vector>

#include <carom/statistics.hpp>
#include <carom/world.hpp>

namespace carom {

namespace detail {
struct MeasureLayout;
}

/// The sum of m v^2 / 2 + I spin^2 / 2.
[[nodiscard]] double kinetic_energy(const World& world);

/// The sum of -m gravity_scale dot(gravity, position), which is 0 at the origin. Positions are
/// unwrapped. Forces and springs are not in it.
[[nodiscard]] double potential_energy(const World& world);

/// The sum of m v.
[[nodiscard]] Vec2d momentum(const World& world);

/// The sum of m (x vy - y vx) + I spin, about the origin. Positions are unwrapped.
[[nodiscard]] double angular_momentum(const World& world);

/// The kinetic energy of translation about the centre of mass, a disk: kT in two dimensions.
/// 0 for an empty world.
[[nodiscard]] double temperature(const World& world);

/// The deepest overlap of two disks that push each other, over the smaller of their radii; or 0.
[[nodiscard]] double worst_overlap(const World& world);

/// A function's mean over bins of equal width, from 0 on.
struct Distribution {
  double bin_width = 0;
  std::vector<double> values;

  /// The middle of that bin.
  [[nodiscard]] double centre(std::size_t bin) const {
    return (static_cast<double>(bin) + 0.5) * bin_width;
  }
};

/// The share of the disks in each bin of speed, over the bin's width. Disks beyond `max_speed` are
/// in none. Throws `Error` unless `max_speed` is positive and `bins` is from 1 to a million.
[[nodiscard]] Distribution speed_distribution(const World& world, float max_speed,
                                              std::size_t bins);

/// g(r): how many pairs of centres lie at each distance, over how many would if the centres were
/// spread at random. On an axis that is not periodic, that is over the range which they cover, with
/// its edges allowed for. Throws `Error` unless `bins` is from 1 to a million, and `max_distance`
/// is positive and at most `longest_pair_distance`.
[[nodiscard]] Distribution radial_distribution(const World& world, float max_distance,
                                               std::size_t bins);

/// Just under half a period, or the range that the centres cover: the least over both axes.
[[nodiscard]] float longest_pair_distance(const World& world);

/// Remembers where the disks are, to tell later how far they have got.
class Displacement {
 public:
  explicit Displacement(const World& world);

  /// The mean of the squared distance from there, across periodic edges too. It is over the disks
  /// that the same world held then and holds now, or 0 if there are none.
  [[nodiscard]] double mean_squared(const World& world) const;

 private:
  friend struct detail::MeasureLayout;
  struct Start {
    ParticleId id;
    Vec2d position;
  };
  /// By index.
  std::vector<Start> starts_;
};

/// Averages over a run of steps. Assign `{}` to start a new run.
class Meter {
 public:
  /// Call once after each step. It may take a pass over the disks.
  void record(const World& world);

  /// The statistics of the recorded steps, added up.
  [[nodiscard]] const Statistics& totals() const { return totals_; }

  /// Force over length, by the virial theorem: (K + virial / (2 * duration)) / area, where K is the
  /// mean kinetic energy of translation about the centre of mass. There is none before the first
  /// step, under gravity, with obstacles, or unless a box holds the disks on both axes.
  [[nodiscard]] std::optional<double> pressure() const;

  /// How often a disk hits another, in a unit of time. 0 before the first step.
  [[nodiscard]] double collision_rate() const;

 private:
  friend struct detail::MeasureLayout;
  Statistics totals_;
  /// Integrals over time.
  double particle_time_ = 0;
  double pressure_time_ = 0;
  bool has_pressure_ = true;
};

}  // namespace carom
