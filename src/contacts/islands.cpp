#include "contacts/islands.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "contacts/census.hpp"

namespace carom::detail {
namespace {

/// Union-find with splicing (Rem's algorithm). A set's root is its lowest entry.
void unite(std::uint32_t* parents, std::uint32_t a, std::uint32_t b) {
  while (parents[a] != parents[b]) {
    if (parents[a] < parents[b]) std::swap(a, b);
    a = std::exchange(parents[a], parents[b]);
  }
}

}  // namespace

void Islands::find(const Executor& executor, const Part& part, const NeighbourList& list,
                   const Columns& disks, const ExpectedVelocities& velocities,
                   const LinkList& links, const MemoryIndex& last, std::uint32_t most) {
  connect(executor, list);
  for (const LinkList::Entry& link : links.entries())
    unite(parents_.data(), list.entry_of(link.rows.a), list.entry_of(link.rows.b));
  number_islands();
  take_census(executor, part, list, disks, velocities, links, last);
  for (Island& island : islands_) choose_substeps(island, part.duration, most);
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
    // The second entry if it is in this strip, and otherwise the first.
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

/// Numbers the islands in the order of their first entries, and the bodies to match.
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
                          const LinkList& links, const MemoryIndex& last) {
  const auto island_at = [&](std::uint32_t body) -> Island& {
    return islands_[parents_[entries_[body]]];
  };
  const Range all{0, list.size()};
  overhangs_.assign(all.pieces(Executor::piece_rows), {});
  executor.for_each_piece(all.size(), [&](Range piece) {
    std::array<std::uint32_t, Executor::piece_rows> rows;
    for (std::size_t at = 0; at < piece.size(); ++at)
      rows[at] = list.row(entries_[piece.begin + at]);
    for (std::uint32_t body = piece.begin; body < piece.end;) {
      Island& island = island_at(body);
      Census& result =
          body == island.bodies.begin ? island.census : overhangs_[body / Executor::piece_rows];
      const Range own = intersection(island.bodies, piece);
      result = census_of(std::span(rows).subspan(body - piece.begin, own.size()), part.physics,
                         disks, velocities, links, last);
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
