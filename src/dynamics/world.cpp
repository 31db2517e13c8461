#include <cmath>
#include <utility>

#include <carom/world.hpp>

#include "dynamics/checks.hpp"
#include "dynamics/columns.hpp"
#include "dynamics/continuous_solver.hpp"
#include "dynamics/discrete_solver.hpp"
#include "dynamics/drag.hpp"
#include "dynamics/ids.hpp"
#include "grid/pair_writer.hpp"
#include "platform/fail.hpp"

namespace carom {

using detail::fail;
using detail::find_fault;

struct World::State {
  WorldOptions options;
  detail::SurfaceTable surfaces;
  detail::Columns disks;
  detail::Ids ids;
  double time = 0;
  std::uint64_t steps = 0;
  Statistics statistics;

  detail::Columns next_disks;
  detail::Workspace workspace;
  detail::DiscreteSolver discrete;
  detail::ContinuousSolver continuous;

  [[nodiscard]] std::uint32_t row(ParticleId id) const { return ids.row(id, disks.index); }

  [[nodiscard]] Vec2 period() const { return detail::physics_of(options).period(); }

  void make_columns_for(const Particle& particle) {
    disks.provide(particle.spin != 0, particle.material != 0);
  }

  void write(std::uint32_t row, const Particle& particle) {
    disks.set(row, particle);
    if (disks.has.wraps) disks.wrap({row, row + 1}, period());
  }

  template <class Spans>
  Spans spans() {
    return {disks.x,     disks.y,       disks.vx,      disks.vy,   disks.radius,  disks.mass,
            disks.index, disks.wraps_x, disks.wraps_y, disks.spin, disks.material};
  }

  /// Throws unless the disk of that row could become `changed`, in a world with those options.
  void check(std::uint32_t row, const Particle& changed, const WorldOptions& in) const {
    if (const auto fault = find_fault(changed, in)) {
      fail("the disk with index ", disks.index[row], ": ", fault->message);
    }
  }

  /// Appends disks that have no fault, and writes their ids.
  void append(std::span<const Particle> particles, ParticleId* new_ids) {
    std::uint32_t row = disks.size();
    if (particles.size() > max_particles - row) {
      fail("that makes ", row + particles.size(), " disks, but the limit is ", max_particles);
    }
    for (const Particle& particle : particles) make_columns_for(particle);
    ids.reserve(particles.size());
    disks.resize(row + particles.size());
    for (const Particle& particle : particles) {
      *new_ids = ids.create(row);
      disks.index[row] = (new_ids++)->index;
      if (disks.has.wraps) disks.wraps_x[row] = disks.wraps_y[row] = 0;
      write(row++, particle);
    }
  }
};

std::string_view name(Solver solver) {
  switch (solver) {
    case Solver::discrete: return "discrete";
    case Solver::continuous: return "continuous";
  }
  return "unknown";
}

World::World(const WorldOptions& options) : state_(std::make_unique<State>()) {
  set_options(options);
}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const WorldOptions& World::options() const { return state_->options; }

void World::set_options(const WorldOptions& options) {
  if (const auto fault = find_fault(options)) fail(fault->message);
  [[maybe_unused]] const detail::Executor checked(options.threads, options.simd);

  WorldOptions copy = options;
  detail::SurfaceTable surfaces(options);

  detail::Columns& disks = state_->disks;
  const bool is_new_box =
      options.size != state_->options.size || options.boundary != state_->options.boundary;
  for (std::uint32_t row = 0; is_new_box && row < disks.size(); ++row) {
    state_->check(row, disks.get(row), options);
  }
  disks.provide(surfaces.view().has_friction, false);
  if (is_new_box) {
    const Vec2 period = detail::physics_of(options).period();
    disks.reset_wraps(period != Vec2{});
    disks.wrap({0, disks.size()}, period);
  }
  state_->options = std::move(copy);
  state_->surfaces = std::move(surfaces);
}

ParticleId World::add(const Particle& particle) {
  if (const auto fault = find_fault(particle, options())) fail(fault->message);
  ParticleId id;
  state_->append({&particle, 1}, &id);
  return id;
}

std::vector<ParticleId> World::add(std::span<const Particle> particles) {
  for (std::size_t number = 0; number < particles.size(); ++number) {
    if (const auto fault = find_fault(particles[number], options())) {
      fail("particle ", number, ": ", fault->message);
    }
  }
  std::vector<ParticleId> ids(particles.size());
  state_->append(particles, ids.data());
  return ids;
}

void World::remove(ParticleId id) {
  detail::Columns& disks = state_->disks;
  const std::uint32_t row = state_->row(id);
  state_->continuous.forget(id.index);
  state_->ids.moved(disks.index[disks.size() - 1], row);
  state_->ids.destroy(id);
  disks.remove(row);
}

std::size_t World::size() const { return state_->disks.size(); }
bool World::contains(ParticleId id) const { return state_->ids.contains(id); }
ParticleId World::id(std::uint32_t index) const { return state_->ids.id(index); }
Particle World::get(ParticleId id) const { return state_->disks.get(state_->row(id)); }

Vec2d World::unwrapped_position(ParticleId id) const {
  return detail::unwrapped(particles(), state_->row(id), state_->period());
}

void World::set(ParticleId id, const Particle& particle) {
  const std::uint32_t row = state_->row(id);
  if (const auto fault = find_fault(particle, options())) fail(fault->message);
  state_->make_columns_for(particle);
  state_->write(row, particle);
}

void World::apply_impulse(ParticleId id, Vec2 impulse) {
  const std::uint32_t row = state_->row(id);
  Particle particle = state_->disks.get(row);
  particle.velocity = particle.velocity + impulse / particle.mass;
  if (!detail::is_finite(particle.velocity)) {
    fail("impulse is ", impulse, ", but must leave the velocity finite");
  }
  state_->disks.set(row, particle);
}

ParticleSpans World::particles() { return state_->spans<ParticleSpans>(); }
ConstParticleSpans World::particles() const { return state_->spans<ConstParticleSpans>(); }

void World::set_radii(std::span<const float> radii) {
  detail::Columns& disks = state_->disks;
  if (radii.size() != size()) fail("there are ", radii.size(), " radii for ", size(), " disks");
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    Particle changed = disks.get(row);
    changed.radius = radii[row];
    state_->check(row, changed, options());
  }
  for (std::uint32_t row = 0; row < disks.size(); ++row) disks.radius[row] = radii[row];
}

