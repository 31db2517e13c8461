#include "events/touches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "motion/walls.hpp"

namespace carom::detail {
namespace {

/// Takes two `Who::code`s.
std::uint64_t key_of(std::uint32_t first, std::uint32_t second, std::uint32_t side) {
  return std::uint64_t{std::min(first, second)} << 32U | (std::max(first, second) - side);
}

std::uint32_t side_of(const Journal::Hit& hit) {
  return hit.second.code == Who::wall ? side_of_wall({hit.normal_x, hit.normal_y}) : 0;
}

std::uint64_t key_of_hit(const Journal::Hit& hit) {
  return key_of(hit.first.code, hit.second.code, side_of(hit));
}

}  // namespace

std::uint64_t OpenTouch::key() const {
  const std::uint32_t of_static =
      second.is_wall() ? Who::wall : Who::obstacle + second.obstacle.index;
  return key_of(first.particle.index, second.is_particle() ? second.particle.index : of_static,
                side);
}

void TouchTracker::conclude(const Physics& physics, const Columns& disks, const Calendar& calendar,
                            Journal& journal) {
  next_open_.clear();
  next_events_.clear();
  close_removed(calendar);
  open_new(calendar, journal);
  close_parted(physics, disks, calendar);
}

void TouchTracker::close_removed(const Calendar& calendar) {
  for (const OpenTouch& touch : open_) {
    if (calendar.exists(touch.first) && calendar.exists(touch.second)) {
      next_open_.push_back(touch);
    } else {
      next_events_.push_back({calendar.time(0), touch.first, touch.second});
    }
  }
}

void TouchTracker::open_new(const Calendar& calendar, Journal& journal) {
  Buffer<Journal::Hit>& touches = journal.touches.entries;
  touches.keep_if([&](const Journal::Hit& touch) {
    return !std::ranges::binary_search(next_open_, key_of_hit(touch), {}, &OpenTouch::key);
  });
  if (touches.empty()) return;

  // The earliest of each pair. Tasks wrote them in any order.
  std::ranges::sort(touches, {}, [](const Journal::Hit& touch) {
    return std::tuple(key_of_hit(touch), touch.share,
                      std::bit_cast<std::array<std::uint32_t, 5>>(std::array{
                          touch.impulse, touch.x, touch.y, touch.normal_x, touch.normal_y}));
  });
  touches.resize(touches.size() - std::ranges::unique(touches, {}, key_of_hit).size());

  had_impact_.assign(touches.size(), 0);
  for (const Journal::Hit& hit : journal.hits.entries) {
    const Journal::Hit* const same =
        std::ranges::lower_bound(touches, key_of_hit(hit), {}, key_of_hit);
    if (same == touches.end() || key_of_hit(*same) != key_of_hit(hit)) continue;
    had_impact_[static_cast<std::size_t>(same - touches.begin())] = 1;
  }
  for (std::size_t at = 0; at < touches.size(); ++at) {
    const Journal::Hit& touch = touches[at];
    next_open_.push_back(
        {calendar.party(touch.first), calendar.party(touch.second), side_of(touch)});
    if (had_impact_[at] == 0) journal.hits.entries.push_back(touch);
  }
  std::ranges::sort(next_open_, {}, &OpenTouch::key);
}

void TouchTracker::close_parted(const Physics& physics, const Columns& disks,
                                const Calendar& calendar) {
  if (next_open_.empty()) return;
  rows_by_index_.resize(calendar.ids.index_limit());
  for (std::uint32_t row = 0; row < disks.size(); ++row) rows_by_index_[disks.index[row]] = row;
  const auto circle_of = [&](const Party& disk) {
    return disks.circle(rows_by_index_[disk.particle.index]);
  };
  const auto gap_of = [&](const OpenTouch& touch) {
    const Circle disk = circle_of(touch.first);
    if (touch.second.is_particle()) return gap_to_disk(physics, disk, circle_of(touch.second));
    if (touch.second.is_wall()) return gap_to_wall(physics, disk, touch.side);
    return gap_to_obstacle(physics, disk,
                           calendar.obstacles.shape_at_end(touch.second.obstacle.index));
  };
  next_open_.keep_if([&](const OpenTouch& touch) {
    if (!gap_of(touch).is_open()) return true;
    next_events_.push_back({calendar.time(1), touch.first, touch.second});
    return false;
  });
}

void TouchTracker::commit() noexcept {
  std::swap(open_, next_open_);
  std::swap(events_, next_events_);
}

}  // namespace carom::detail
