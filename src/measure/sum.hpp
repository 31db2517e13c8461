#pragma once

#include <cstddef>
#include <vector>

#include <carom/world.hpp>

#include "platform/executor.hpp"

namespace carom::detail {

inline Executor executor_of(const World& world) {
  return Executor(machine_of(world.options())).sized_for(world.size());
}

/// Adds up `terms(row)`, an array of doubles, over all rows: in fixed pieces, and those in order.
template <class Terms>
auto sum_rows(const World& world, const Terms& terms) {
  using Sums = decltype(terms(std::size_t{0}));
  const auto add = [](Sums& sums, const Sums& more) {
    for (std::size_t term = 0; term < sums.size(); ++term) sums[term] += more[term];
  };

  std::vector<Sums> pieces(world.size() / Executor::piece_rows + 1);
  executor_of(world).for_each_piece(world.size(), [&](Range rows) {
    Sums sums{};
    for (std::size_t row = rows.begin; row < rows.end; ++row) add(sums, terms(row));
    pieces[rows.begin / Executor::piece_rows] = sums;
  });
  Sums total{};
  for (const Sums& piece : pieces) add(total, piece);
  return total;
}

}  // namespace carom::detail
