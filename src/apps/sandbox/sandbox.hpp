#pragma once

// All that the window and the page have in common, but for OpenGL.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/sandbox/camera.hpp"
#include "apps/sandbox/overlays.hpp"
#include "apps/sandbox/plots.hpp"
#include "apps/sandbox/simulation.hpp"
#include "platform/random.hpp"

namespace carom::sandbox {

/// The shader goes by these numbers.
enum class Colouring : std::uint8_t { density, speed, strip };

/// What a drag does.
enum class Tool : std::uint8_t { push, add, pan };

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
  void step_once();
  /// As fast as it can. Throws `Error` if the world refuses one.
  void take_steps(std::uint64_t count);
  void reset();

  // These are in the canvas's pixels.

  /// Starts a drag with the tool, or one that pans whatever the tool is.
  void press(Vec2 at, bool pans);
  void move(Vec2 to);
  void release() { drag_.reset(); }
  void zoom(Vec2 at, float factor);
  /// Shows the whole box, also as it grows, until the next pan or zoom.
  void fit() { is_fitted_ = true; }

  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] const Plots& plots() const { return plots_; }
  [[nodiscard]] const Sketch& sketch() const { return sketch_; }
  [[nodiscard]] std::vector<Readout> readouts() const;

  Simulation simulation;
  Colouring colouring = Colouring::density;
  Tool tool = Tool::push;
  Overlays overlays;
  /// What a picture costs the CPU: a running mean.
  double draw_seconds = 0;

 private:
  [[nodiscard]] Circle brush() const;
  void follow_box();
  void report_hits_if_shown();
  void measure(double seconds);

  Camera camera_;
  bool is_fitted_ = true;
  Rect bounds_;
  float pixel_ = 1;
  std::optional<Tool> drag_;
  Vec2 pointer_;
  detail::Random random_{1};

  Plots plots_;
  Sketch sketch_;
  /// Since the last measurement.
  double seconds_ = 0;
  int frames_ = 0;
  double frames_per_second_ = 0;
  /// The steps and the disks that the plots are of.
  std::optional<std::pair<std::uint64_t, std::size_t>> measured_;
  /// Empty while the world runs, as it takes a pass over all disks.
  std::string hash_;
};

}  // namespace carom::sandbox
