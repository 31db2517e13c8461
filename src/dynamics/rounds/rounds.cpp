#include "dynamics/rounds/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// A foreseen hit takes about as long in a phase as this many rows take to sort or search.
constexpr std::size_t rows_per_hit = 12;
constexpr std::size_t hits_per_task = 128;

constexpr std::uint32_t most_rounds = 1023;
/// Rounds are numbered on from part to part, which spares clearing the claims. From here they start
/// anew, with room for a part's most rounds and those of its territories.
constexpr std::uint32_t last_first_round = Claims::last_round - most_rounds - 32;

/// The bound on a part's work, in hits handled and pairs timed. A gas needs about 3 a disk. The
/// fixed share lets a few disks in a small world use all the rounds there are.
constexpr std::uint64_t most_work_per_disk = 32;
constexpr std::uint64_t most_work_per_pair = 4;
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
  paths_.resize(grid.size());
  if (grid.size() > claims_.size() || round_ > last_first_round) start_numbering(grid.size());
  reaches_.begin(step, part, grid, step.layering->is_plain() ? nullptr : disks_.tag);
  at_obstacles_.begin(step, part_, disks_, grid.size());
}

void Rounds::start_numbering(std::uint32_t rows) {
  const std::size_t room = rows + rows / 16;  // For a world that grows at every step.
  last_hits_.resize(room);
  claims_.resize(room);
  executor().for_each_piece(room, [&](Range piece) {
    claims_.clear(piece);
    last_hits_.clear(piece);
  });
  round_ = 0;
}

void Rounds::load(Range rows) {
  const std::uint32_t first = rows.begin;
  kernel_->reach_of_rows(part_, disks_.x + first, disks_.y + first, disks_.vx + first,
                         disks_.vy + first, disks_.radius + first, rows.size(),
                         reaches_.from_row(first));
  kernel_->begin_paths(disks_, rows, grid_->keys(), paths_.data());
  at_obstacles_.clear(rows);
}

void Rounds::store(Range rows) const { kernel_->end_paths(paths_.data(), rows, disks_); }

void Rounds::foresee(Strips& strips, Members& members) {
  members_ = &members;
  prepare(strips);
  executor().for_each(strips.size(), [&](std::size_t number) {
    Strip& strip = strips[number];
    if (!members.empty()) strip.pairs.keep_if([&](Pair pair) { return !members.has_both(pair); });
    foresee_first(shares_[number], strip);
    find_lasting(shares_[number]);
  });
  first_pairs_ = strips.pair_count();
  for (Share& share : std::span(shares_).first(strips.size())) {
    members.add(executor(), share.recruits);
    share.recruits.clear();
  }
}

void Rounds::run(const Strips& strips, Statistics& statistics) {
  const std::uint64_t most_work =
      most_work_per_disk * grid_->size() + most_work_anyway + most_work_per_pair * first_pairs_;
  std::uint64_t work = run_locally(strips, statistics);
  executor().for_each(busy_.size(), [&](std::size_t at) {
    claim(shares_[busy_[at]], round_ + 1, executor().threads() > 1);
  });
  while (true) {
    join_small_shares();
    if (busy_.empty()) return;
    effort_ = std::max(static_cast<double>(++round_ - round_before_) / most_rounds,
                       static_cast<double>(work) / static_cast<double>(most_work));
    if (effort_ >= 1) {
      statistics.limited_steps = 1;
      doubt_foreseen();
      return;
    }
    work += take_round(statistics);
  }
}

/// A round over the whole world, for hits that have been claimed. It claims those of the next.
std::uint64_t Rounds::take_round(Statistics& statistics) {
  std::size_t hits = 0;
  for (const std::uint32_t number : busy_) hits += shares_[number].foreseen.size();
  const Executor sized = executor().sized_for(hits * rows_per_hit);
  horizon_ = common_horizon();

  take_volleys(statistics);
  sized.for_each(busy_.size(),
                 [&](std::size_t at) { take_hits(shares_[busy_[at]], round_, horizon_); });
  Tally tally{.rounds = 1};
  for (const std::uint32_t number : busy_) tally += shares_[number].tally;
  count(tally, statistics);
  const std::uint64_t sorting = gather_strays();

  PairBudget budget = new_budget();
  const bool uncommon_ask = reaches_.uncommon_count() < hits;
  sized.for_each(busy_.size(), [&](std::size_t turn) {
    foresee_again(turn, uncommon_ask, budget);
    claim(shares_[busy_[turn]], round_ + 1, sized.threads() > 1);
  });
  return hits + sorting + budget.spent();
}

