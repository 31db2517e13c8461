#include "dynamics/columns.hpp"

#include <array>
#include <bit>

#include "dynamics/gather_kernels.hpp"
#include "platform/dispatch.hpp"
#include "platform/mix.hpp"

namespace carom::detail {

void Columns::set(std::uint32_t row, const Particle& particle) {
  x[row] = particle.position.x;
  y[row] = particle.position.y;
  vx[row] = particle.velocity.x;
  vy[row] = particle.velocity.y;
  radius[row] = particle.radius;
  mass[row] = particle.mass;
}

void Columns::resize(std::size_t rows) {
  for_each_column([&](auto& column) { column.reserve(rows); }, *this);
  for_each_column([&](auto& column) { column.resize(rows); }, *this);
}

void Columns::remove(std::uint32_t row) {
  const std::uint32_t last = size() - 1;
  for_each_column([&](auto& column) { column[row] = column[last]; }, *this);
  resize(last);
}

void gather(Simd simd, const Columns& from, const std::uint32_t* origins, Range rows, Columns& to) {
  std::array<ColumnMove, most_columns> moves;
  std::size_t count = 0;
  for_each_column(
      [&](const auto& source, auto& target) {
        static_assert(sizeof source[0] == sizeof(float));
        moves[count++] = {source.data(), &target[rows.begin]};
      },
      from, to);
  kernels<GatherKernels>(simd).gather(moves.data(), count, origins, rows.size());
}

std::uint64_t hash(const Columns& columns) {
  std::uint64_t sum = 0;
  for (std::uint32_t row = 0; row < columns.size(); ++row) {
    std::uint64_t digest = 0;
    for_each_column(
        [&](const auto& column) {
          digest = mix(digest ^ std::bit_cast<std::uint32_t>(column[row]));
        },
        columns);
    sum += digest;
  }
  return mix(sum);
}

}  // namespace carom::detail
