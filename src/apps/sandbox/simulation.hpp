#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <carom/carom.hpp>
#include <carom/io.hpp>

#include "apps/sandbox/edits.hpp"
#include "apps/sandbox/placer.hpp"
#include "platform/function_ref.hpp"

namespace carom::sandbox {

/// A box of 1200 by 800, with random disks.
Scene default_scene();

/// A world that runs against the clock, and the edits that were made to it. Nothing here throws for
/// what the world refuses: it says so in its notice.
class Simulation {
 public:
  explicit Simulation(Scene scene);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] float dt() const { return dt_; }
  [[nodiscard]] const std::string& description() const { return description_; }
  /// The box, or else what the scene began with.
  [[nodiscard]] Rect bounds() const;
  /// Those since the scene was opened or reset.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::span<const Edit> edits() const { return std::span(edits_).first(applied_); }
  /// It changes whenever the world may have.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// By index: how far each disk has turned. Empty if none can spin.
  [[nodiscard]] std::span<const float> angles() const { return angles_; }
  /// Whether disks rest on each other, or are going to.
  [[nodiscard]] bool has_piles() const;

  /// Takes the steps that are due after that much real time. They all have the scene's dt: if they
  /// take too long, the world runs slowly. On the way to a goal, it calls `passed` after each.
  void advance(double seconds, detail::FunctionRef<void()> passed);
  /// Returns whether the world took it. If not, this pauses.
  bool step();
  /// Those that `advance` aims for.
  [[nodiscard]] double steps_per_second() const;
  /// A fall through the whole box then takes a second of real time. No edit sets more.
  [[nodiscard]] float most_gravity() const;
  /// A running mean, a step.
  [[nodiscard]] const PhaseTimes& times() const { return times_; }

  [[nodiscard]] bool is_paused() const { return is_paused_; }
  void set_paused(bool is_paused);

  /// Has `advance` hurry to that count of steps, with those edits on the way. A pause, a reset or
  /// an edit ends that early.
  void hurry_to(std::uint64_t steps, bool then_pauses, std::span<const Edit> edits = {});
  /// The count of steps that it hurries to.
  [[nodiscard]] std::optional<std::uint64_t> goal() const { return goal_; }

  void edit(Edit edit);
  /// The circle of the last `Edit::Kind::push`.
  [[nodiscard]] const Circle& pushed() const { return pushed_; }
  /// For the options that change no result, and so need no edit.
  void change(detail::FunctionRef<void(WorldOptions&)> change);
  void reset();

  /// The last thing that the user should know, for a few seconds.
  [[nodiscard]] const std::string& notice() const { return notice_; }
  void say(std::string notice);

 private:
  void hurry(detail::FunctionRef<void()> passed);
  void stop_hurrying();
  void record_and_apply(Edit edit);
  void apply_next_edit();
  void apply(const Edit& edit);
  void push_disks();
  void turn_disks();
  void leave_brute_force_if_slow();

  World world_;
  float dt_;
  std::string description_;
  std::vector<std::byte> start_;
  Rect first_bounds_;
  Placer placer_;

  std::uint64_t steps_ = 0;
  std::uint64_t revision_ = 0;
  /// Those after the first `applied_` are still to come, on the way to the goal.
  std::vector<Edit> edits_;
  std::size_t applied_ = 0;
  std::optional<std::uint64_t> goal_;
  bool pauses_at_goal_ = false;
  Circle pushed_;
  /// The last one that placed disks. A scene's own have 1.
  std::uint64_t seed_ = 1;
  /// They are not the world's, as `track_angles` would change its hash.
  std::vector<float> angles_;
  bool has_had_contacts_ = false;

  bool is_paused_ = false;
  double steps_due_ = 0;
  PhaseTimes times_;
  /// Of a step that tests all pairs, over the square of the count. This first guess is on the slow
  /// side.
  double brute_seconds_ = 1e-9;
  std::string notice_;
  double notice_seconds_ = 0;
};

}  // namespace carom::sandbox
