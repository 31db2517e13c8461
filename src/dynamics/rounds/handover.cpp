// Where the rounds meet lasting contacts: what they hand over, and what they take back.

#include <algorithm>
#include <cmath>

#include "dynamics/rounds/rounds.hpp"

namespace carom::detail {
namespace {

/// Hits with restitution below 1 may come ever faster, without end. A gas is done well before this
/// round.
constexpr std::uint32_t collapsing_round = 24;

/// A hit can wait for the next part's contacts if it would take this many times what is left of
/// this part to cross a disk.
constexpr float slow_crossing = 100;

/// A member whose path sticks out of its old reach by more than this many radii looks up what it
/// meets.
constexpr float reach_tolerance = 0.05F;

}  // namespace

void Rounds::find_lasting(Share& share) {
  share.recruits.clear();
  const auto is_lasting = [](const Hit& hit) { return hit.time == Hit::stuck; };
  if (std::none_of(share.foreseen.begin(), share.foreseen.end(), is_lasting)) return;
  share.foreseen.keep_if([&](const Hit& hit) {
    if (!is_lasting(hit)) return true;
    share.recruits.push_back(hit.rows.a);
    share.recruits.push_back(hit.rows.b);
    return false;
  });
}

/// This is a round like any other, in which every member is struck.
void Rounds::take_over(const Strips& strips, const float* since) {
  ++round_;
  executor().for_each(strips.size(), [&](std::size_t number) {
    take_over_rows(shares_[number], strips[number].rows, since);
  });
  gather_strays();

  PairBudget budget = new_budget();
  executor().for_each(strips.size(), [&](std::size_t number) {
    Share& share = shares_[number];
    share.foreseen.keep_if([&](const Hit& hit) { return !members_->has_either(hit.rows); });
    const Askers askers = share.askers();
    Buffer<Pair>& pairs = share.pairs;
    pairs.clear();
    reaches_.look_among_uncommon(askers, budget, pairs);
    reaches_.look_among_common(askers, budget, pairs);
    pairs.keep_if([&](Pair pair) { return !members_->has(pair.b); });
    sift_by_layer(pairs);
    foresee_pairs(share, pairs, true);
  });
}

/// Leaves as struck those of the members that may meet a disk which is none.
void Rounds::take_over_rows(Share& share, Range rows, const float* since) {
  const float duration = part_.duration;
  const auto lead_to = [&](const Axis& axis, float end, float speed, float& start,
                           float& velocity) {
    velocity = speed - axis.gravity * duration;
    start = end - (velocity + axis.gravity * duration / 2) * duration;
  };
  const std::span<const std::uint32_t> own = members_->rows_in(rows);
  for (const std::uint32_t row : own) {
    Path& path = paths_[row];
    lead_to(part_.physics.x, disks_.x[row], disks_.vx[row], path.x, path.vx);
    lead_to(part_.physics.y, disks_.y[row], disks_.vy[row], path.y, path.vy);
    path.since = std::min(since[row], duration);
    last_hits_.record_alone(row, path.since, round_);
  }

  share.struck.resize(members_->rows().size() == grid_->size() ? 0 : own.size());
  std::copy_n(own.begin(), share.struck.size(), share.struck.begin());
  find_reaches(share);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < share.struck.size(); ++at) {
    const std::uint32_t row = own[at];
    const Ball old = reaches().at(row);
    const Ball reach = share.struck_reaches.view().at(at);
    const float moved = std::abs(reach.x - old.x) + std::abs(reach.y - old.y);
    if (members_->is_at_edge(row) ||
        moved + reach.radius > old.radius + reach_tolerance * paths_[row].radius) {
      share.struck[kept++] = row;
    }
  }
  share.struck.resize(kept);
  renew_reaches(share);
}

/// Of the hits from `first` on, leaves to the next part those that are slow, and would not end:
/// those within a pile, and those of a clump that is collapsing.
void Rounds::give_up_lasting(Share& share, std::size_t first) const {
  const bool may_collapse =
      round_ - round_before_ >= collapsing_round && part_.physics.surfaces.has_loss;
  if (members_->empty() && !may_collapse) return;
  const auto is_given_up = [&](const Hit& hit) {
    if (hit.crossing < slow_crossing * (part_.duration - hit.time)) return false;
    const auto [a, b] = hit.rows;
    if (is_removed_on_hit(a) || is_removed_on_hit(b)) return false;
    const Surface surface =
        part_.physics.surfaces.between(disks_.material_of(a), disks_.material_of(b));
    if (!(may_collapse && surface.restitution < 1) &&
        (members_->empty() || !members_->has_both(hit.rows))) {
      return false;
    }
    share.recruits.push_back(a);
    share.recruits.push_back(b);
    return true;
  };
  share.drop_foreseen(first, is_given_up);
}

void Rounds::list_recruits(const Strips& strips, Buffer<std::uint32_t>& indices) const {
  for (const Share& share : std::span(shares_).first(strips.size())) {
    for (const std::uint32_t row : share.recruits) indices.push_back(disks_.index[row]);
    for (const Hit& left : share.foreseen) {
      indices.push_back(disks_.index[left.rows.a]);
      indices.push_back(disks_.index[left.rows.b]);
    }
  }
}

}  // namespace carom::detail
