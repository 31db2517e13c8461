#include "apps/sandbox/sandbox.hpp"

#include <array>
#include <iomanip>
#include <sstream>
#include <utility>

#include "apps/common/phases.hpp"
#include "apps/sandbox/brush.hpp"
#include "platform/join.hpp"

namespace carom::sandbox {
namespace {

using detail::join;

/// In thin lines.
constexpr float brush_radius = 50;

constexpr double seconds_between_measurements = 0.125;

/// Over the scale that shows the whole box.
constexpr float least_zoom = 1.0F / 64;
constexpr float most_zoom = 8192;

std::string fixed(double number, int decimals) {
  return (std::ostringstream() << std::fixed << std::setprecision(decimals) << number).str();
}
std::string milliseconds(double seconds) { return fixed(seconds * 1e3, 2) + " ms"; }

}  // namespace

Sandbox::Sandbox(Scene scene) : simulation(std::move(scene)), bounds_(simulation.bounds()) {}

void Sandbox::frame(double seconds, Vec2 canvas, float pixel) {
  camera_.canvas = {std::max(canvas.x, 1.0F), std::max(canvas.y, 1.0F)};
  pixel_ = pixel;
  follow_box();
  report_hits_if_shown();
  try {
    if (drag_ == Tool::add) spray_disks(simulation, brush(), random_);
    simulation.advance(seconds, [&] {
      if (drag_ == Tool::push) push_disks(simulation, brush());
    });
    measure(seconds);
    sketch_.draw(simulation.world(), camera_, overlays, pixel);
  } catch (const Error& refusal) {
    simulation.say(refusal.what());
  }
  if (drag_ && drag_ != Tool::pan) sketch_.add_ring(brush(), pixel);
}

void Sandbox::follow_box() {
  if (std::exchange(bounds_, simulation.bounds()) != simulation.bounds()) fit();
  if (is_fitted_) camera_.fit(bounds_);
}

void Sandbox::measure(double seconds) {
  ++frames_;
  seconds_ += seconds;
  const bool is_due = seconds_ >= seconds_between_measurements;
  if (is_due) frames_per_second_ = std::exchange(frames_, 0) / std::exchange(seconds_, 0);

  const World& world = simulation.world();
  const std::pair now(world.steps(), world.size());
  if (measured_ != now || !simulation.is_paused) hash_.clear();
  if (measured_ != now && (is_due || !measured_ || simulation.is_paused)) {
    plots_.measure(world, simulation.dt());
    measured_ = now;
  }
  if (simulation.is_paused && hash_.empty()) {
    hash_ = (std::ostringstream() << std::hex << world.state_hash()).str();
    hash_.insert(0, 16 - hash_.size(), '0');
  }
}

void Sandbox::step_once() {
  simulation.is_paused = true;
  simulation.step();
}

void Sandbox::take_steps(std::uint64_t count) {
  const std::uint64_t between_measurements = count / Plots::history + 1;
  report_hits_if_shown();
  for (std::uint64_t done = 0; done < count; ++done) {
    if (done % between_measurements == 0) plots_.measure(simulation.world(), simulation.dt());
    if (!simulation.step()) throw Error(simulation.notice());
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
  measured_.reset();
  fit();
}

Circle Sandbox::brush() const {
  return {camera_.in_world(pointer_), brush_radius * pixel_ / camera_.scale};
}

void Sandbox::press(Vec2 at, bool pans) {
  drag_ = pans ? Tool::pan : tool;
  pointer_ = at;
}

void Sandbox::move(Vec2 to) {
  if (drag_ == Tool::pan) {
    camera_.pan(to - pointer_);
    is_fitted_ = false;
  }
  pointer_ = to;
}

void Sandbox::zoom(Vec2 at, float factor) {
  Camera whole = camera_;
  whole.fit(bounds_);
  const float scale =
      std::clamp(camera_.scale * factor, least_zoom * whole.scale, most_zoom * whole.scale);
  camera_.zoom(at, scale / camera_.scale);
  is_fitted_ = false;
}

std::vector<Readout> Sandbox::readouts() const {
  const World& world = simulation.world();
  std::vector<Readout> all{
      {"disks", join(world.size())},
      {"frames a second", frames_per_second_ > 0 ? fixed(frames_per_second_, 0) : "-"},
      {"broad phase", join(simulation.broadphase_name())},
      {"step", milliseconds(simulation.times().total())}};
  for (const auto& [name, phase] : common::phases)
    all.push_back({name, milliseconds(simulation.times().*phase)});
  all.push_back({"draw", milliseconds(draw_seconds)});
  all.push_back({"time", fixed(world.time(), 2)});
  all.push_back({"state hash", hash_.empty() ? "when paused" : hash_});
  return all;
}

}  // namespace carom::sandbox
