#pragma once

#include <string>

#include <carom/measure.hpp>

#include "apps/cli/commands.hpp"

namespace carom::cli {

/// The histogram of speeds and g(r), if they were asked for: each a mean over the measurements.
class Distributions {
 public:
  /// Follows the world as it changes. Throws `Error` for a bad range.
  Distributions(const Recording& flags, const World& world);

  /// Fits the default ranges to the world as it is now. Call it before any `measure`.
  void choose_ranges();
  void measure();
  void write() const;

 private:
  /// The mean of the distributions added so far.
  struct Mean {
    Distribution sum;
    double count = 0;

    void add(const Distribution& more);
    void write(const std::string& file, const std::string& of, const std::string& value) const;
  };

  const Recording& flags_;
  const World& world_;
  float max_speed_ = 0;
  float max_distance_ = 0;
  Mean speeds_;
  Mean radial_;
};

}  // namespace carom::cli
