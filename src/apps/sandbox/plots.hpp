#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <carom/scatter.hpp>

namespace carom::sandbox {

/// A plot, ready to draw. Its points run from (0, 0) at the bottom left to (1, 1).
struct Chart {
  struct Series {
    std::string label;
    std::vector<Vec2> points;
  };

  std::string_view title;
  /// The first is drawn as bars that fill the width, or as a line. The second is a line.
  std::array<Series, 2> series = {};
  bool has_bars = false;
  /// What the edges stand for.
  std::string top = {};
  std::string bottom = {};
  std::string left = {};
  std::string right = {};
};

/// What is measured a few times a second: the live plots, and the ranges of the colours.
struct Plots {
  static constexpr std::size_t history = 200;
  static constexpr std::size_t bins = 40;

  struct Energy {
    double time;
    double kinetic;
    /// With gravity's.
    double total;
  };
  /// The oldest first.
  std::vector<Energy> energies;

  /// The fraction of the disks in each bin, from 0 to `top_speed`. Maxwell's is that for these
  /// masses, at this temperature.
  std::array<double, bins> speeds{};
  std::array<double, bins> maxwell{};
  float top_speed = 1;

  /// It has no width if all are alike.
  Uniform densities = 1;

  void measure(const World& world, float dt);
  [[nodiscard]] std::array<Chart, 2> charts() const;
};

}  // namespace carom::sandbox
