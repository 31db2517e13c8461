#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <carom/carom.hpp>
#include <carom/io.hpp>

#include "platform/function_ref.hpp"

namespace carom::sandbox {

/// A box of 1200 by 800, with random disks.
Scene default_scene();

/// A world that runs against the clock. Nothing here throws for what the world refuses: it says so
/// in its notice.
class Simulation {
 public:
  explicit Simulation(Scene scene);

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] float dt() const { return dt_; }
  /// The box, or else what the scene began with.
  [[nodiscard]] Rect bounds() const;
  /// How to make more disks like the scene's.
  [[nodiscard]] const ScatterOptions& recipe() const { return recipe_; }

  /// Takes the steps that are due after that much real time, and calls `before` ahead of each. They
  /// all have the scene's dt: if they take too long, the world runs slowly.
  void advance(double seconds, detail::FunctionRef<void()> before);
  /// Returns whether the world took it. If not, this pauses.
  bool step();
  /// Those that `advance` aims for.
  [[nodiscard]] double steps_per_second() const;
  /// A running mean, a step.
  [[nodiscard]] const PhaseTimes& times() const { return times_; }

  void reset();
  /// A box that would get over half full grows first.
  void add_disks(std::uint64_t count);
  void switch_broadphase();
  [[nodiscard]] std::string_view broadphase_name() const {
    return world_.options().broadphase == Broadphase::grid ? "grid" : "all pairs";
  }
  void change(detail::FunctionRef<void(WorldOptions&)> edit);

  /// The last thing that the user should know, for a few seconds.
  [[nodiscard]] const std::string& notice() const { return notice_; }
  void say(std::string notice);

  bool is_paused = false;

 private:
  void make_room(std::uint64_t count);
  void leave_brute_force_if_slow();

  World world_;
  float dt_;
  std::vector<std::byte> start_;
  Rect first_bounds_;
  ScatterOptions recipe_;

  double steps_due_ = 0;
  PhaseTimes times_;
  /// Of a step that tests all pairs, over the square of the count. This first guess is on the slow
  /// side.
  double brute_seconds_ = 1e-9;
  std::string notice_;
  double notice_seconds_ = 0;
};

}  // namespace carom::sandbox
