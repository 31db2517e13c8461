// A disk has one hit a round, and foresees all the rest anew after each. Under a volley of bullets
// that are removed on their hits, that would take as many rounds as there are bullets. So those
// that follow closely on a disk's first hit are taken in the same round.

#include <algorithm>
#include <tuple>

#include "dynamics/rounds/rounds.hpp"

namespace carom::detail {
namespace {

/// Up to here, the rounds take bullets one by one.
constexpr std::uint32_t first_round_of_volleys = 4;
constexpr std::ptrdiff_t fewest_in_volleys = 32;

/// A volley ends once it has moved its target by this many radii from the path that it was foreseen
/// on.
constexpr float most_drift = 0.02F;

}  // namespace

void Rounds::take_volleys(Statistics& statistics) {
  if (round_ - round_before_ < first_round_of_volleys || !step_->kinds->has_removed_on_hit())
    return;
  std::ptrdiff_t shots = 0;
  for (const std::uint32_t number : busy_) {
    shots += std::ranges::count_if(shares_[number].foreseen, [&](const Hit& hit) {
      return is_removed_on_hit(hit.rows.a) != is_removed_on_hit(hit.rows.b);
    });
  }
  if (shots < fewest_in_volleys) return;

  // Every hit of each disk that may be a target, with that disk first.
  volleys_.clear();
  for (const std::uint32_t number : busy_) {
    for (const Hit& hit : shares_[number].foreseen) {
      const auto [a, b] = hit.rows;
      if (!is_removed_on_hit(a)) volleys_.push_back(hit);
      if (!is_removed_on_hit(b) && a != b) volleys_.push_back({hit.time, {b, a}, hit.crossing});
    }
  }
  std::ranges::sort(volleys_, {},
                    [](const Hit& hit) { return std::tuple(hit.rows.a, hit.time, hit.rows.b); });
  for (const Hit* first = volleys_.begin(); first != volleys_.end();) {
    const Hit* const end = std::find_if(first, std::as_const(volleys_).end(), [&](const Hit& hit) {
      return hit.rows.a != first->rows.a;
    });
    take_volley({first, end}, statistics);
    first = end;
  }
}

/// Takes what follows the hit that has won the target, and leaves that one to the round.
void Rounds::take_volley(std::span<const Hit> hits, Statistics& statistics) {
  const auto is_shot = [&](const Hit& hit) { return is_removed_on_hit(hit.rows.b); };
  const auto first =
      std::ranges::find_if(hits, [&](const Hit& hit) { return claims_.has_won(hit, round_); });
  if (first == hits.end() || first->time > horizon_ || !is_shot(*first)) return;

  Path& target = paths_[first->rows.a];
  const Path before = target;
  const float first_speed = std::abs(paths_[first->rows.b].vx - target.vx) +
                            std::abs(paths_[first->rows.b].vy - target.vy);
  const float first_kick = 2 * first_speed / (1 + target.mass / paths_[first->rows.b].mass);
  Journal::Writer writer(*step_->journal);
  for (const Hit& hit : hits) {
    if (&hit == &*first) continue;
    const float kick =
        first_kick + std::abs(target.vx - before.vx) + std::abs(target.vy - before.vy);
    if (!is_shot(hit) || kick * (hit.time - first->time) > most_drift * target.radius) break;
    if (!claims_.is_earliest_of(hit.rows.b, hit, round_)) continue;
    report(hit, writer);
    const Path untouched = target;
    statistics.virial += kernel_->strike(part_, disks_, &hit, 1, paths_.data());
    ++statistics.collisions;
    last_hits_.record_alone(hit.rows.b, hit.time, round_);
    // As if it had come with the first, so that the target is where that one expects it.
    target.x = untouched.x - (target.vx - untouched.vx) * first->time;
    target.y = untouched.y - (target.vy - untouched.vy) * first->time;
    target.since = before.since;
  }
  writer.finish();
}

}  // namespace carom::detail