/// Leaves as busy the shares that have hits. A task has a cost of its own, so those with few hand
/// them to a neighbour.
void Rounds::join_small_shares() {
  Share* last = nullptr;
  busy_.keep_if([&](std::uint32_t number) {
    Share& share = shares_[number];
    if (share.foreseen.empty()) return false;
    if (last == nullptr || last->foreseen.size() + share.foreseen.size() > hits_per_task) {
      last = &share;
      return true;
    }
    for (const Hit& hit : share.foreseen) last->foreseen.push_back(hit);
    last->horizon = std::min(last->horizon, share.horizon);
    share.foreseen.clear();
    return false;
  });
}

void Rounds::prepare(const Strips& strips) {
  if (shares_.size() < strips.capacity()) {
    shares_.resize(strips.capacity());
    for (Share& share : shares_) share.reserve(strips.tile_rows());
  }
  busy_.reserve(strips.capacity());
  busy_.resize(strips.size());
  std::iota(busy_.begin(), busy_.end(), 0U);
  outran_period_ = false;
  effort_ = 0;
  spread_hits_ = 0;
  lead_ = std::clamp(static_cast<float>(strips.pair_count()) / pairs_per_lead, shortest_lead,
                     longest_lead);
  round_before_ = ++round_;  // A part that was given up may have left claims for that number.
}

void Rounds::foresee_first(Share& share, const Strip& strip) {
  const std::uint32_t first = strip.rows.begin;
  share.foreseen.clear();
  share.doubts.clear();
  warm_all(&paths_[first], strip.rows.size());
  foresee_pairs(share, strip.pairs, false);
  for_rows_as_askers(reaches(), strip.rows,
                     [&](const Askers& some) { foresee_barriers(share, some, true); });
}

