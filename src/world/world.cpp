// A world's construction, its options, and its plain getters.

#include <utility>

#include <carom/world.hpp>

#include "world/checks.hpp"
#include "world/fields.hpp"
#include "world/snapshot/spaces.hpp"
#include "world/state.hpp"

namespace carom {

namespace {

/// The choices that never change a result must not wake anything.
bool has_same_physics(const WorldOptions& a, const WorldOptions& b) {
  bool is_same = true;
  detail::for_each_field<WorldOptions>([&](const auto& field) {
    is_same &= !has_role(field, detail::Role::physics) || a.*field.member == b.*field.member;
  });
  return is_same;
}

}  // namespace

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
  refuse_any(detail::find_fault(options));
  const detail::Machine machine = detail::machine_of(options);
  [[maybe_unused]] const detail::Executor checked(machine);

  WorldOptions copy = options;
  detail::SurfaceTable surfaces(options);

  detail::Columns& disks = state_->disks;
  const bool is_new_box =
      options.size != state_->options.size || options.boundary != state_->options.boundary;
  for (std::uint32_t row = 0; is_new_box && row < disks.size(); ++row) {
    state_->check(row, state_->get(row), options);
  }
  const detail::Links& links = state_->links;
  const bool is_new_solver = options.solver != state_->options.solver;
  for (std::uint32_t index = 0; (is_new_box || is_new_solver) && index < links.rows().size();
       ++index) {
    if (!links.ids().is_in_use(index)) continue;
    if (const auto fault = detail::find_fault(links.rows()[index], options))
      detail::fail("the link with index ", index, ": ", fault->message);
  }
  const Vec2 period = detail::period_of(options);
  if (is_new_box) state_->obstacles.check(period);
  state_->feeds.reserve(options.sources.size());
  disks.provide({.spin = surfaces.view().has_friction, .angle = options.track_angles});
  if (is_new_box) {
    state_->index.all_changed();
    disks.reset_wraps(period != Vec2{});
    disks.wrap({0, disks.size()}, period);
  }
  state_->obstacles.set_rules(period, surfaces.view().of_walls);
  if (!has_same_physics(options, state_->options)) state_->continuous.sleep().disturb_all();
  if (machine != detail::machine_of(state_->options))
    obstacles().set_options(on_machine(machine, obstacles().options()));
  state_->feeds.resize(options.sources.size());
  state_->options = std::move(copy);
  state_->surfaces = std::move(surfaces);
}

Space& World::obstacles() { return state_->obstacles.space(); }
const Space& World::obstacles() const { return std::as_const(state_->obstacles).space(); }

Events World::events() const { return state_->reports.events(); }

double World::time() const { return state_->time; }
std::uint64_t World::steps() const { return state_->steps; }
const Statistics& World::statistics() const { return state_->statistics; }
std::uint64_t World::state_hash() const {
  return detail::hash(state_->disks, state_->kinds) ^ detail::hash(state_->links) ^
         detail::hash(obstacles());
}

}  // namespace carom
