#include "step/step.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "grid/pair_budget.hpp"
#include "grid/period.hpp"
#include "platform/fail.hpp"

namespace carom::detail {

void check_spins(const Executor& executor, const Columns& disks) {
  std::atomic<std::uint64_t> faults = 0;
  executor.for_each_piece(disks.spin.size(), [&](Range rows) {
    std::uint32_t own = 0;
    for (const float spin : std::span(disks.spin).subspan(rows.begin, rows.size())) {
      own += std::isfinite(spin) ? 0U : 1U;
    }
    add_if_any(faults, own);
  });
  if (faults == 0) return;
  const float* const spin = std::find_if_not(disks.spin.begin(), disks.spin.end(),
                                             [](float one) { return std::isfinite(one); });
  throw BadDisk{disks.index[static_cast<std::size_t>(spin - disks.spin.begin())],
                join("the spin ", *spin, ", but it must be finite")};
}

void check_forces(const Step& step, const Columns& disks) {
  const auto is_usable = [&](float pull) {
    return pull * step.dt * std::max(step.dt, 1.0F) <= farthest_fall;
  };
  if (is_usable(step.forcing.pull)) return;
  // A pinned disk's force does nothing, but is checked all the same.
  Physics physics = step.physics;
  physics.locks = nullptr;
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    const Vec2 pull = forcing_of(physics, disks, row).pull - physics.gravity();
    if (is_usable(std::abs(pull.x) + std::abs(pull.y))) continue;
    const Vec2 force = disks.force(row);
    throw BadDisk{disks.index[row],
                  !is_finite(force) ? join("the force ", force, ", but it must be finite")
                                    : join("the force ", force, " and the acceleration ",
                                           pull + physics.gravity(),
                                           ", which takes it beyond float32's range in this step")};
  }
}

double check_growth(const Step& step, const Columns& disks) {
  float largest = largest_radius;
  for (const Axis& axis : {step.physics.x, step.physics.y}) {
    if (axis.boundary == Boundary::walls) largest = std::min(largest, axis.extent / 2);
    if (axis.period > 0) largest = std::min(largest, largest_radius_in({axis.period, 0}));
  }
  // Each part rounds the radius.
  constexpr double rounding = 1 + 0x1p-10;
  double most = 0;
  for (std::uint32_t row = 0; row < disks.growth_rate.size(); ++row) {
    const double growth = double{disks.growth_rate[row]} * double{step.physics.pace};
    const double radius = disks.radius[row];
    if (growth > 0 && (radius + growth * double{step.dt}) * rounding > double{largest}) {
      throw BadDisk{disks.index[row],
                    join("the growth_rate ", disks.growth_rate[row],
                         ", but this world has room for a radius of only ", largest)};
    }
    most = std::max(most, growth / radius);
  }
  return most;
}

void Workspace::keep_starts(Range rows, const Columns& disks) {
  if (starts.empty()) return;
  for (std::uint32_t row = rows.begin; row < rows.end; ++row)
    starts[row] = {disks.x[row], disks.y[row]};
}

void bin_disks(const Step& step, const Columns& disks, CircleSource source, SurveyHints hints,
               Workspace& workspace) {
  const auto tag_of = [&](std::uint32_t row) { return disks.tag[row]; };
  const LayerClasses classes =
      step.merges_layers
          ? LayerClasses{}
          : step.layering->classes(step.executor, disks.size(), tag_of, workspace.classes);
  const auto row = workspace.grid.bin(step.executor, disks.size(), source, hints, classes);
  if (!row) return;
  const Vec2 velocity{disks.vx[*row], disks.vy[*row]};
  throw BadDisk{disks.index[*row],
                join("the velocity ", velocity,
                     is_finite(velocity) ? ", which takes it beyond float32's range in this step"
                                         : ", but it must be finite")};
}

void find_disk_pairs(const Step& step, const Columns& disks, const Circles& circles,
                     Workspace& workspace, const std::uint8_t* marks) {
  Strips& strips = workspace.strips;
  SearchOptions search = step.search;
  if (step.merges_layers) {
    constexpr std::uint64_t most_pairs_per_disk = 32;
    search.max_pairs = std::min(PairBudget(search.max_pairs, disks.size()).limit(),
                                most_pairs_per_disk * disks.size());
  }
  try {
    // A look-up costs about as much as the sweep spends on 16 disks.
    const std::uint32_t few = search.broadphase == Broadphase::grid ? disks.size() / 16 : 0;
    if (marks != nullptr && std::count(marks, marks + disks.size(), 0) <= few) {
      find_pairs_of_unmarked(step.executor, workspace.grid, circles, marks, search, strips);
    } else {
      find_pairs(step.executor, workspace.grid, circles, search, strips);
    }
  } catch (const TooManyPairs&) {
    if (step.merges_layers) throw CrowdedLayers{};
    throw;
  }
  step.layering->sift(
      step.executor, strips, [&](std::uint32_t row) { return disks.tag[row]; },
      !step.merges_layers);
}

}  // namespace carom::detail
