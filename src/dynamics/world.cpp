#include <cmath>
#include <utility>

#include <carom/world.hpp>

#include "dynamics/checks.hpp"
#include "dynamics/columns.hpp"
#include "dynamics/discrete_solver.hpp"
#include "dynamics/ids.hpp"
#include "grid/pair_writer.hpp"
#include "platform/fail.hpp"

namespace carom {

using detail::fail;
using detail::find_fault;

struct World::State {
  WorldOptions options;
  detail::Columns disks;
  detail::Ids ids;
  double time = 0;
  std::uint64_t steps = 0;
  Statistics statistics;

  detail::Columns next_disks;
  detail::Workspace workspace;
  detail::DiscreteSolver discrete;

  [[nodiscard]] std::uint32_t row(ParticleId id) const { return ids.row(id, disks.index); }

  /// Appends disks that have no fault, and writes their ids.
  void append(std::span<const Particle> particles, ParticleId* new_ids) {
    std::uint32_t row = disks.size();
    if (particles.size() > max_particles - row) {
      fail("that makes ", row + particles.size(), " disks, but the limit is ", max_particles);
    }
    ids.reserve(particles.size());
    disks.resize(row + particles.size());
    for (const Particle& particle : particles) {
      *new_ids = ids.create(row);
      disks.index[row] = (new_ids++)->index;
      disks.set(row++, particle);
    }
  }
};

std::string_view name(Solver solver) {
  switch (solver) {
    case Solver::discrete: return "discrete";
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

  const detail::Columns& disks = state_->disks;
  if (options.size != state_->options.size || options.boundary != state_->options.boundary) {
    for (std::uint32_t row = 0; row < disks.size(); ++row) {
      if (const auto fault = find_fault(disks.get(row), options)) {
        fail("the disk with index ", disks.index[row], ": ", fault->message);
      }
    }
  }
  state_->options = options;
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
  state_->ids.moved(disks.index[disks.size() - 1], row);
  state_->ids.destroy(id);
  disks.remove(row);
}

std::size_t World::size() const { return state_->disks.size(); }
bool World::contains(ParticleId id) const { return state_->ids.contains(id); }
ParticleId World::id(std::uint32_t index) const { return state_->ids.id(index); }
Particle World::get(ParticleId id) const { return state_->disks.get(state_->row(id)); }

void World::set(ParticleId id, const Particle& particle) {
  const std::uint32_t row = state_->row(id);
  if (const auto fault = find_fault(particle, options())) fail(fault->message);
  state_->disks.set(row, particle);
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

ParticleSpans World::particles() {
  detail::Columns& disks = state_->disks;
  return {disks.x, disks.y, disks.vx, disks.vy, disks.radius, disks.mass, disks.index};
}

ConstParticleSpans World::particles() const {
  const detail::Columns& disks = state_->disks;
  return {disks.x, disks.y, disks.vx, disks.vy, disks.radius, disks.mass, disks.index};
}

void World::step(float dt) {
  if (!(dt >= 0 && std::isfinite(dt))) fail("dt is ", dt, ", but must be finite and not negative");
  if (dt == 0) return;

  State& state = *state_;
  const WorldOptions& options = state.options;
  const detail::Executor executor(options.threads, options.simd);
  const detail::Step step{.executor = executor.sized_for(size()),
                          .physics = detail::physics_of(options),
                          .search = {options.broadphase, options.max_pairs},
                          .dt = dt};
  try {
    state.statistics = state.discrete.advance(step, state.disks, state.next_disks, state.workspace);
  } catch (const detail::TooManyPairs& excess) {
    fail("the step was refused, as over ", excess.limit,
         " pairs of disks meet in it: spread the disks out, or raise max_pairs");
  }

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
