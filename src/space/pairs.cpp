// Finds the pairs of colliders that overlap.

#include <algorithm>
#include <numeric>

#include "geometry/pieces.hpp"
#include "geometry/shapes.hpp"
#include "grid/pair_search.hpp"
#include "grid/pair_writer.hpp"
#include "platform/compiler.hpp"
#include "platform/fail.hpp"
#include "space/queries.hpp"

namespace carom::detail::space {
namespace {

/// A tier, and the place of the colliders that are still in it.
struct Side {
  const Tier* tier;
  Place here;
};

/// One task: some rows of a tier look among a group of another.
struct Lookup {
  Side asking;
  Range rows;
  Side asked;
  const Group* group;
};

/// Finds pairs of indices, in any order and some of them several times.
class PairSearch {
 public:
  PairSearch(const Colliders& colliders, Layers first, Layers second)
      : colliders_(colliders),
        first_(first),
        second_(second),
        executor_(machine_of(colliders.options())),
        budget_(colliders.options().max_pairs, colliders.size()) {}

  std::vector<Buffer<Pair>> run() && {
    std::vector<const Crowd*> crowds;
    colliders_.for_each_crowd(first_ | second_, [&](const Crowd& one) { crowds.push_back(&one); });
    for (auto a = crowds.begin(); a != crowds.end(); ++a) {
      for (auto b = a; b != crowds.end(); ++b) {
        if (fits((*a)->layers(), (*b)->layers()) || fits((*b)->layers(), (*a)->layers()))
          meet(**a, **b);
      }
    }
    run_lookups();
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool fits(Layers a, Layers b) const {
    return (a & first_) != 0 && (b & second_) != 0;
  }

  /// Whether the two make a pair. Puts them in its order.
  bool confirm(Pair& pair) const {
    const Layers of_a = colliders_[pair.a].layer;
    const Layers of_b = colliders_[pair.b].layer;
    if (fits(of_b, of_a) && (pair.b < pair.a || !fits(of_a, of_b))) {
      std::swap(pair.a, pair.b);
    } else if (pair.a == pair.b || !fits(of_a, of_b)) {
      return false;
    }
    return shapes_overlap(colliders_[pair.a].shape, colliders_[pair.b].shape,
                          colliders_.options().touching);
  }

  /// Turns pairs of rows whose circles touch into pairs of colliders that overlap.
  void confirm_all(Side a, Side b, Buffer<Pair>& pairs) const {
    const std::span<const Place> places = colliders_.places();
    for (Pair& pair : pairs) pair = {a.tier->indices()[pair.a], b.tier->indices()[pair.b]};
    pairs.keep_if([&](Pair pair) {
      return is_in_tier(places[pair.a], a.here) && is_in_tier(places[pair.b], b.here);
    });
    constexpr std::size_t ahead = 8;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < pairs.size(); ++at) {
      const Pair later = pairs[std::min(at + ahead, pairs.size() - 1)];
      prefetch(&colliders_[later.a]);
      prefetch(&colliders_[later.b]);
      if (Pair pair = pairs[at]; confirm(pair)) pairs[kept++] = pair;
    }
    pairs.resize(kept);
  }

  void meet(const Crowd& a, const Crowd& b) {
    meet_loose(a, b);
    if (&a != &b) meet_loose(b, a);
    a.for_each_tier([&](const Tier& of_a, Place in_a) {
      b.for_each_tier([&](const Tier& of_b, Place in_b) {
        if (&of_a == &of_b) {
          meet_itself({&of_a, in_a});
        } else if (&a != &b || in_a.tier < in_b.tier) {
          plan_lookups({&of_a, in_a}, {&of_b, in_b});
        }
      });
    });
  }

  void meet_loose(const Crowd& own, const Crowd& other) {
    Buffer<Pair>& pairs = found_.front();
    for (const Cover& cover : own.loose()) {
      const Trail trail(tube_around(hull_of(colliders_[cover.index()].shape)));
      const std::size_t before = pairs.size();
      other.search(trail, go_on, colliders_.places(), [&](std::uint32_t index) {
        if (Pair pair{cover.index(), index}; confirm(pair)) pairs.push_back(pair);
        return go_on;
      });
      budget_.spend(pairs.size() - before);
    }
  }

