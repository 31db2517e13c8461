#include "dynamics/rounds.hpp"

#include <algorithm>
#include <numeric>

#include "dynamics/wall_impacts.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// A hit, with its lookups, takes about as long as this many rows take to sort or search.
constexpr std::size_t rows_per_hit = 32;

/// The bound on a part's work, in hits handled and pairs timed. A gas needs about 3 a disk. The
/// fixed share lets a few disks in a small world use all the rounds there are.
constexpr std::uint64_t most_work_per_disk = 32;
constexpr std::uint64_t most_work_anyway = 100'000;

}  // namespace

void Rounds::begin(const Step& step, const Part& part, const Grid& grid) {
  kernel_ = &kernels<ImpactKernels>(step.executor.simd());
  grid_ = &grid;
  part_ = part;
  max_pairs_ = step.search.max_pairs;
  paths_.resize(grid.size());
  last_hits_.resize(grid.size());
  claims_.resize(grid.size());
  reaches_.begin(step, part, grid);
}

void Rounds::load(Range rows, Columns& disks) {
  const std::uint32_t first = rows.begin;
  kernel_->reach_of_rows(part_, &disks.x[first], &disks.y[first], &disks.vx[first],
                         &disks.vy[first], &disks.radius[first], rows.size(),
                         reaches_.from_row(first));
  kernel_->begin_paths(disks.pointers(), rows, Reaches::room_in(grid_->groups()[0]), paths_.data());
  claims_.clear(rows);
  last_hits_.clear(rows);
}

void Rounds::store(Range rows, Columns& disks) const {
  kernel_->end_paths(paths_.data(), rows, disks.pointers());
}

void Rounds::run(const Executor& executor, Strips& strips, Statistics& statistics) {
  if (shares_.size() < strips.capacity()) {
    shares_.resize(strips.capacity());
    for (Share& share : shares_) share.reserve(strips.tile_rows());
  }
  busy_.reserve(strips.capacity());
  busy_.resize(strips.size());
  std::iota(busy_.begin(), busy_.end(), 0U);
  outran_period_ = false;
  round_ = 0;
  for (const Group& group : grid_->groups().subspan(1)) {
    executor.for_each_piece(group.rows.size(), [&](Range piece) {
      const float room = Reaches::room_in(group);
      for (Path& path : std::span(&paths_[group.rows.begin + piece.begin], piece.size()))
        path.room = room;
    });
  }
  executor.for_each(strips.size(), [&](std::size_t number) {
    foresee_first(shares_[number], strips[number]);
    claim(shares_[number], executor.threads() > 1);
  });

  const std::uint64_t most_work =
      most_work_per_disk * grid_->size() + most_work_anyway + 4 * strips.pair_count();
  for (std::uint64_t work = 0;;) {
    busy_.keep_if([&](std::uint32_t number) { return !shares_[number].foreseen.empty(); });
    if (busy_.empty()) return;
    if (++round_ == Claims::most_rounds || work > most_work) {
      statistics.limited_steps = 1;
      return;
    }

    std::size_t hits = 0;
    for (const std::uint32_t number : busy_) hits += shares_[number].foreseen.size();
    const Executor sized = executor.sized_for(hits * rows_per_hit);
    sized.for_each(busy_.size(), [&](std::size_t at) { take_hits(shares_[busy_[at]]); });
    work += hits + settle_round(executor, statistics);

    PairBudget budget(max_pairs_, grid_->size());
    const bool uncommon_ask = reaches_.uncommon_count() < hits;
    sized.for_each(busy_.size(), [&](std::size_t turn) {
      foresee_again(turn, uncommon_ask, strips[busy_[turn]].pairs, budget);
      claim(shares_[busy_[turn]], sized.threads() > 1);
    });
    work += budget.spent();
  }
}

void Rounds::foresee_first(Share& share, const Strip& strip) {
  const std::uint32_t first = strip.rows.begin;
  share.foreseen.clear();
  for (std::uint32_t row = first; row < strip.rows.end; row += 2)
    __builtin_prefetch(&paths_[row], 0, 2);
  foresee_pairs(share, strip.pairs, false);
  foresee_walls(share, reaches().from(first), strip.rows.size(),
                [first](std::uint32_t at) { return first + at; });
}

