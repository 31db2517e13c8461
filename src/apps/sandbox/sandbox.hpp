#pragma once

// All that the window and the page have in common, but for OpenGL.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/sandbox/camera.hpp"
#include "apps/sandbox/gestures.hpp"
#include "apps/sandbox/plots.hpp"
#include "apps/sandbox/simulation.hpp"
#include "apps/sandbox/sketch.hpp"

namespace carom::sandbox {

/// What a drag does.
enum class Tool : std::uint8_t { push, add, pan, dig };

struct Readout {
  std::string_view label;
  std::string value;
};

class Sandbox {
 public:
  explicit Sandbox(Scene scene);

  /// Runs the world on by that much real time, and gets the picture ready. `pixel` is how many of
  /// the canvas's pixels make a thin line.
  void frame(double seconds, Vec2 canvas, float pixel);
  /// As fast as it can. Throws `Error` if the world refuses one.
  void take_steps(std::uint64_t count);
  void reset();

  /// In the canvas's pixels. The rest of a pointer's life goes to `gestures`.
  void press(std::int64_t id, Pointer pointer, Vec2 at);

  /// Whether it would tell any disks apart.
  [[nodiscard]] bool offers(Colouring wanted) const;
  [[nodiscard]] bool has_masks() const { return masks_ > 0; }
  [[nodiscard]] bool has_shapes() const { return simulation.world().obstacles().size() > masks_; }
  [[nodiscard]] bool has_links() const { return has_links_; }

  [[nodiscard]] const Plots& plots() const { return plots_; }
  [[nodiscard]] const Sketch& sketch() const { return sketch_; }
  [[nodiscard]] double sketch_seconds() const { return sketch_seconds_; }
  /// As in "3,000 disks".
  [[nodiscard]] std::string count() const;
  /// How fast it runs.
  [[nodiscard]] std::string speed() const;
  /// The timings, and last the state hash.
  [[nodiscard]] std::vector<Readout> readouts() const;
  /// The one message to show over the picture, if any.
  [[nodiscard]] std::string message() const;

  Simulation simulation;
  Camera camera;
  Gestures gestures;
  Colouring colouring = Colouring::density;
  Tool tool = Tool::push;
  Overlays overlays;
  /// What a picture costs the CPU: a running mean.
  double draw_seconds = 0;

 private:
  /// Returns the brush, if there is a drag.
  std::optional<Circle> use_tool(double seconds);
  void report_hits_if_shown();
  void measure(double seconds);
  void measure_on_way_to(std::uint64_t goal);

  std::size_t masks_ = 0;
  bool has_links_;
  Rect bounds_;
  float pixel_ = 1;
  std::optional<Circle> last_brush_;

  Plots plots_;
  Sketch sketch_;
  double sketch_seconds_ = 0;
  /// Since the last measurement.
  double seconds_ = 0;
  int frames_ = 0;
  double frames_per_second_ = 0;
  /// The revision that the plots are of.
  std::uint64_t measured_ = 0;
  /// Only while paused, as it takes a pass over all disks.
  std::string hash_;
};

}  // namespace carom::sandbox
