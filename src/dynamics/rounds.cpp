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
  struck_in_.resize(grid.size());
  claims_.resize(grid.size());
  reaches_.begin(step, part, grid);
}

void Rounds::load(Range rows, Columns& disks) {
  const std::uint32_t first = rows.begin;
  kernel_->reach_of_rows(part_, &disks.x[first], &disks.y[first], &disks.vx[first],
                         &disks.vy[first], &disks.radius[first], rows.size(),
                         reaches_.from_row(first));
  kernel_->begin_paths(disks.pointers(), rows, reaches_.room_in(grid_->groups()[0]), paths_.data());
  claims_.clear(rows);
  std::fill_n(&struck_in_[first], rows.size(), 0);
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
      const float room = reaches_.room_in(group);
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
    const auto is_idle = [&](std::uint32_t number) { return shares_[number].foreseen.empty(); };
    busy_.resize(static_cast<std::size_t>(std::remove_if(busy_.begin(), busy_.end(), is_idle) -
                                          busy_.begin()));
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
    sized.for_each(busy_.size(), [&](std::size_t at) {
      Share& share = shares_[busy_[at]];
      foresee_again(share, strips[busy_[at]].pairs, budget);
      claim(share, sized.threads() > 1);
    });
    work += budget.spent();
  }
}

void Rounds::foresee_first(Share& share, const Strip& strip) {
  const std::uint32_t first = strip.rows.begin;
  share.foreseen.clear();
  foresee_pairs(share, strip.pairs, false);
  const Circles all = reaches();
  foresee_walls(share, {all.x + first, all.y + first, all.radius + first}, strip.rows.size(),
                [first](std::uint32_t at) { return first + at; });
}

/// Takes the share's hits that have won, and leaves the others foreseen.
void Rounds::take_hits(Share& share) {
  const std::size_t count = share.foreseen.size();
  share.won.resize(count);
  Hit* won = share.won.data();
  Hit* kept = share.foreseen.data();
  share.near_walls.clear();
  for (std::size_t at = 0; at < count; ++at) {
    const Hit hit = share.foreseen[at];
    const bool has_won = claims_.has_won(hit, round_);
    if (hit.rows.a == hit.rows.b && has_won) [[unlikely]] {
      share.near_walls.push_back(hit.rows.a);
      continue;
    }
    *won = *kept = hit;
    won += has_won ? 1 : 0;
    kept += has_won ? 0 : 1;
  }
  share.won.resize(static_cast<std::size_t>(won - share.won.data()));
  share.foreseen.resize(static_cast<std::size_t>(kept - share.foreseen.data()));

  share.virial = kernel_->strike(part_, share.won.data(), share.won.size(), paths_.data());
  for (const std::uint32_t row : share.near_walls) bounce_off_wall(part_, paths_[row]);

  share.struck.resize(2 * share.won.size() + share.near_walls.size());
  std::uint32_t* struck = share.struck.data();
  for (const Hit& hit : share.won) {
    *struck++ = hit.rows.a;
    *struck++ = hit.rows.b;
  }
  std::copy(share.near_walls.begin(), share.near_walls.end(), struck);
  for (const std::uint32_t row : share.struck) struck_in_[row] = static_cast<std::uint16_t>(round_);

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

/// Drops the hits of struck disks, and foresees new ones for the share's own.
void Rounds::foresee_again(Share& share, Buffer<Pair>& pairs, PairBudget& budget) {
  Hit* kept = share.foreseen.data();
  for (const Hit hit : share.foreseen) {
    *kept = hit;
    kept += std::max(struck_in_[hit.rows.a], struck_in_[hit.rows.b]) == round_ ? 0 : 1;
  }
  share.foreseen.resize(static_cast<std::size_t>(kept - share.foreseen.data()));

  const auto count = static_cast<std::uint32_t>(share.struck.size());
  if (count == 0) return;
  reaches_.look_up(share.struck_reaches.view(), count, budget, pairs);
  keep_new_pairs(share, pairs);
  foresee_pairs(share, pairs, true);
  foresee_walls(share, share.struck_reaches.view(), count,
                [&](std::uint32_t at) { return share.struck[at]; });
}

/// Turns what the lookups found into pairs of rows, each once. A disk cannot next hit itself, or
/// the one that it has just left. Two disks of this round find each other: the one that was struck
/// earlier keeps the pair.
void Rounds::keep_new_pairs(const Share& share, Buffer<Pair>& pairs) const {
  const std::uint32_t* const struck = share.struck.data();
  const auto with_partner = static_cast<std::uint32_t>(2 * share.won.size());
  Pair* kept = pairs.data();
  for (const auto [asker, other] : pairs) {
    const std::uint32_t own = struck[asker];
    const std::uint32_t partner = struck[asker ^ (asker < with_partner ? 1U : 0U)];
    const auto order = [&](std::uint32_t row) {
      return std::uint64_t{std::bit_cast<std::uint32_t>(paths_[row].since)} << 32U | row;
    };
    const std::uint64_t theirs = struck_in_[other] == round_ ? order(other) : ~std::uint64_t{0};
    *kept = {own, other};
    kept += static_cast<int>(order(own) < theirs) & static_cast<int>(other != partner);
  }
  pairs.resize(static_cast<std::size_t>(kept - pairs.data()));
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
