#include "events/overlaps.hpp"

#include <algorithm>
#include <tuple>

#include "obstacles/obstacles.hpp"

namespace carom::detail {
namespace {

/// The end of a disk that outlasts the step.
constexpr float no_end = 2;

std::uint64_t pair_of(const Overlap& overlap) {
  return std::uint64_t{overlap.a.who.code} << 32U | overlap.b.who.code;
}

std::uint32_t code_of(const Party& party) {
  return party.is_particle() ? party.particle.index : party.obstacle.index | Who::obstacle;
}

void sort_by_pair(Buffer<Overlap>& overlaps) {
  std::ranges::sort(overlaps, {}, [](const Overlap& one) {
    return std::tuple(pair_of(one), one.from, one.to, one.first_point.x, one.first_point.y);
  });
}

/// Makes one of those that touch.
void join_up(Buffer<Overlap>& overlaps) {
  sort_by_pair(overlaps);
  std::size_t count = 0;
  for (const Overlap& next : overlaps) {
    Overlap& last = overlaps[count > 0 ? count - 1 : 0];
    if (count > 0 && pair_of(last) == pair_of(next) && next.from <= last.to) {
      if (next.to > last.to)
        std::tie(last.to, last.last_point) = std::pair(next.to, next.last_point);
    } else {
      overlaps[count++] = next;
    }
  }
  overlaps.resize(count);
}

bool uses_up(const Overlap& overlap) { return overlap.a.is_used_up || overlap.b.is_used_up; }

bool is_alike(const Party& a, const Party& b) {
  return a.particle == b.particle && a.obstacle == b.obstacle;
}

}  // namespace

std::uint64_t OpenOverlap::pair() const { return std::uint64_t{code_of(a)} << 32U | code_of(b); }

float OverlapTracker::end_of(std::uint32_t code) const {
  return code < ends_.size() ? ends_[code] : no_end;
}

void OverlapTracker::cut_off_removed(Buffer<Overlap>& overlaps, std::uint32_t index_limit,
                                     Journal& journal) {
  Buffer<Journal::Removal>& removals = journal.removals.entries;
  const bool has_used_up = std::ranges::any_of(overlaps, uses_up);
  ends_.clear();
  if (!has_used_up && (removals.empty() || (overlaps.empty() && open_.empty()))) return;
  ends_.assign(index_limit, no_end);
  for (const auto [index, share] : removals) ends_[index] = share;

  if (has_used_up) {
    std::ranges::sort(overlaps, {},
                      [](const Overlap& one) { return std::pair(one.from, pair_of(one)); });
  }
  overlaps.keep_if([&](const Overlap& overlap) {
    const auto is_there = [&](const Overlap::Side& side) {
      return side.is_used_up ? overlap.from < end_of(side.who.code)
                             : overlap.from <= end_of(side.who.code);
    };
    if (!is_there(overlap.a) || !is_there(overlap.b)) return false;
    for (const Overlap::Side& side : {overlap.a, overlap.b}) {
      if (!side.is_used_up) continue;
      if (end_of(side.who.code) == no_end) removals.push_back({side.who.code, overlap.from});
      ends_[side.who.code] = overlap.from;
    }
    return true;
  });
  if (!has_used_up) return;
  sort_by_pair(overlaps);
  journal.hits.entries.keep_if([&](const Journal::Hit& hit) {
    return hit.second.code != Who::wall || hit.share <= ends_[hit.first.code];
  });
}

void OverlapTracker::report(const OpenOverlap& open, bool entered, double time, Vec2 point) {
  if (open.a_is_sensor) drafts_.push_back({{time, open.a, open.b, entered, point}, drafts_.size()});
  if (open.b_is_sensor) drafts_.push_back({{time, open.b, open.a, entered, point}, drafts_.size()});
}

/// For one from the last step that does not go on. It ended between the steps, unless it is only
/// tested at a step's end.
void OverlapTracker::close(const OpenOverlap& open, const Calendar& calendar) {
  const bool lasted = open.is_at_end && calendar.exists(open.a) && calendar.exists(open.b);
  report(open, false,
         calendar.time(lasted ? std::min({1.0F, end_of(code_of(open.a)), end_of(code_of(open.b))})
                              : 0),
         open.last_point);
}

void OverlapTracker::conclude(Buffer<Overlap>& overlaps, Layers reported, const Calendar& calendar,
                              Journal& journal) {
  join_up(overlaps);
  cut_off_removed(overlaps, calendar.ids.index_limit(), journal);
  drafts_.clear();
  next_open_.clear();

  const OpenOverlap* old = open_.begin();
  for (const Overlap& overlap : overlaps) {
    if (((overlap.a.who.layer | overlap.b.who.layer) & reported) == 0) continue;
    const OpenOverlap now{calendar.party(overlap.a.who),
                          calendar.party(overlap.b.who),
                          overlap.a.is_sensor,
                          overlap.b.is_sensor,
                          overlap.is_at_end,
                          overlap.last_point};
    bool goes_on = false;
    for (; old != open_.end() && old->pair() <= pair_of(overlap); ++old) {
      goes_on = is_alike(old->a, now.a) && is_alike(old->b, now.b) &&
                old->a_is_sensor == overlap.a.is_sensor &&
                old->b_is_sensor == overlap.b.is_sensor && (overlap.from == 0 || overlap.is_at_end);
      if (!goes_on) close(*old, calendar);
    }
    if (!goes_on) report(now, true, calendar.time(overlap.from), overlap.first_point);
    const float end = std::min({overlap.to < 1 ? overlap.to : no_end, end_of(overlap.a.who.code),
                                end_of(overlap.b.who.code)});
    if (end == no_end) {
      next_open_.push_back(now);
    } else {
      const float share = end < overlap.to ? (end - overlap.from) / (overlap.to - overlap.from) : 1;
      report(now, false, calendar.time(end),
             overlap.first_point * (1 - share) + overlap.last_point * share);
    }
  }
  for (; old != open_.end(); ++old) close(*old, calendar);

  std::ranges::sort(drafts_, {},
                    [](const Draft& draft) { return std::pair(draft.event.time, draft.number); });
  next_events_.resize(drafts_.size());
  std::ranges::transform(drafts_, next_events_.begin(), &Draft::event);
}

void OverlapTracker::commit() noexcept {
  std::swap(open_, next_open_);
  std::swap(events_, next_events_);
}

}  // namespace carom::detail
