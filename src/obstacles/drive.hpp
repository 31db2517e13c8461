#pragma once

// What an obstacle does in a step beside moving in a straight line. Times count from the step's
// start, and rates are in the solver's time.

#include <carom/collider.hpp>

#include "geometry/angles.hpp"
#include "geometry/convex.hpp"

namespace carom::detail {

struct Drive {
  /// At the step's start.
  Vec2d pivot;
  /// The rate at which its surface goes round the pivot.
  double spin = 0;
  /// The same for its shape. A circle or a ring about its own centre stays as it is, and has 0.
  double turning = 0;
  /// From the pivot to the farthest point of the shape.
  double reach = 0;

  Vec2d amplitude;
  double phase = 0;
  double phase_rate = 0;
  double sine_at_start = 0;

  Vec2d belt;
  double kick = 0;

  [[nodiscard]] bool oscillates() const { return phase_rate != 0; }
  /// Whether its shape goes anywhere but straight on.
  [[nodiscard]] bool swerves() const { return turning != 0 || oscillates(); }
  [[nodiscard]] bool has_running_surface() const { return spin != 0 || belt != Vec2d{}; }

  /// How the oscillation has moved it since the start.
  struct Sway {
    Vec2d offset;
    Vec2d velocity;
    Vec2d acceleration;
  };
  [[nodiscard]] Sway sway(double time) const {
    if (!oscillates()) return {};
    const auto [cosine, sine] = geometry::direction_of(phase + phase_rate * time);
    return {amplitude * (sine - sine_at_start), amplitude * (phase_rate * cosine),
            amplitude * (-phase_rate * phase_rate * sine)};
  }
  /// The (cos, sin) of the angle that it has turned since the start.
  [[nodiscard]] Vec2d turn(double time) const {
    return turning == 0 ? Vec2d{1, 0} : geometry::direction_of(turning * time);
  }

  /// The highest speed of any point of the shape.
  [[nodiscard]] double top_speed() const {
    return std::abs(turning) * reach + geometry::length(amplitude) * phase_rate;
  }
  /// The farthest that any point goes in that time.
  [[nodiscard]] double farthest_in(double duration) const {
    return reach * std::min(2.0, std::abs(turning) * duration) +
           geometry::length(amplitude) * std::min(2.0, phase_rate * duration);
  }
};

/// `hull` is where it starts the step, after `carried` was taken back. The solver's time passes
/// `pace` times as fast as the true one.
Drive drive_of(const Collider& collider, const geometry::Convex& hull, Vec2d carried, double pace);

}  // namespace carom::detail
