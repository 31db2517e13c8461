#pragma once

#include <cmath>
#include <cstdint>
#include <map>

#include "platform/archive.hpp"

namespace carom::cli {

/// Of any number of positive values, to within half a percent, in little memory.
class Quantiles {
 public:
  void add(double value) {
    ++counts_[std::lround(std::log(value + 1e-300) * bins_per_factor_e)];
    ++total_;
  }

  /// The least value that this share of them does not exceed. 0 if there are none.
  [[nodiscard]] double at(double share) const {
    double left = share * static_cast<double>(total_);
    for (const auto& [bin, count] : counts_) {
      left -= static_cast<double>(count);
      if (left <= 0) return std::exp(static_cast<double>(bin) / bins_per_factor_e);
    }
    return 0;
  }

  /// The number of bins in use, and each with its count.
  friend void fields(detail::Saver& saver, const Quantiles& own) {
    saver(static_cast<std::uint32_t>(own.counts_.size()));
    for (const auto& [bin, count] : own.counts_) saver(bin, count);
  }
  friend void fields(detail::Loader& loader, Quantiles& own) {
    for (auto left = loader.next<std::uint32_t>(); left > 0; --left) {
      std::uint64_t& count = own.counts_[loader.next<std::int64_t>()];
      loader(count);
      own.total_ += count;
    }
  }

 private:
  static constexpr double bins_per_factor_e = 100;

  std::map<std::int64_t, std::uint64_t> counts_;
  std::uint64_t total_ = 0;
};

}  // namespace carom::cli
