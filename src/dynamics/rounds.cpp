#include "dynamics/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// A foreseen hit takes about as long in a phase as this many rows take to sort or search.
constexpr std::size_t rows_per_hit = 12;

/// The bound on a part's work, in hits handled and pairs timed. A gas needs about 3 a disk. The
/// fixed share lets a few disks in a small world use all the rounds there are.
constexpr std::uint64_t most_work_per_disk = 32;
constexpr std::uint64_t most_work_anyway = 100'000;

/// A round takes no hit so late that a disk with an earlier one could move further than this many
/// diameters in between: it might have got there first. A shorter lead keeps hits closer to their
/// true order, for more rounds. Those are cheap where pairs are few, so the lead follows the pairs.
constexpr float shortest_lead = 0.125F;
constexpr float longest_lead = 8;
constexpr float pairs_per_lead = 128;

/// A long chain of hits sorts its strays again in every round, and must not end for that.
constexpr std::size_t strays_per_work = 8;

}  // namespace

void Rounds::begin(const Step& step, const Part& part, const Grid& grid, Columns& disks) {
  kernel_ = &kernels<ImpactKernels>(step.executor.simd());
  step_ = &step;
  grid_ = &grid;
  part_ = part;
  disks_ = disks.pointers();
  max_pairs_ = step.search.max_pairs;
  paths_.resize(grid.size());
  last_hits_.resize(grid.size());
  claims_.resize(grid.size());
  reaches_.begin(step, part, grid, step.layering->is_plain() ? nullptr : disks_.tag);
  at_obstacles_.begin(step, part_, disks_, grid.size());
}

void Rounds::load(Range rows) {
  const std::uint32_t first = rows.begin;
  kernel_->reach_of_rows(part_, disks_.x + first, disks_.y + first, disks_.vx + first,
                         disks_.vy + first, disks_.radius + first, rows.size(),
                         reaches_.from_row(first));
  kernel_->begin_paths(disks_, rows, Reaches::room_in(grid_->groups()[0]), paths_.data());
  claims_.clear(rows);
  last_hits_.clear(rows);
  at_obstacles_.clear(rows);
}

void Rounds::store(Range rows) const { kernel_->end_paths(paths_.data(), rows, disks_); }

void Rounds::foresee(const Executor& executor, Strips& strips, Members& members) {
  members_ = &members;
  prepare(executor, strips);
  executor.for_each(strips.size(), [&](std::size_t number) {
    Strip& strip = strips[number];
    if (!members.empty()) strip.pairs.keep_if([&](Pair pair) { return !members.has_both(pair); });
    foresee_first(shares_[number], strip);
    find_lasting(shares_[number]);
    claim(shares_[number], executor.threads() > 1);
  });
  first_pairs_ = strips.pair_count();
  for (Share& share : std::span(shares_).first(strips.size())) {
    members.add(share.recruits);
    share.recruits.clear();
  }
}

void Rounds::run(const Executor& executor, Strips& strips, Statistics& statistics) {
  const std::uint64_t most_work =
      most_work_per_disk * grid_->size() + most_work_anyway + 4 * first_pairs_;
  for (std::uint64_t work = 0;;) {
    busy_.keep_if([&](std::uint32_t number) { return !shares_[number].foreseen.empty(); });
    if (busy_.empty()) return;
    load_ = std::max(static_cast<double>(++round_) / Claims::most_rounds,
                     static_cast<double>(work) / static_cast<double>(most_work));
    if (load_ >= 1) {
      statistics.limited_steps = 1;
      doubt_foreseen();
      return;
    }

    std::size_t hits = 0;
    horizon_ = part_.duration;
    for (const std::uint32_t number : busy_) {
      hits += shares_[number].foreseen.size();
      horizon_ = std::min(horizon_, shares_[number].horizon * Claims::time_rounding);
    }
    take_volleys(statistics);
    const Executor sized = executor.sized_for(hits * rows_per_hit);
    sized.for_each(busy_.size(), [&](std::size_t at) { take_hits(shares_[busy_[at]]); });
    count_round(statistics);
    work += hits + gather_strays(executor);

    PairBudget budget(max_pairs_, grid_->size());
    const bool uncommon_ask = reaches_.uncommon_count() < hits;
    sized.for_each(busy_.size(), [&](std::size_t turn) {
      foresee_again(turn, uncommon_ask, strips[busy_[turn]].pairs, budget);
      claim(shares_[busy_[turn]], sized.threads() > 1);
    });
    work += budget.spent();
  }
}

