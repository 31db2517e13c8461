#include "apps/sandbox/sandbox.hpp"

#include <iomanip>
#include <sstream>
#include <utility>

#include "apps/common/phases.hpp"
#include "apps/sandbox/words.hpp"
#include "platform/join.hpp"
#include "platform/stopwatch.hpp"

namespace carom::sandbox {
namespace {

/// In thin lines.
constexpr float brush_radius = 50;
constexpr float digging_radius = 20;

constexpr double seconds_between_measurements = 0.125;

std::string milliseconds(double seconds) { return fixed(seconds * 1e3, 2) + " ms"; }

}  // namespace

Sandbox::Sandbox(Scene scene)
    : simulation(std::move(scene)),
      has_links_(!simulation.world().links().empty()),
      bounds_(simulation.bounds()) {
  const Space& obstacles = simulation.world().obstacles();
  for (const ColliderId id : obstacles.ids())
    masks_ += std::holds_alternative<PlacedMask>(obstacles.get(id).shape) ? 1U : 0U;
  if (has_masks()) tool = Tool::dig;
  plots_.measure(simulation.world(), simulation.dt());
  if (!offers(Colouring::density)) colouring = Colouring::speed;
}

bool Sandbox::offers(Colouring wanted) const {
  const World& world = simulation.world();
  const bool can_rest = simulation.has_piles() && world.options().solver == Solver::continuous;
  switch (wanted) {
    case Colouring::density: return plots_.densities.min < plots_.densities.max;
    case Colouring::strip: return has_strips(world);
    case Colouring::force: return can_rest;
    case Colouring::sleep: return can_rest && world.options().sleep;
    default: return true;
  }
}

void Sandbox::frame(double seconds, Vec2 canvas, float pixel) {
  pixel_ = pixel;
  if (std::exchange(bounds_, simulation.bounds()) != simulation.bounds()) camera.show_all();
  camera.update(canvas, bounds_);
  report_hits_if_shown();
  try {
    const std::optional<Circle> brush = use_tool(seconds);
    const std::uint64_t goal = simulation.goal().value_or(0);
    simulation.advance(seconds, [&] { measure_on_way_to(goal); });
    measure(seconds);
    detail::Stopwatch watch;
    sketch_.draw(simulation, plots_, {camera, overlays, colouring, pixel});
    sketch_seconds_ = watch.lap("sketch");
    if (brush) sketch_.add_ring(*brush, pixel);
  } catch (const Error& refusal) {
    simulation.say(refusal.what());
  }
}

void Sandbox::press(std::int64_t id, Pointer pointer, Vec2 at) {
  gestures.press(id, tool == Tool::pan ? Pointer::other_button : pointer, at);
}

std::optional<Circle> Sandbox::use_tool(double seconds) {
  const std::optional<Drag> drag = gestures.take_drag(seconds);
  std::optional<Circle> brush;
  Circle pushed;
  if (drag) {
    const Vec2 from = camera.in_world(drag->from);
    const Vec2 to = camera.in_world(drag->to);
    const float radius =
        (tool == Tool::dig ? digging_radius : brush_radius) * pixel_ / camera.scale();
    brush = {to, radius};
    if (tool == Tool::push && !simulation.is_paused()) pushed = *brush;
    if (tool == Tool::add) simulation.edit({Edit::Kind::spray, {to.x, to.y, radius}});
    if (tool == Tool::dig && brush != last_brush_)
      simulation.edit({Edit::Kind::dig, {from.x, from.y, to.x, to.y, radius}});
  }
  // On the way to a goal, the pushes are those of its edits.
  if (pushed != simulation.pushed() && (drag || !simulation.goal()))
    simulation.edit({Edit::Kind::push, {pushed.centre.x, pushed.centre.y, pushed.radius}});
  return last_brush_ = brush;
}

void Sandbox::measure(double seconds) {
  ++frames_;
  seconds_ += seconds;
  const bool is_due = seconds_ >= seconds_between_measurements;
  if (is_due) frames_per_second_ = std::exchange(frames_, 0) / std::exchange(seconds_, 0);

  const bool is_stale = measured_ != simulation.revision();
  if (is_stale || !simulation.is_paused()) hash_.clear();
  if (is_stale && (is_due || simulation.is_paused()) && !simulation.goal()) {
    plots_.measure(simulation.world(), simulation.dt());
    measured_ = simulation.revision();
  }
  if (simulation.is_paused() && hash_.empty()) {
    constexpr int digits = 16;
    hash_ = (std::ostringstream() << std::hex << std::setfill('0') << std::setw(digits)
                                  << simulation.world().state_hash())
                .str();
  }
}

/// So seldom that the plots span the whole way.
void Sandbox::measure_on_way_to(std::uint64_t goal) {
  if (simulation.steps() % (goal / (Plots::history - 2) + 1) == 0)
    plots_.measure(simulation.world(), simulation.dt());
}

void Sandbox::take_steps(std::uint64_t count) {
  report_hits_if_shown();
  for (const std::uint64_t goal = simulation.steps() + count; simulation.steps() < goal;) {
    if (!simulation.step()) throw Error(simulation.notice());
    measure_on_way_to(goal);
  }
}

void Sandbox::report_hits_if_shown() {
  const Layers wanted = overlays.contacts ? all_layers : 0;
  if (simulation.world().options().report_hits == wanted) return;
  simulation.change([&](WorldOptions& options) { options.report_hits = wanted; });
}

void Sandbox::reset() {
  simulation.reset();
  plots_ = {};
  plots_.measure(simulation.world(), simulation.dt());
  camera.show_all();
}

std::string Sandbox::count() const {
  const std::size_t disks = simulation.world().size();
  return grouped(disks) + (disks == 1 ? " disk" : " disks");
}

std::string Sandbox::speed() const {
  if (simulation.is_paused()) return "paused at step " + grouped(simulation.steps());
  return rounded(1e3 * simulation.times().total()) + " ms a step";
}

std::vector<Readout> Sandbox::readouts() const {
  std::vector<Readout> all{
      {"frames a second", frames_per_second_ > 0 ? fixed(frames_per_second_, 0) : "-"},
      {"drawing", milliseconds(draw_seconds)}};
  for (const auto& [name, phase] : common::phases)
    all.push_back({name, milliseconds(simulation.times().*phase)});
  all.push_back({"state hash", hash_.empty() ? "shown when paused" : hash_});
  return all;
}

std::string Sandbox::message() const {
  if (!simulation.notice().empty()) return simulation.notice();
  if (const auto goal = simulation.goal()) {
    return detail::join("Running ahead: step ", grouped(simulation.steps()), " of ", grouped(*goal),
                        ". Pause to stop here.");
  }
  const World& world = simulation.world();
  if (world.options().solver == Solver::discrete && world.options().gravity != Vec2{})
    return "The discrete solver cannot hold up a pile. The continuous one can.";
  if (overlays.cells && simulation.steps() > 0 && !Sketch::can_show_cells(world, camera, pixel_))
    return "Zoom in to see the grid's cells.";
  return {};
}

}  // namespace carom::sandbox