void World::scale_velocities(float factor) {
  detail::Columns& disks = state_->disks;
  bool stay_finite = std::isfinite(factor);
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    const Particle disk = disks.get(row);
    stay_finite &= detail::is_finite(disk.velocity * factor) && std::isfinite(disk.spin * factor);
  }
  if (!stay_finite) fail("factor is ", factor, ", but must leave every velocity finite");
  for (float& vx : disks.vx) vx *= factor;
  for (float& vy : disks.vy) vy *= factor;
  for (float& spin : disks.spin) spin *= factor;
}

void World::step(float dt) {
  if (!(dt >= 0 && std::isfinite(dt))) fail("dt is ", dt, ", but must be finite and not negative");
  if (dt == 0) return;

  State& state = *state_;
  const WorldOptions& options = state.options;
  constexpr float farthest_fall = 1e30F;
  const Vec2 gravity = options.gravity;
  if (!((std::abs(gravity.x) + std::abs(gravity.y)) * dt * std::max(dt, 1.0F) <= farthest_fall)) {
    fail("dt is ", dt, ", in which the gravity ", gravity, " takes a disk beyond float32's range");
  }
  const detail::Executor executor(options.threads, options.simd);
  const detail::Drag drag(options.drag, dt);
  const detail::Step step =
      drag.folded_into({.executor = executor.sized_for(size()),
                        .physics = detail::physics_of(options, state.surfaces.view()),
                        .search = {options.broadphase, options.max_pairs, state.period()},
                        .dt = dt,
                        .index_limit = state.ids.index_limit()});
  detail::check_spins(step.executor, state.disks);
  try {
    const auto advance = [&](auto& solver) {
      return solver.advance(step, state.disks, state.next_disks, state.workspace);
    };
    state.statistics =
        options.solver == Solver::discrete ? advance(state.discrete) : advance(state.continuous);
  } catch (const detail::TooManyPairs& excess) {
    fail("the step was refused, as over ", excess.limit,
         " pairs of disks meet in it: spread the disks out, shorten dt, or raise max_pairs");
  }

  if (options.solver == Solver::discrete) state.continuous.forget_contacts();
  drag.slow_down(step.executor, state.next_disks);
  std::swap(state.disks, state.next_disks);
  state.ids.all_moved();
  state.statistics.duration = dt;
  state.statistics.threads = executor.threads();
  state.time += double{dt};
  ++state.steps;
}

double World::time() const { return state_->time; }
std::uint64_t World::steps() const { return state_->steps; }
const Statistics& World::statistics() const { return state_->statistics; }
std::uint64_t World::state_hash() const { return detail::hash(state_->disks); }

}  // namespace carom