/// Takes the share's hits that have won, and leaves the others foreseen.
void Rounds::take_hits(Share& share) {
  share.won.resize(share.foreseen.size());
  share.near_walls.clear();
  Hit* won = share.won.data();
  share.foreseen.keep_if([&, round = round_](const Hit& hit) {
    for (const std::uint32_t row : {hit.rows.a, hit.rows.b}) {
      __builtin_prefetch(&paths_[row]);
      last_hits_.prefetch(row);
      reaches_.prefetch(row);
    }
    const bool has_won = claims_.has_won(hit, round);
    if (hit.rows.a == hit.rows.b) [[unlikely]] {
      if (has_won) share.near_walls.push_back(hit.rows.a);
    } else {
      *won = hit;
      won += static_cast<std::size_t>(has_won);
    }
    return !has_won;
  });
  share.won.resize(static_cast<std::size_t>(won - share.won.data()));

  share.virial = kernel_->strike(part_, share.won.data(), share.won.size(), paths_.data());
  for (const std::uint32_t row : share.near_walls) bounce_off_wall(part_, paths_[row]);

  share.struck.resize(2 * share.won.size() + share.near_walls.size());
  std::uint32_t* struck = share.struck.data();
  for (const Hit& hit : share.won) {
    struck[share.won.size()] = hit.rows.b;
    *struck++ = hit.rows.a;
    last_hits_.record(hit, round_);
  }
  struck += share.won.size();
  for (const std::uint32_t row : share.near_walls) {
    *struck++ = row;
    last_hits_.record({paths_[row].since, {row, row}}, round_);
  }

  CircleColumns& reaches = share.struck_reaches;
  reaches.resize(share.struck.size());
  kernel_->reach_of_paths(part_, paths_.data(), share.struck.data(),
                          static_cast<std::uint32_t>(share.struck.size()),
                          {reaches.x.data(), reaches.y.data(), reaches.radius.data()});
  share.new_strays.clear();
  share.struck_a_stray =
      reaches_.renew(share.struck, reaches.view(), paths_.data(), share.new_strays);
  share.outran_period =
      part_.physics.period() != Vec2{} && std::find(reaches.radius.begin(), reaches.radius.end(),
                                                    part_.largest_reach) != reaches.radius.end();
}

std::uint64_t Rounds::settle_round(const Executor& executor, Statistics& statistics) {
  bool struck_a_stray = false;
  for (const std::uint32_t number : busy_) {
    const Share& share = shares_[number];
    statistics.collisions += share.won.size();
    statistics.wall_collisions += share.struck.size() - 2 * share.won.size();
    statistics.virial += share.virial;
    reaches_.add_strays(share.new_strays);
    struck_a_stray |= share.struck_a_stray;
    outran_period_ |= share.outran_period;
  }
  ++statistics.rounds;
  if (!struck_a_stray) return 0;
  reaches_.sort_strays(executor, paths_.data());
  return reaches_.stray_count();
}

/// For one of the busy shares: drops the hits of struck disks, and foresees new ones.
///
/// A struck disk must look among the uncommon disks too, and seldom finds one. While those are the
/// fewer, it is cheaper for each of them to look for struck disks.
void Rounds::foresee_again(std::size_t turn, bool uncommon_ask, Buffer<Pair>& pairs,
                           PairBudget& budget) {
  Share& share = shares_[busy_[turn]];
  last_hits_.drop_outdated(share.foreseen, round_);

  pairs.clear();
  if (uncommon_ask) {
    reaches_.look_up_for_uncommon(turn, busy_.size(), budget, pairs);
    last_hits_.turn_to_struck(pairs, round_);
  }
  const Circles reaches = share.struck_reaches.view();
  const auto among = uncommon_ask ? Reaches::Among::common : Reaches::Among::all;
  const auto count = static_cast<std::uint32_t>(share.struck.size());
  const auto hits = static_cast<std::uint32_t>(share.won.size());
  const std::uint32_t paired = 2 * hits;
  reaches_.look_up({reaches, share.struck.data(), hits, hits}, among, budget, pairs);
  reaches_.look_up({reaches.from(paired), share.struck.data() + paired, count - paired}, among,
                   budget, pairs);
  last_hits_.keep_new(pairs, round_);
  for (const Pair pair : pairs) {
    __builtin_prefetch(&paths_[pair.a]);
    __builtin_prefetch(&paths_[pair.b]);
  }

  foresee_pairs(share, pairs, true);
  foresee_walls(share, reaches, count, [&](std::uint32_t at) { return share.struck[at]; });
}

void Rounds::foresee_pairs(Share& share, const Buffer<Pair>& pairs, bool are_struck) const {
  // A stretch at a time, so that the room follows the hits, and not the pairs.
  constexpr std::size_t stretch = 1024;
  Buffer<Hit>& hits = share.foreseen;
  for (std::size_t done = 0; done < pairs.size(); done += stretch) {
    const std::size_t count = std::min(stretch, pairs.size() - done);
    hits.reserve(hits.size() + count);
    hits.resize(hits.size() + kernel_->foresee(part_, paths_.data(), &pairs[done], count,
                                               are_struck, hits.end()));
  }
}

/// `row(n)` is the row of the n-th reach.
template <class Row>
void Rounds::foresee_walls(Share& share, const Circles& reaches, std::uint32_t count,
                           const Row& row) const {
  share.near_walls.resize(count);
  share.near_walls.resize(kernel_->near_walls(part_, reaches.x, reaches.y, reaches.radius, count,
                                              share.near_walls.data()));
  for (const std::uint32_t at : share.near_walls) {
    if (const auto time = time_of_wall_impact(part_, paths_[row(at)])) {
      share.foreseen.push_back({*time, {row(at), row(at)}});
    }
  }
}

void Rounds::claim(const Share& share, bool shared) {
  const std::uint32_t round = round_ + 1;
  for (const Hit& hit : share.foreseen) claims_.claim(hit, round, shared);
}

void Rounds::Share::reserve(std::size_t rows) {
  foreseen.reserve(rows);
  won.reserve(rows);
  struck.reserve(rows);
  struck_reaches.resize(rows);
  near_walls.reserve(rows);
  new_strays.reserve(rows);
}

}  // namespace carom::detail
