#pragma once

// All that a `World` holds. Its functions are listed under the files that define them.

#include <atomic>
#include <span>
#include <vector>

#include <carom/world.hpp>

#include "disks/columns.hpp"
#include "disks/disk_index.hpp"
#include "disks/ids.hpp"
#include "disks/links.hpp"
#include "events/reports.hpp"
#include "motion/angles.hpp"
#include "motion/drag.hpp"
#include "motion/thermal_walls.hpp"
#include "obstacles/obstacles.hpp"
#include "step/continuous_solver.hpp"
#include "step/discrete_solver.hpp"
#include "world/sources.hpp"

namespace carom {

struct World::State {
  WorldOptions options;
  detail::SurfaceTable surfaces;
  detail::Columns disks;
  detail::Kinds kinds;
  detail::Ids ids;
  detail::Links links;
  detail::Obstacles obstacles;
  detail::Reports reports;
  /// The indices of the disks that the last step removed.
  detail::Buffer<std::uint32_t> retired;
  double time = 0;
  std::uint64_t steps = 0;
  Statistics statistics;
  /// One for each source.
  std::vector<detail::Feed> feeds;
  detail::PressureGauge gauge;

  /// What has been asked of the next step's loads, and whether the journal has those of the last.
  mutable std::atomic<detail::Loads::Detail> watched = detail::Loads::Detail::none;
  bool has_loads = false;
  /// The sleepers' loads in a unit of time, and the `Sleep::revision` that they are for.
  detail::Loads resting;
  std::optional<std::uint64_t> resting_revision;

  detail::DiskIndex index;
  detail::Layering layering;
  detail::Columns next_disks;
  detail::PressureGauge next_gauge;
  /// In a bath: the disks after its first kick.
  detail::Columns stirred;
  detail::ThermalWalls thermal;
  detail::Angles angles;
  detail::Workspace workspace;
  detail::DiscreteSolver discrete;
  detail::ContinuousSolver continuous;

  [[nodiscard]] std::uint32_t row(ParticleId id) const { return ids.row(id, disks.index); }
  [[nodiscard]] Particle get(std::uint32_t row) const { return disks.get(row, kinds); }
  [[nodiscard]] Vec2 period() const { return detail::period_of(options); }

  template <class Spans>
  Spans spans() {
    return {disks.x,        disks.y,     disks.vx,         disks.vy,      disks.radius,
            disks.mass,     disks.index, disks.wraps_x,    disks.wraps_y, disks.spin,
            disks.material, disks.layer, disks.fx,         disks.fy,      disks.gravity_scale,
            disks.drag,     disks.angle, disks.growth_rate};
  }

  // disks.cpp
  /// Throws unless the disk of that row could become `changed`, in a world with those options.
  void check(std::uint32_t row, const Particle& changed, const WorldOptions& in) const;
  /// After this, writing that disk cannot fail.
  void make_room_for(const Particle& particle);
  void write(std::uint32_t row, const Particle& particle);
  void replace(std::uint32_t row, const Particle& particle);
  /// Appends disks that have no fault, and writes their ids.
  void append(std::span<const Particle> particles, ParticleId* new_ids);
  /// Leaves the disk's id to the caller.
  void take_out(std::uint32_t row) noexcept;

  // links.cpp
  /// Fills in the lengths. Throws `Error` for a link that cannot be made.
  [[nodiscard]] detail::StoredLink to_store(const Link& link) const;
  void append(std::span<const detail::StoredLink> stored, LinkId* new_ids);

  // step.cpp
  void stand_still() noexcept;
  /// Works out the next state and its events, or throws `Error` and changes nothing.
  Statistics advance_or_refuse(float dt);
  Statistics advance(float dt);
  detail::Step prepare(const detail::Executor& executor, const detail::Drag& drag, float dt);
  /// For `Bath`. 0 without one.
  [[nodiscard]] std::uint32_t intervals_per_kick() const;
  void prepare_heat(detail::Step& step, float dt);
  /// Fills `next_disks`.
  Statistics solve(detail::Step step);
  void publish_events(const detail::Step& step, const detail::Drag& drag, Statistics& result);
  void commit(float dt) noexcept;
  void run_sources(World& world, float dt);
  void free_removed_indices() noexcept;

  // snapshot.cpp
  struct Staged;
  /// Reads and checks a snapshot, or throws `Error` and changes nothing.
  Staged stage(std::span<const std::byte> snapshot);
  void adopt(Staged& staged) noexcept;

  // contacts.cpp
  /// Takes a disk's index and its partner in the contacts' memory. It leaves out the forces.
  [[nodiscard]] std::optional<LastingContact> contact_between(const detail::Physics& physics,
                                                              std::uint32_t disk,
                                                              std::uint32_t other) const;

  // resting_loads.cpp
  /// After the solver: adds what the sleepers have borne.
  void add_resting_loads(const detail::Step& step, float dt);
  void find_resting_loads(const detail::Physics& physics);

  // queries.cpp
  [[nodiscard]] bool is_in(Layers layers, std::uint32_t row) const {
    return !disks.has.tag || (disks.layer[row] & layers) != 0;
  }
  template <class Find>
  void search(const detail::space::Tube& tube, const Find& find) const;
  template <class Find>
  void search(const detail::space::Tube& tube, Layers layers, const Find& find) const;
  template <class Find>
  void search_way(const Shape& shape, Vec2 motion, Layers layers, const Find& find) const;
};

}  // namespace carom
