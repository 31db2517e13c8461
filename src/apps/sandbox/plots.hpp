#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <carom/scatter.hpp>

namespace carom::sandbox {

/// What is measured a few times a second: the live plots, and the ranges of the colours.
struct Plots {
  static constexpr std::size_t history = 200;
  static constexpr std::size_t bins = 40;

  /// The oldest first. The total includes gravity's.
  std::vector<float> kinetic_energy;
  std::vector<float> total_energy;

  /// Both are densities over the speeds from 0 to `top_speed`. Maxwell's is that of disks with
  /// these masses, at this temperature.
  std::vector<float> speeds;
  std::vector<float> maxwell;
  float top_speed = 1;

  Uniform densities = 1;

  [[nodiscard]] std::string speed_title() const;
  void measure(const World& world, float dt);
};

}  // namespace carom::sandbox