  void meet_itself(Side side) {
    const Executor sized = executor_.sized_for(side.tier->grid().size());
    Strips strips;
    find_pairs(sized, side.tier->grid(), side.tier->circles(), {.max_pairs = budget_.limit()},
               strips);
    budget_.spend(strips.pair_count());
    sized.for_each(strips.size(),
                   [&](std::size_t number) { confirm_all(side, side, strips[number].pairs); });
    for (std::size_t number = 0; number < strips.size(); ++number)
      found_.push_back(std::move(strips[number].pairs));
  }

  /// For each two groups, from the side that is cheaper.
  void plan_lookups(Side a, Side b) {
    if (!overlaps(Convex::of(a.tier->bounds()), Convex::of(b.tier->bounds()), Touching::counts))
      return;
    for (const Group& of_a : a.tier->grid().groups()) {
      for (const Group& of_b : b.tier->grid().groups()) {
        const Lookup whole = look_up_cost(of_a, of_b) <= look_up_cost(of_b, of_a)
                                 ? Lookup{a, of_a.rows, b, &of_b}
                                 : Lookup{b, of_b.rows, a, &of_a};
        for (std::uint32_t number = 0; number < whole.rows.pieces(rows_per_task); ++number) {
          lookups_.push_back(whole);
          lookups_.back().rows = whole.rows.piece(number, rows_per_task);
        }
        asking_rows_ += whole.rows.size();
      }
    }
  }

  void run_lookups() {
    const std::size_t first = found_.size();
    found_.resize(first + lookups_.size());
    executor_.sized_for(asking_rows_).for_each(lookups_.size(), [&](std::size_t number) {
      const Lookup& lookup = lookups_[number];
      Buffer<Pair>& pairs = found_[first + number];
      PairWriter writer(executor_.simd(), lookup.asked.tier->circles(), pairs, budget_);
      for_rows_as_queries(lookup.asking.tier->circles(), lookup.rows, [&](const LookUps& queries) {
        writer.look_up_all(lookup.asked.tier->grid(), *lookup.group, {}, queries);
      });
      writer.finish();
      confirm_all(lookup.asking, lookup.asked, pairs);
    });
  }

  static constexpr std::uint32_t rows_per_task = 1024;

  const Colliders& colliders_;
  Layers first_;
  Layers second_;
  Executor executor_;
  PairBudget budget_;
  std::vector<Lookup> lookups_;
  std::size_t asking_rows_ = 0;
  /// The first is for the loose colliders.
  std::vector<Buffer<Pair>> found_ = std::vector<Buffer<Pair>>(1);
};

/// A counting sort by the high bits of the first index leaves only a few to sort together.
std::vector<ColliderPair> in_order(const std::vector<Buffer<Pair>>& found,
                                   const ColliderIdPool& ids) {
  std::size_t total = 0;
  for (const Buffer<Pair>& some : found) total += some.size();
  std::uint32_t shift = 0;
  while ((ids.index_limit() >> shift) > 2 * total) ++shift;
  std::vector<std::size_t> ends((ids.index_limit() >> shift) + 1);
  for (const Buffer<Pair>& some : found) {
    for (const Pair pair : some) ++ends[pair.a >> shift];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});

  Buffer<std::uint64_t> keys;
  keys.resize(total);
  for (const Buffer<Pair>& some : found) {
    for (const Pair pair : some)
      keys[ends[pair.a >> shift]++] = std::uint64_t{pair.a} << 32U | pair.b;
  }
  for (std::size_t at = 1; at < total; ++at) {
    if (keys[at - 1] <= keys[at]) continue;
    const std::size_t bucket = keys[at] >> 32U >> shift;
    std::sort(keys.data() + (bucket == 0 ? 0 : ends[bucket - 1]), keys.data() + ends[bucket]);
  }
  keys.resize(static_cast<std::size_t>(std::unique(keys.begin(), keys.end()) - keys.begin()));

  std::vector<ColliderPair> pairs;
  pairs.reserve(keys.size());
  for (const std::uint64_t key : keys) {
    pairs.push_back(
        {ids.id(static_cast<std::uint32_t>(key >> 32U)), ids.id(static_cast<std::uint32_t>(key))});
  }
  return pairs;
}

}  // namespace

std::vector<ColliderPair> pairs(const Colliders& colliders, Layers first, Layers second) {
  if (first == 0 || second == 0) return {};
  try {
    return in_order(PairSearch(colliders, first, second).run(), colliders.ids());
  } catch (const TooManyPairs& excess) {
    fail("over ", excess.limit,
         " pairs of colliders are close together: ask for fewer layers, or raise max_pairs");
  }
}

}  // namespace carom::detail::space
