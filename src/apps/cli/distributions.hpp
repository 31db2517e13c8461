#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <carom/measure.hpp>

#include "io/stream.hpp"
#include "platform/sections.hpp"

namespace carom::cli {

/// What a distribution is of.
struct Quantity {
  /// The two columns of its table.
  std::string_view argument;
  std::string_view value;
  /// The flag that says where it ends.
  std::string_view end_flag;
  float (*default_end)(const World&);
  float (*longest_end)(const World&);
  Distribution (*measure)(const World&, float end, std::size_t bins);
};

extern const Quantity speeds;
extern const Quantity pair_distances;

/// The mean of a distribution over a run's measurements.
struct MeanDistribution {
  std::uint64_t bins = 100;
  /// As the user gave it, and as it is.
  std::optional<float> wanted_end;
  float end = 0;
  Distribution sum;
  std::uint64_t count = 0;

  /// Takes the flags that are given. Throws `Error` if they differ from those of the sum so far.
  void set_flags(const Quantity& quantity, std::optional<std::uint64_t> new_bins,
                 std::optional<float> new_end);
  /// Fits a default end to the world as it is now: if `anew`, or if it has none yet. Throws `Error`
  /// for a bad range.
  void choose_range(const Quantity& quantity, const World& world, bool anew);
  void add(const Quantity& quantity, const World& world);
  /// As a table. Before the first measurement, it is that of the world as it is.
  void print(const Quantity& quantity, const World& world, detail::TextSink sink) const;
};

void fields(auto& archive, detail::Either<MeanDistribution> auto& mean) {
  sections(archive, [&](auto& section) {
    section("bins", mean.bins);
    section("wanted_end", mean.wanted_end);
    section("end", mean.end);
    section("sum", mean.sum.bin_width, mean.sum.values);
    section("count", mean.count);
  });
}

}  // namespace carom::cli
