#include "contacts/slices.hpp"

#include <algorithm>
#include <cmath>

#include "platform/binary_digits.hpp"

namespace carom::detail {
namespace {

/// Some microseconds of work in a substep.
constexpr std::uint32_t fewest_bodies = 1024;

/// A slice of a large island is some lines of cells thick, so that few pairs lie between two.
std::uint32_t slices_for(std::uint32_t bodies) {
  const auto thick = static_cast<std::uint32_t>(8 * std::sqrt(static_cast<double>(bodies)));
  const std::uint32_t most = std::max(1U, bodies / std::max(fewest_bodies, thick));
  // A number with two binary digits divides among the usual numbers of threads.
  return round_down_to_digits(most, 2);
}

std::uint32_t middle(Range rows) { return rows.begin + rows.size() / 2; }

bool has_pairs(const Slice& slice) { return slice.pairs.size() + slice.links.size() > 0; }

}  // namespace

void Slices::cut(std::span<Island> islands) {
  count_ = 0;
  pieces_.clear();
  cohorts_.clear();
  bool is_full = true;
  for (std::uint32_t number = 0; number < islands.size(); ++number) {
    Island& island = islands[number];
    if (cohorts_.empty() || cohorts_.end()[-1].substeps != island.substeps) {
      cohorts_.push_back({static_cast<std::uint32_t>(cohorts_.size()),
                          island.substeps,
                          {number, number},
                          island.bodies,
                          {count_, count_}});
      is_full = true;
    }
    island.pieces.begin = static_cast<std::uint32_t>(pieces_.size());
    const std::uint32_t slices = slices_for(island.bodies.size());
    const bool is_large = island.bodies.size() >= fewest_bodies;
    for (std::uint32_t at = 0; at < slices; ++at)
      add(number, island.bodies.slice(at, slices), is_full || is_large);
    island.pieces.end = static_cast<std::uint32_t>(pieces_.size());
    is_full = slices_[count_ - 1].own.bodies.size() >= fewest_bodies;

    Cohort& cohort = cohorts_.end()[-1];
    cohort.islands.end = number + 1;
    cohort.bodies.end = island.bodies.end;
    cohort.slices.end = count_;
  }
}

void Slices::add(std::uint32_t island, Range bodies, bool starts_slice) {
  const auto piece = static_cast<std::uint32_t>(pieces_.size());
  pieces_.push_back({island, bodies});
  if (starts_slice && slices_.size() == count_) slices_.emplace_back();
  count_ += starts_slice ? 1 : 0;
  Slice& slice = slices_[count_ - 1].own;
  slice.bodies = {starts_slice ? bodies.begin : slice.bodies.begin, bodies.end};
  slice.pieces = {starts_slice ? piece : slice.pieces.begin, piece + 1};
  slice.is_of_one_island = starts_slice;
}

void Slices::deal(const Executor& executor, const NeighbourList& list, const LinkList& links,
                  const Islands& islands, const Bodies& bodies) {
  executor.for_each(count_, [&](std::size_t number) {
    Three& three = slices_[number];
    for (Slice* const slice : {&three.own, &three.seam, &three.left}) {
      slice->blank = bodies.blank(static_cast<std::uint32_t>(number));
      slice->pairs.clear();
      slice->storage.clear();
      slice->links.clear();
      slice->has_impacts = false;
    }
    deal_to(static_cast<std::uint32_t>(number), list, links, islands);
  });

  for (Cohort& cohort : cohorts_) {
    std::uint32_t first_of_island = cohort.slices.begin;
    for (std::uint32_t number = cohort.slices.begin; number < cohort.slices.end; ++number) {
      Three& three = slices_[number];
      cohort.seam_pairs += three.seam.pairs.size() + three.seam.links.size();
      cohort.left_pairs += three.left.pairs.size() + three.left.links.size();
      cohort.has_springs |= three.own.links.has_springs() || three.seam.links.has_springs() ||
                            three.left.links.has_springs();
      const std::uint32_t piece = three.own.pieces.begin;
      if (islands.all()[pieces_[piece].island].pieces.begin == piece) {
        first_of_island = number;
        continue;
      }
      for (const Pair pair : three.left.pairs) slices_[first_of_island].left.pairs.push_back(pair);
      three.left.pairs.clear();
      slices_[first_of_island].left.links.take(three.left.links);
    }
  }
}

void Slices::deal_to(std::uint32_t number, const NeighbourList& list, const LinkList& links,
                     const Islands& islands) {
  Three& three = slices_[number];
  Slice& own = three.own;
  Range entries{list.size(), 0};
  for (const Piece& piece : pieces(own.pieces)) {
    entries = {std::min(entries.begin, islands.entry_of(piece.bodies.begin)),
               std::max(entries.end, islands.entry_of(piece.bodies.end - 1) + 1)};
  }
  const Range bodies = own.bodies;
  const Range across{middle(bodies),
                     number + 1 < count_ ? middle(slices_[number + 1].own.bodies) : bodies.end};
  const auto slice_for = [&](Pair pair) -> Slice& {
    if (bodies.holds(pair.b)) [[likely]]
      return own;
    return across.holds(pair.a) && across.holds(pair.b) ? three.seam : three.left;
  };
  for (std::uint32_t body = bodies.begin; !links.empty() && body < bodies.end; ++body) {
    links.for_each_of(list.row(islands.entry_of(body)), [&](const LinkList::Entry& entry,
                                                            std::uint32_t other) {
      const Pair pair{body, islands.body_of(list.entry_of(other))};
      if (pair.a > pair.b) return;
      slice_for(pair).links.add(pair, static_cast<std::uint32_t>(&entry - links.entries().data()),
                                entry.link.is_rigid());
    });
  }

  const std::span<const Strip> strips = list.strips().all();
  for (auto strip = std::ranges::upper_bound(strips, entries.begin, {},
                                             [](const Strip& one) { return one.rows.end; });
       strip != strips.end() && strip->rows.begin < entries.end; ++strip) {
    // Which of a strip's pairs are its own is hard to predict.
    own.pairs.reserve(own.pairs.size() + strip->pairs.size());
    Pair* next = own.pairs.end();
    for (const Pair listed : strip->pairs) {
      const Pair pair{islands.body_of(listed.a), islands.body_of(listed.b)};
      const unsigned has_a = bodies.holds(pair.a) ? 1 : 0;
      const unsigned has_b = bodies.holds(pair.b) ? 1 : 0;
      *next = pair;
      next += has_a & has_b;
      if (has_a > has_b) [[unlikely]]
        slice_for(pair).pairs.push_back(pair);
    }
    own.pairs.resize(static_cast<std::size_t>(next - own.pairs.data()));
  }
}

void Slices::for_each_own(const Executor& executor, const Cohort& cohort,
                          FunctionRef<void(Slice&)> task) {
  executor.sized_for(cohort.bodies.size()).for_each(cohort.slices.size(), [&](std::size_t at) {
    task(slices_[cohort.slices.begin + at].own);
  });
}

void Slices::for_each(const Executor& executor, const Cohort& cohort,
                      FunctionRef<void(Slice&)> task) {
  for_each_own(executor, cohort, task);
  for (const auto& [phase, pairs] :
       {std::pair(&Three::seam, cohort.seam_pairs), std::pair(&Three::left, cohort.left_pairs)}) {
    if (pairs == 0) continue;
    executor.sized_for(pairs / 2).for_each(cohort.slices.size(), [&](std::size_t at) {
      Slice& slice = slices_[cohort.slices.begin + at].*phase;
      if (has_pairs(slice)) task(slice);
    });
  }
}

void Slices::visit(const Cohort& cohort, FunctionRef<void(Slice&)> task) {
  for (Three& three : std::span(slices_).subspan(cohort.slices.begin, cohort.slices.size())) {
    task(three.own);
    if (has_pairs(three.seam)) task(three.seam);
    if (has_pairs(three.left)) task(three.left);
  }
}

}  // namespace carom::detail