void Rounds::prepare(const Executor& executor, const Strips& strips) {
  if (shares_.size() < strips.capacity()) {
    shares_.resize(strips.capacity());
    for (Share& share : shares_) share.reserve(strips.tile_rows());
  }
  busy_.reserve(strips.capacity());
  busy_.resize(strips.size());
  std::iota(busy_.begin(), busy_.end(), 0U);
  outran_period_ = false;
  load_ = 0;
  spread_hits_ = 0;
  lead_ = std::clamp(static_cast<float>(strips.pair_count()) / pairs_per_lead, shortest_lead,
                     longest_lead);
  round_ = 0;

  // The sort gave every path the room of the first group.
  for (const Group& group : grid_->groups().subspan(1)) {
    executor.for_each_piece(group.rows.size(), [&](Range piece) {
      const std::span paths(&paths_[group.rows.begin + piece.begin], piece.size());
      for (Path& path : paths) path.room = Reaches::room_in(group);
    });
  }
}

void Rounds::foresee_first(Share& share, const Strip& strip) {
  const std::uint32_t first = strip.rows.begin;
  share.foreseen.clear();
  share.doubts.clear();
  for (std::uint32_t row = first; row < strip.rows.end; row += 2)
    __builtin_prefetch(&paths_[row], 0, 2);
  foresee_pairs(share, strip.pairs, false);
  for_rows_as_askers(reaches(), strip.rows,
                     [&](const Askers& some) { foresee_barriers(share, some, true); });
}

/// Moves the hits that have won out of those foreseen. Asks for all that taking them will touch.
void Rounds::pick_winners(Share& share) const {
  share.won.resize(share.foreseen.size());
  share.at_walls.clear();
  Hit* won = share.won.data();
  share.foreseen.keep_if([&, round = round_, horizon = horizon_](const Hit& hit) {
    if (hit.time > horizon) return true;
    for (const std::uint32_t row : {hit.rows.a, hit.rows.b}) {
      __builtin_prefetch(&paths_[row]);
      last_hits_.prefetch(row);
      reaches_.prefetch(row);
    }
    const bool has_won = claims_.has_won(hit, round);
    if (hit.rows.a == hit.rows.b) [[unlikely]] {
      at_obstacles_.prefetch(hit.rows.a);
      if (has_won) share.at_walls.push_back(hit);
    } else {
      *won = hit;
      won += static_cast<std::size_t>(has_won);
    }
    return !has_won;
  });
  share.won.resize(static_cast<std::size_t>(won - share.won.data()));
}

void Rounds::take_hits(Share& share) {
  pick_winners(share);
  share.spread_hits = 0;
  before_strikes(share);
  share.virial = kernel_->strike(part_, disks_, share.won.data(), share.won.size(), paths_.data());
  take_barriers(share);

  share.struck.resize(2 * share.won.size() + share.at_walls.size());
  std::uint32_t* struck = share.struck.data();
  for (const Hit& hit : share.won) {
    struck[share.won.size()] = hit.rows.b;
    *struck++ = hit.rows.a;
    last_hits_.record(hit, round_);
    share.spread_hits += hit.time > 0 ? 1 : 0;
  }
  struck += share.won.size();
  for (const Hit& hit : share.at_walls) {
    const std::uint32_t row = hit.rows.a;
    *struck++ = row;
    last_hits_.record({paths_[row].since, {row, row}, 0}, round_);
  }
  stop_removed(share);
  find_reaches(share);
  renew_reaches(share);
}

void Rounds::find_reaches(Share& share) const {
  CircleColumns& reaches = share.struck_reaches;
  reaches.resize(share.struck.size());
  kernel_->reach_of_paths(part_, paths_.data(), share.struck.data(),
                          static_cast<std::uint32_t>(share.struck.size()),
                          {reaches.x.data(), reaches.y.data(), reaches.radius.data()});
}

void Rounds::renew_reaches(Share& share) {
  const CircleColumns& reaches = share.struck_reaches;
  share.new_strays.clear();
  share.struck_a_stray =
      reaches_.renew(share.struck, reaches.view(), paths_.data(), share.new_strays);
  share.outran_period =
      part_.physics.period() != Vec2{} && std::find(reaches.radius.begin(), reaches.radius.end(),
                                                    part_.largest_reach) != reaches.radius.end();
}

void Rounds::count_round(Statistics& statistics) {
  for (const std::uint32_t number : busy_) {
    const Share& share = shares_[number];
    statistics.collisions += share.won.size();
    statistics.wall_collisions += share.at_walls.size();
    spread_hits_ += share.spread_hits;
    statistics.virial += share.virial;
  }
  ++statistics.rounds;
}

