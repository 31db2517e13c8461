#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>

#include "platform/executor.hpp"

namespace carom::detail {

/// The highest `value_of(row)` over those rows, or 0 if that is higher.
template <class ValueOf>
float most_over(const Executor& executor, std::span<const std::uint32_t> rows,
                const ValueOf& value_of) {
  std::atomic<float> most = 0;
  executor.for_each_piece(rows.size(), [&](Range piece) {
    float own = 0;
    for (const std::uint32_t row : rows.subspan(piece.begin, piece.size()))
      own = std::max(own, value_of(row));
    raise_to(most, own);
  });
  return most;
}

}  // namespace carom::detail
