// A round over the whole of a large world would read it all from memory, a dozen times a part. So
// each territory first runs rounds of its own, while it is in the cache, on the hits that concern
// no other. Disks that may concern another are *frozen*: they take no hit until the rounds go on
// for the whole world.

#include <algorithm>
#include <cmath>
#include <limits>

#include "dynamics/rounds/rounds.hpp"
#include "platform/cache.hpp"

namespace carom::detail {
namespace {

/// In a gas, these leave a few hits in ten thousand.
constexpr std::uint32_t local_rounds = 8;
/// The even territories go first, and then the odd ones, each with their own numbers of rounds.
constexpr std::uint32_t waves = 2;

/// Each uncommon disk freezes about ten around it.
constexpr std::size_t rows_per_uncommon = 32;

/// A territory that needs more is left to the whole world's rounds, and their bound.
constexpr std::uint64_t most_work_per_row = 8;

}  // namespace

std::uint64_t Rounds::run_locally(const Strips& strips, Statistics& statistics) {
  cut_territories(*grid_, strips, territories_);
  if (territories_.empty() || reaches_.uncommon_count() * rows_per_uncommon > grid_->size() ||
      members_->rows().size() * 2 > grid_->size())
    return 0;

  const std::uint32_t first_round = round_ + 1;
  round_ += waves * local_rounds;
  round_before_ += waves * local_rounds;
  freeze_borders(strips);

  std::uint32_t most_rows = 0;
  for (const Territory& one : territories_) most_rows = std::max(most_rows, one.rows.size());
  spare_shares_.provide(executor(), [&](Share& share) { share.reserve(most_rows); });
  tallies_.assign(territories_.size(), {});
  // The brute-force oracle reads every row, so no two territories can run at once.
  const bool reads_all = step_->search.broadphase == Broadphase::brute;
  const Executor workers = reads_all ? executor().sized_for(0) : executor();
  for (std::uint32_t wave = 0; wave < waves; ++wave) {
    workers.for_each(territories_.size() / waves, [&](std::size_t at) {
      const std::size_t number = at * waves + wave;
      const auto share = spare_shares_.borrow();
      move_in(territories_[number], *share);
      tallies_[number] = run_in(territories_[number], first_round + wave * local_rounds, *share);
      move_out(*share, strips.tile_rows());
    });
  }

  Tally total;
  for (const Tally& tally : tallies_) total += tally;
  count(total, statistics);
  return total.work + catch_up(first_round);
}

/// Freezes the disks of each hit that is not within one territory, and those near uncommon disks.
void Rounds::freeze_borders(const Strips& strips) {
  executor().for_each(strips.size(), [&](std::size_t number) {
    const Territory* const own = std::ranges::find_if(
        territories_, [&](const Territory& one) { return number < one.strips.end; });
    const Territory territory = own == territories_.end() ? Territory{} : *own;
    Share& share = shares_[number];
    freeze_unless_within(territory, share.foreseen);
    share.horizon = horizon_of(share.foreseen);
    share.struck.clear();

    PairBudget unlimited(std::numeric_limits<std::uint64_t>::max(), 0);
    reaches_.for_uncommon(number, strips.size(), [&](const Askers& uncommon) {
      for (std::uint32_t at = 0; at < uncommon.count; ++at)
        claims_.freeze(uncommon.ids[at], round_);
      share.pairs.clear();
      reaches_.look_around(uncommon, unlimited, share.pairs);
      for (const Pair pair : share.pairs) claims_.freeze(pair.b, round_);
    });
  });
  horizon_ = common_horizon();
}

void Rounds::freeze_unless_within(const Territory& territory, std::span<const Hit> hits) {
  for (const Hit& hit : hits) {
    if (territory.has(hit.rows)) continue;
    claims_.freeze(hit.rows.a, round_);
    claims_.freeze(hit.rows.b, round_);
  }
}

/// Takes the hits that lie within the territory from the shares of its strips.
void Rounds::move_in(const Territory& territory, Share& local) {
  local.is_local = true;
  local.foreseen.clear();
  local.recruits.clear();
  local.doubts.clear();
  local.deferred.clear();
  for (std::uint32_t number = territory.strips.begin; number < territory.strips.end; ++number) {
    Buffer<Hit>& hits = shares_[number].foreseen;
    local.foreseen.reserve(local.foreseen.size() + hits.size());
    Hit* next = local.foreseen.end();
    hits.keep_if([&](const Hit& hit) {
      if (!territory.has(hit.rows)) return true;
      *next++ = hit;
      return false;
    });
    local.foreseen.resize(static_cast<std::size_t>(next - local.foreseen.data()));
  }
}

Tally Rounds::run_in(const Territory& territory, std::uint32_t first_round, Share& local) {
  const Range rows = territory.rows;
  warm_all(&paths_[rows.begin], rows.size());
  claims_.warm(rows);
  last_hits_.warm(rows);
  reaches_.warm(rows);
  Tally total;
  for (std::uint32_t round = first_round; round < first_round + local_rounds; ++round) {
    total.work += local.foreseen.size();
    claim(local, round, false);
    take_hits(local, round, std::min(horizon_, local.horizon * Claims::time_rounding));
    if (local.struck.empty()) break;
    total += local.tally;
    total.rounds = round - first_round + 1;

    last_hits_.drop_outdated(local.foreseen, round);
    foresee_barriers(local, local.askers(), false);
    defer_far_lookups(local);
    const std::size_t known = local.foreseen.size();
    PairBudget budget = new_budget();
    local.pairs.clear();
    meet_common(local, round, budget);
    freeze_unless_within(territory, std::span(local.foreseen).subspan(known));
    total.work += budget.spent();
    if (total.work > most_work_per_row * territory.rows.size()) break;
  }
  return total;
}

/// A stray, or a disk at a periodic edge, would look into other territories. It is frozen, and its
/// reach is hidden from this round's lookups.
void Rounds::defer_far_lookups(Share& local) {
  const auto defer = [&](std::uint32_t at) {
    claims_.freeze(local.struck[at], round_);
    local.deferred.push_back(local.struck[at]);
    local.struck_reaches.set(at, {nowhere, nowhere, 0});
  };
  for (const std::uint32_t at : local.new_strays) defer(at);
  if (part_.physics.period() == Vec2{}) return;
  for (std::uint32_t at = 0; at < local.struck.size(); ++at) {
    if (reaches_.has_images(local.struck_reaches.view().at(at))) defer(at);
  }
}

/// Gives all that is left back to the shares of the territory's strips.
void Rounds::move_out(const Share& local, std::uint32_t strip_rows) {
  const auto share_of = [&](std::uint32_t row) -> Share& { return shares_[row / strip_rows]; };
  for (const Hit& hit : local.foreseen) share_of(hit.rows.a).foreseen.push_back(hit);
  for (const Guard::Way& way : local.doubts) share_of(way.row).doubts.push_back(way);
  for (const std::uint32_t row : local.deferred) share_of(row).struck.push_back(row);
  for (const std::uint32_t row : local.recruits) share_of(row).recruits.push_back(row);
}

/// Makes the lookups that the territories left out, and returns the work done.
std::uint64_t Rounds::catch_up(std::uint32_t first_round) {
  PairBudget budget = new_budget();
  executor().for_each(busy_.size(), [&](std::size_t turn) {
    Share& share = shares_[busy_[turn]];
    share.pairs.clear();
    ask_from_uncommon(turn, first_round, budget, share.pairs);
    foresee_found(share);
  });

  // A round like any other, in which the disks with deferred lookups count as struck.
  ++round_;
  executor().for_each(busy_.size(), [&](std::size_t turn) {
    Share& share = shares_[busy_[turn]];
    share.won.clear();
    share.new_strays.clear();
    for (std::uint32_t at = 0; at < share.struck.size(); ++at) {
      const std::uint32_t row = share.struck[at];
      last_hits_.record_alone(row, paths_[row].since, round_);
      if (reaches_.is_uncommon(row)) share.new_strays.push_back(at);
    }
    share.struck_a_stray = !share.new_strays.empty();
    find_reaches(share);
    share.outran_period = outruns_period(share);
  });
  const std::uint64_t sorting = gather_strays();
  executor().for_each(busy_.size(), [&](std::size_t turn) { foresee_again(turn, false, budget); });
  return sorting + budget.spent();
}

}  // namespace carom::detail