std::uint64_t Rounds::gather_strays(const Executor& executor) {
  bool struck_a_stray = false;
  for (const std::uint32_t number : busy_) {
    const Share& share = shares_[number];
    reaches_.add_strays(share.new_strays);
    struck_a_stray |= share.struck_a_stray;
    outran_period_ |= share.outran_period;
  }
  if (!struck_a_stray) return 0;
  reaches_.sort_strays(executor, paths_.data());
  return reaches_.stray_count() / strays_per_work;
}

/// For one of the busy shares: drops the hits of struck disks, and foresees new ones.
void Rounds::foresee_again(std::size_t turn, bool uncommon_ask, Buffer<Pair>& pairs,
                           PairBudget& budget) {
  Share& share = shares_[busy_[turn]];
  last_hits_.drop_outdated(share.foreseen, round_);

  const auto hits = static_cast<std::uint32_t>(share.won.size());
  const Askers struck{share.struck_reaches.view(), share.struck.data(),
                      static_cast<std::uint32_t>(share.struck.size())};
  const std::uint32_t paired = 2 * hits;
  pairs.clear();
  if (uncommon_ask) {
    meet_uncommon_in_reverse(turn, struck, pairs, budget);
  } else {
    reaches_.look_among_uncommon(struck, budget, pairs);
  }
  reaches_.look_among_common({struck.circles, struck.ids, hits, hits}, budget, pairs);
  reaches_.look_among_common(
      {struck.circles.from(paired), struck.ids + paired, struck.count - paired}, budget, pairs);
  last_hits_.keep_new(pairs, round_);
  step_->layering->sift(pairs, [&](std::uint32_t row) { return disks_.tag[row]; });
  for (const Pair pair : pairs) {
    __builtin_prefetch(&paths_[pair.a]);
    __builtin_prefetch(&paths_[pair.b]);
  }

  const std::size_t known = share.foreseen.size();
  foresee_pairs(share, pairs, true);
  give_up_lasting(share, known);
  foresee_barriers(share, struck, false);
}

/// A struck disk must look among the uncommon disks too, and seldom finds one. While those are the
/// fewer, it is cheaper for each of them to look for the common disks that were struck. Over all
/// turns, that gives the same pairs.
void Rounds::meet_uncommon_in_reverse(std::size_t turn, const Askers& struck, Buffer<Pair>& pairs,
                                      PairBudget& budget) const {
  reaches_.for_uncommon(turn, busy_.size(), [&](const Askers& uncommon) {
    reaches_.look_among_common(uncommon, budget, pairs);
  });
  last_hits_.turn_to_struck(pairs, round_);

  for (std::uint32_t at = 0; at < struck.count; ++at) {
    if (reaches_.is_uncommon(struck.ids[at])) {
      reaches_.look_among_uncommon({struck.circles.from(at), struck.ids + at, 1}, budget, pairs);
    }
  }
}

void Rounds::foresee_pairs(Share& share, const Buffer<Pair>& pairs, bool are_struck) const {
  // A stretch at a time, so that the room follows the hits, and not the pairs.
  constexpr std::size_t stretch = 1024;
  Buffer<Hit>& hits = share.foreseen;
  const std::size_t known = hits.size();
  for (std::size_t done = 0; done < pairs.size(); done += stretch) {
    const std::size_t count = std::min(stretch, pairs.size() - done);
    hits.reserve(hits.size() + count);
    hits.resize(hits.size() + kernel_->foresee(part_, paths_.data(), &pairs[done], count,
                                               are_struck, hits.end()));
  }
  if (step_->kinds->has_removed_on_hit()) foresee_point_blank(share, pairs, known);
}

void Rounds::claim(Share& share, bool shared) {
  const std::uint32_t round = round_ + 1;
  const float lead = lead_;
  float horizon = part_.duration;
  for (const Hit& hit : share.foreseen) {
    claims_.claim(hit, round, shared);
    horizon = std::min(horizon, hit.time + lead * hit.crossing);
  }
  share.horizon = horizon;
}

void Rounds::Share::reserve(std::size_t rows) {
  foreseen.reserve(rows);
  won.reserve(rows);
  struck.reserve(rows);
  struck_reaches.resize(rows);
  at_walls.reserve(rows);
  near_walls.reserve(rows);
  new_strays.reserve(rows);
}

}  // namespace carom::detail