/// Moves the hits that have won out of those foreseen.
void Rounds::pick_winners(Share& share, std::uint32_t round, float horizon) const {
  share.won.resize(share.foreseen.size());
  share.at_walls.clear();
  Hit* won = share.won.data();
  share.foreseen.keep_if([&](const Hit& hit) {
    if (hit.time > horizon) return true;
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
  if (share.is_local) return;
  for (const Hit& hit : share.won) {
    for (const std::uint32_t row : {hit.rows.a, hit.rows.b}) {
      warm(paths_[row]);
      last_hits_.warm(row);
      reaches_.warm(row);
    }
  }
}

void Rounds::take_hits(Share& share, std::uint32_t round, float horizon) {
  pick_winners(share, round, horizon);
  share.tally = {.collisions = share.won.size(), .wall_collisions = share.at_walls.size()};
  before_strikes(share);
  share.tally.virial =
      kernel_->strike(part_, disks_, share.won.data(), share.won.size(), paths_.data());
  take_barriers(share);

  share.struck.resize(2 * share.won.size() + share.at_walls.size());
  std::uint32_t* struck = share.struck.data();
  for (const Hit& hit : share.won) {
    struck[share.won.size()] = hit.rows.b;
    *struck++ = hit.rows.a;
    last_hits_.record(hit, round);
    share.tally.spread_hits += hit.time > 0 ? 1 : 0;
  }
  struck += share.won.size();
  for (const Hit& hit : share.at_walls) {
    const std::uint32_t row = hit.rows.a;
    *struck++ = row;
    last_hits_.record_alone(row, paths_[row].since, round);
  }
  stop_removed(share);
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
  share.struck_a_stray =
      reaches_.renew(share.struck, paths_.data(), share.struck_reaches, share.new_strays);
  share.outran_period = outruns_period(share);
}

bool Rounds::outruns_period(const Share& share) const {
  const Buffer<float>& radii = share.struck_reaches.radius;
  return part_.physics.period() != Vec2{} &&
         std::ranges::find(radii, part_.largest_reach) != radii.end();
}

void Rounds::count(const Tally& tally, Statistics& statistics) {
  statistics.collisions += tally.collisions;
  statistics.wall_collisions += tally.wall_collisions;
  statistics.virial += tally.virial;
  statistics.rounds += tally.rounds;
  spread_hits_ += tally.spread_hits;
}

std::uint64_t Rounds::gather_strays() {
  bool struck_a_stray = false;
  for (const std::uint32_t number : busy_) {
    const Share& share = shares_[number];
    for (const std::uint32_t at : share.new_strays) reaches_.add_stray(share.struck[at]);
    struck_a_stray |= share.struck_a_stray;
    outran_period_ |= share.outran_period;
  }
  if (!struck_a_stray) return 0;
  reaches_.sort_strays(executor(), paths_.data());
  return reaches_.stray_count() / strays_per_work;
}

/// For one of the busy shares: drops the hits of struck disks, and foresees new ones.
void Rounds::foresee_again(std::size_t turn, bool uncommon_ask, PairBudget& budget) {
  Share& share = shares_[busy_[turn]];
  last_hits_.drop_outdated(share.foreseen, round_);

  const Askers struck = share.askers();
  share.pairs.clear();
  if (uncommon_ask) {
    ask_from_uncommon(turn, round_, budget, share.pairs);
    for (std::uint32_t at = 0; at < struck.count; ++at) {
      if (!reaches_.is_uncommon(struck.ids[at])) continue;
      reaches_.look_among_uncommon({struck.circles.from(at), struck.ids + at, 1}, budget,
                                   share.pairs);
    }
  } else {
    reaches_.look_among_uncommon(struck, budget, share.pairs);
  }
  meet_common(share, round_, budget);
  foresee_barriers(share, struck, false);
}

/// A struck disk must look among the uncommon disks too, and seldom finds one. While those are the
/// fewer, it is cheaper for each of them to look for the common disks that were struck. Over all
/// turns, that gives the same pairs.
void Rounds::ask_from_uncommon(std::size_t turn, std::uint32_t since_round, PairBudget& budget,
                               Buffer<Pair>& pairs) const {
  reaches_.for_uncommon(turn, busy_.size(), [&](const Askers& uncommon) {
    reaches_.look_among_common(uncommon, budget, pairs);
  });
  last_hits_.turn_to_struck(pairs, since_round);
}

/// Adds to the share's pairs what its struck disks find among the common ones, and times them all.
void Rounds::meet_common(Share& share, std::uint32_t round, PairBudget& budget) const {
  const Askers struck = share.askers();
  const auto hits = static_cast<std::uint32_t>(share.won.size());
  const std::uint32_t paired = 2 * hits;
  reaches_.look_among_common({struck.circles, struck.ids, hits, hits, share.is_local}, budget,
                             share.pairs);
  reaches_.look_among_common(
      {struck.circles.from(paired), struck.ids + paired, struck.count - paired}, budget,
      share.pairs);
  last_hits_.keep_new(share.pairs, round);
  foresee_found(share);
}

/// Times the share's pairs, each of whose `a` has been struck.
void Rounds::foresee_found(Share& share) const {
  sift_by_layer(share.pairs);
  if (!share.is_local) {
    for (const Pair pair : share.pairs) warm(paths_[pair.b]);
  }
  const std::size_t known = share.foreseen.size();
  foresee_pairs(share, share.pairs, true);
  give_up_lasting(share, known);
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

void Rounds::claim(Share& share, std::uint32_t round, bool shared) {
  claims_.claim(share.foreseen, round, shared);
  share.horizon = horizon_of(share.foreseen);
}

float Rounds::horizon_of(std::span<const Hit> hits) const {
  float horizon = part_.duration;
  for (const Hit& hit : hits) {
    // Nearly all lie beyond it, and a branch keeps the loop from waiting for each minimum.
    if (const float own = hit.time + lead_ * hit.crossing; own < horizon) [[unlikely]] {
      horizon = own;
    }
  }
  return horizon;
}

/// The latest hit that all the busy shares let a round take.
float Rounds::common_horizon() const {
  float horizon = part_.duration;
  for (const std::uint32_t number : busy_)
    horizon = std::min(horizon, shares_[number].horizon * Claims::time_rounding);
  return horizon;
}

}  // namespace carom::detail
