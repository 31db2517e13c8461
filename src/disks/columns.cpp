#include "disks/columns.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "disks/gather_kernels.hpp"
#include "grid/period.hpp"
#include "platform/dispatch.hpp"
#include "platform/mix.hpp"

namespace carom::detail {

Particle Columns::get(std::uint32_t row, const Kinds& kinds) const {
  const Kind& kind = kinds[tag_of(row)];
  return {.position = {x[row], y[row]},
          .velocity = {vx[row], vy[row]},
          .radius = radius[row],
          .mass = mass[row],
          .spin = has.spin ? spin[row] : 0,
          .material = has.material ? material[row] : 0,
          .layer = kind.layer,
          .collides_with = kind.collides_with,
          .sensor = kind.sensor,
          .removed_on_hit = kind.removed_on_hit};
}

void Columns::set(std::uint32_t row, const Particle& particle, std::uint32_t its_tag) {
  x[row] = particle.position.x;
  y[row] = particle.position.y;
  vx[row] = particle.velocity.x;
  vy[row] = particle.velocity.y;
  radius[row] = particle.radius;
  mass[row] = particle.mass;
  if (has.spin) spin[row] = particle.spin;
  if (has.material) material[row] = particle.material;
  if (has.tag) {
    tag[row] = its_tag;
    layer[row] = particle.layer;
  }
}

DiskPointers Columns::pointers() {
  return {.x = x.data(),
          .y = y.data(),
          .vx = vx.data(),
          .vy = vy.data(),
          .radius = radius.data(),
          .mass = mass.data(),
          .index = index.data(),
          .spin = has.spin ? spin.data() : nullptr,
          .material = has.material ? material.data() : nullptr,
          .tag = has.tag ? tag.data() : nullptr};
}

void Columns::resize(std::size_t rows) {
  for_each_column([&](auto& column) { column.reserve(rows); }, *this);
  for_each_column([&](auto& column) { column.resize(rows); }, *this);
}

void Columns::clear() {
  has = {true, true, true, true};
  for_each_column([](auto& column) { column.clear(); }, *this);
  has = {};
}

void Columns::shape_like(const Columns& other) {
  clear();
  has = other.has;
  resize(other.size());
}

void Columns::reset_wraps(bool wanted) {
  const std::size_t rows = wanted ? size() : 0;
  wraps_x.reserve(rows);
  wraps_y.reserve(rows);
  wraps_x.assign(rows, 0);
  wraps_y.assign(rows, 0);
  has.wraps = wanted;
}

void Columns::provide(Extras wanted) {
  const auto add = [&](auto& column, bool& is_there, bool is_wanted) {
    if (is_wanted && !is_there) column.assign(size(), 0);
    is_there |= is_wanted;
  };
  add(spin, has.spin, wanted.spin);
  add(material, has.material, wanted.material);
  if (wanted.tag && !has.tag) {
    tag.assign(size(), 0);
    layer.reserve(size());
    layer.assign(size(), Kind{}.layer);
    has.tag = true;
  }
}

void Columns::wrap(Range rows, Vec2 period) {
  const auto wrap_axis = [&](float length, float* centres, std::int32_t* wraps) {
    for_each_outside(centres + rows.begin, rows.size(), length, [&](std::uint32_t at) {
      const std::uint32_t row = rows.begin + at;
      const float inside = wrapped(centres[row], length);
      const double crossings = std::round((double{centres[row]} - double{inside}) / double{length});
      constexpr double most = std::numeric_limits<std::int32_t>::max();
      wraps[row] = static_cast<std::int32_t>(std::clamp(wraps[row] + crossings, -most, most));
      centres[row] = inside;
    });
  };
  wrap_axis(period.x, x.data(), wraps_x.data());
  wrap_axis(period.y, y.data(), wraps_y.data());
}

void Columns::remove(std::uint32_t row) {
  const std::uint32_t last = size() - 1;
  for_each_column([&](auto& column) { column[row] = column[last]; }, *this);
  for_each_column([](auto& column) { column.pop_back(); }, *this);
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

std::uint64_t hash(const Columns& columns, const Kinds& kinds) {
  std::uint64_t sum = 0;
  for (std::uint32_t row = 0; row < columns.size(); ++row) {
    // By way of `get`, for which a column that the world lacks is one of zeros.
    const Particle disk = columns.get(row, kinds);
    std::uint64_t digest = mix(columns.index[row]);
    for (const float value : {disk.position.x, disk.position.y, disk.velocity.x, disk.velocity.y,
                              disk.radius, disk.mass, disk.spin}) {
      digest = mix(digest ^ std::bit_cast<std::uint32_t>(value));
    }
    digest = mix(digest ^ disk.material);
    if (kind_of(disk) != Kind{}) {
      digest =
          mix(digest ^ std::bit_cast<std::uint64_t>(std::array{disk.layer, disk.collides_with}));
      digest = mix(digest ^ (disk.sensor ? 1U : 0U) ^ (disk.removed_on_hit ? 2U : 0U));
    }
    if (columns.has.wraps) {
      digest = mix(digest ^ std::bit_cast<std::uint64_t>(
                                std::array{columns.wraps_x[row], columns.wraps_y[row]}));
    }
    sum += digest;
  }
  return mix(sum);
}

}  // namespace carom::detail
