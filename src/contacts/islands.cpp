#include "contacts/islands.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "geometry/convex.hpp"

namespace carom::detail {
namespace {

/// Union-find with splicing (Rem's algorithm). A set's root is its lowest entry.
void unite(std::uint32_t* parents, std::uint32_t a, std::uint32_t b) {
  while (parents[a] != parents[b]) {
    if (parents[a] < parents[b]) std::swap(a, b);
    a = std::exchange(parents[a], parents[b]);
  }
}

/// Of `row_of(body)`, for those bodies.
template <class RowOf>
Census census_of(Range bodies, const RowOf& row_of, const Columns& disks,
                 const ExpectedVelocities& velocities, Vec2d gravity, const MemoryIndex& last) {
  using namespace geometry;
  const double weight = length(gravity);
  Census census;
  for (std::uint32_t body = bodies.begin; body < bodies.end; ++body) {
    const std::uint32_t row = row_of(body);
    const float radius = disks.radius[row];
    const float mass = disks.mass[row];
    const double height = -dot(gravity, {disks.x[row], disks.y[row]});
    const Vec2d velocity = widened(velocities[row]);
    const ContactMemory::Disk& known = last.disk(disks.index[row]);
    census += {.count = 1,
               .least_radius = radius,
               .most_radius = radius,
               .least_mass = mass,
               .most_mass = mass,
               .radii = radius,
               .mass = mass,
               .roots_of_mass = std::sqrt(mass),
               .lowest = height - weight * double{radius},
               .heights = height * double{mass},
               .speed_square = dot(velocity, velocity),
               .speed_square_by_mass = dot(velocity, velocity) * double{mass},
               .is_pushed = velocities[row] != Vec2{disks.vx[row], disks.vy[row]},
               .stiffness_time = known.stiffness_time > 0 ? known.stiffness_time : HUGE_VALF,
               .calm_time = known.calm_time,
               .calm_speed = known.calm_speed};
  }
  return census;
}

}  // namespace

void Islands::find(const Executor& executor, const Part& part, const NeighbourList& list,
                   const Columns& disks, const ExpectedVelocities& velocities,
                   const MemoryIndex& last, std::uint32_t most) {
  connect(executor, list);
  number_islands();
  take_census(executor, part, list, disks, velocities, last);
  const double gravity = geometry::length(geometry::widened(part.physics.gravity()));
  for (Island& island : islands_) choose_substeps(island, gravity, part.duration, most);
  sort_by_substeps();
}

void Islands::connect(const Executor& executor, const NeighbourList& list) {
  const Strips& strips = list.strips();
  parents_.resize(list.size());
  if (bridges_.size() < strips.capacity()) bridges_.resize(strips.capacity());
  std::uint32_t* const parents = parents_.data();
  executor.for_each(strips.size(), [&](std::size_t number) {
    const Range rows = strips[number].rows;
    std::iota(parents + rows.begin, parents + rows.end, rows.begin);
    const std::span<const Pair> pairs = strips[number].pairs;
    const auto own = [rows](Pair pair) {
      return pair.a + (pair.b - pair.a) * (rows.holds(pair.b) ? 1U : 0U);
    };

    // Most entries find their set with no branch, by way of their lowest neighbour.
    for (const Pair pair : pairs) {
      const std::uint32_t high = std::max(pair.a, own(pair));
      parents[high] = std::min(parents[high], pair.a ^ own(pair) ^ high);
    }
    for (std::uint32_t entry = rows.begin; entry < rows.end; ++entry)
      parents[entry] = parents[parents[entry]];
    Buffer<Pair>& bridges = bridges_[number];
    bridges.resize(pairs.size());
    Pair* next = bridges.data();
    for (const Pair pair : pairs) {
      *next = pair;
      next += ((parents[pair.a] ^ parents[own(pair)]) | (pair.b ^ own(pair))) != 0 ? 1 : 0;
    }
    bridges.resize(static_cast<std::size_t>(next - bridges.data()));
    bridges.keep_if([&](Pair pair) {
      unite(parents, pair.a, own(pair));
      return !rows.holds(pair.b);
    });
  });
  for (const Buffer<Pair>& bridges : std::span(bridges_).first(strips.size())) {
    for (const Pair pair : bridges) unite(parents, pair.a, pair.b);
  }
}

/// In the order of their first entries. It numbers the bodies to match.
void Islands::number_islands() {
  const auto count = static_cast<std::uint32_t>(parents_.size());
  islands_.clear();
  bodies_.resize(count);
  entries_.resize(count);
  for (std::uint32_t entry = 0; entry < count; ++entry) {
    if (parents_[entry] == entry) {
      parents_[entry] = static_cast<std::uint32_t>(islands_.size());
      islands_.push_back({});
    } else {
      parents_[entry] = parents_[parents_[entry]];
    }
    bodies_[entry] = islands_[parents_[entry]].bodies.end++;
  }
  std::uint32_t next = 0;
  for (Island& island : islands_) {
    island.bodies = {next, next + island.bodies.end};
    next = island.bodies.end;
  }
  for (std::uint32_t entry = 0; entry < count; ++entry) {
    bodies_[entry] += islands_[parents_[entry]].bodies.begin;
    entries_[bodies_[entry]] = entry;
  }
}

void Islands::take_census(const Executor& executor, const Part& part, const NeighbourList& list,
                          const Columns& disks, const ExpectedVelocities& velocities,
                          const MemoryIndex& last) {
  const Vec2d gravity = geometry::widened(part.physics.gravity());
  const auto row_of = [&](std::uint32_t body) { return list.row(entries_[body]); };
  const auto island_at = [&](std::uint32_t body) -> Island& {
    return islands_[parents_[entries_[body]]];
  };
  const Range all{0, list.size()};
  overhangs_.assign(all.pieces(Executor::piece_rows), {});
  executor.for_each_piece(all.size(), [&](Range piece) {
    for (std::uint32_t body = piece.begin; body < piece.end;) {
      Island& island = island_at(body);
      Census& result =
          body == island.bodies.begin ? island.census : overhangs_[body / Executor::piece_rows];
      const Range own = intersection(island.bodies, piece);
      result = census_of(own, row_of, disks, velocities, gravity, last);
      body = own.end;
    }
  });
  for (std::uint32_t number = 0; number < overhangs_.size(); ++number)
    island_at(number * Executor::piece_rows).census += overhangs_[number];
}

void Islands::sort_by_substeps() {
  const auto key = [](const Island& one) { return std::pair(one.substeps, one.bodies.begin); };
  if (std::ranges::is_sorted(islands_, {}, key)) return;
  std::ranges::sort(islands_, {}, key);
  std::uint32_t next = 0;
  for (Island& island : islands_) {
    const Range old = std::exchange(island.bodies, {next, next + island.bodies.size()});
    for (std::uint32_t body = old.begin; body < old.end; ++body) bodies_[entries_[body]] = next++;
  }
  for (std::uint32_t entry = 0; entry < bodies_.size(); ++entry) entries_[bodies_[entry]] = entry;
}

}  // namespace carom::detail
