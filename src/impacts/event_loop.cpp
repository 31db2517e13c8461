#include "impacts/event_loop.hpp"

#include <algorithm>

#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

/// A bucket that needs more batches has a long chain of hits, which is cheaper one at a time.
constexpr std::uint32_t most_batches = 16;

/// Tells whether both disks are still on the paths that a prediction was made for.
struct IsFresh {
  explicit IsFresh(const TileDisks& disks) : stamps(disks.stamps()), count(disks.size()) {}
  bool operator()(const Prediction& hit) const {
    return std::max(stamps[hit.row].batch, stamps[std::min(hit.other, count)].batch) <= hit.batch;
  }
  const TileDisks::Stamp* stamps;
  std::uint32_t count;
};

constexpr auto is_later = [](const auto& a, const auto& b) {
  return a.hit.time != b.hit.time ? a.hit.time > b.hit.time : a.indices > b.indices;
};

}  // namespace

void EventLoop::begin(const PartStart& start, TileDisks& disks, std::span<const Prediction> first,
                      std::uint32_t buckets) {
  start_ = &start;
  disks_ = &disks;
  claims_ = bucket_ = 0;
  takes_batches_ = buckets > 0;
  course_ = {};
  queue_.clear(std::max(buckets, 1U), start.part.duration);
  queue_.add(first);
  disks.set_buckets(queue_.buckets());
  crowded_ = 2 * (queue_.size() + disks.size());
}

void EventLoop::run_until(float time) {
  until_ = time;
  const std::uint32_t last = queue_.bucket_of({time, 0, 0, 0});
  take_bucket();
  while (bucket_ < last) {
    found_.clear();
    disks_->renew_bounds(++bucket_, found_);
    queue_.add(found_);
    take_bucket();
  }
}

void EventLoop::take_bucket() {
  queue_.take(bucket_, due_);
  drop_stale(due_);
  if (until_ < start_->part.duration) {
    due_.keep_if([&](const Prediction& hit) {
      if (hit.time > until_) queue_.add({&hit, 1});
      return hit.time <= until_;
    });
  }
  if (due_.empty()) return;
  ++course_.buckets;
  if (!takes_batches_ || !take_together()) {
    ++course_.undone;
    take_in_turn();
  }
  purge_queue();
}

/// The indices of the hit's disks, the lower first. They break ties.
std::uint64_t EventLoop::indices_of(const Prediction& hit) const {
  const auto index_of = [&](std::uint32_t row) {
    return start_->disks.index[disks_->row_in_world(row)];
  };
  const auto [low, high] =
      std::minmax({index_of(hit.row), hit.is_static() ? hit.other : index_of(hit.other)});
  return std::uint64_t{low} << 32U | high;
}

bool EventLoop::is_before(const Prediction& a, const Prediction& b) const {
  if (a.time != b.time) [[likely]]
    return a.time < b.time;
  return indices_of(a) < indices_of(b);
}

void EventLoop::drop_stale(Buffer<Prediction>& hits) const {
  // The stamps are far apart, and are all loaded before any store's address depends on one.
  const IsFresh is_fresh(*disks_);
  for (Prediction& hit : hits) hit.time = is_fresh(hit) ? hit.time : -1;
  hits.keep_if([](const Prediction& hit) { return !std::signbit(hit.time); });
}

/// Each hit on a disk that thousands are about to reach makes that many predictions stale.
void EventLoop::purge_queue() {
  if (queue_.size() < crowded_) return;
  for (std::uint32_t bucket = bucket_ + 1; bucket < queue_.buckets(); ++bucket) {
    queue_.take(bucket, waiting_);
    drop_stale(waiting_);
    queue_.add(waiting_);
  }
  crowded_ = 2 * (queue_.size() + disks_->size()) + queue_.buckets();
}

bool EventLoop::is_on_rods(const Prediction& hit) const {
  return ((disks_->traits(hit.row) | disks_->traits(hit.is_static() ? hit.row : hit.other)) &
          on_rods) != 0;
}

void EventLoop::take_in_turn() {
  const IsFresh is_fresh(*disks_);
  heap_.clear();
  for (const Prediction& hit : due_) heap_.push_back({hit, indices_of(hit)});
  std::size_t fresh = 0;
  while (!heap_.empty()) {
    if (heap_.size() > 2 * fresh) {
      heap_.keep_if([&](const Ranked& one) { return is_fresh(one.hit); });
      std::ranges::make_heap(heap_, is_later);
      fresh = heap_.size() + HitBatch::capacity;
    }
    pick_ties();
    if (batch_.empty()) continue;

    course_.hits += batch_.size();
    found_.clear();
    disks_->settle(batch_[0].time);
    disks_->take(batch_, found_);
    found_.keep_if([&](const Prediction& next) {
      if (!is_due(next)) return true;
      heap_.push_back({next, indices_of(next)});
      std::ranges::push_heap(heap_, is_later);
      return false;
    });
    queue_.add(found_);
    purge_queue();
  }
}

/// Moves the earliest hit into the batch, with those at the very same time: no hit can come between
/// them. Of two that share a disk, the first makes the second stale.
void EventLoop::pick_ties() {
  const IsFresh is_fresh(*disks_);
  TileDisks::Stamp* const stamps = disks_->stamps();
  const std::uint32_t claim = reserve_claims(1);
  const auto may_join = [&](const Prediction& hit) {
    return takes_batches_ && hit.time == batch_[0].time && batch_.size() < HitBatch::capacity &&
           !is_on_rods(hit) && !is_on_rods(batch_[0]);
  };
  batch_.clear();
  while (!heap_.empty() && (batch_.empty() || may_join(heap_[0].hit))) {
    const Prediction hit = heap_[0].hit;
    std::ranges::pop_heap(heap_, is_later);
    heap_.pop_back();
    const std::uint32_t other = hit.is_static() ? hit.row : hit.other;
    if (!is_fresh(hit) || stamps[hit.row].claim == claim || stamps[other].claim == claim) continue;
    stamps[hit.row].claim = stamps[other].claim = claim;
    batch_.push_back(hit);
  }
}

/// Returns the first of that many numbers, which are above the claims of all disks.
std::uint32_t EventLoop::reserve_claims(std::uint32_t count) {
  if (claims_ > ~0U - count) {
    for (std::uint32_t row = 0; row < disks_->size(); ++row) disks_->stamps()[row].claim = 0;
    claims_ = 0;
  }
  claims_ += count;
  return claims_ - count + 1;
}

/// Returns whether that gave the true order. If not, it has changed nothing.
bool EventLoop::take_together() {
  if (due_.size() > std::size_t{most_batches} * HitBatch::capacity) return false;
  disks_->settle(std::ranges::min(due_, {}, &Prediction::time).time);
  found_.clear();
  waiting_.resize(due_.size());
  std::ranges::copy(due_, waiting_.begin());

  std::uint64_t hits = 0;
  for (std::uint32_t batches = 0; batches < most_batches; ++batches) {
    pick_batch();
    if (start_->constraints != nullptr &&
        std::ranges::any_of(batch_, [&](const Prediction& hit) { return is_on_rods(hit); }))
      break;
    hits += batch_.size();
    const std::size_t known = found_.size();
    disks_->take(batch_, found_);
    if (disks_->has_missed_a_hit()) break;
    for (std::size_t at = found_.size(); at-- > known;) {
      if (!is_due(found_[at])) [[likely]]
        continue;
      waiting_.push_back(std::exchange(found_[at], found_.end()[-1]));
      found_.pop_back();
    }
    drop_stale(waiting_);
    if (!waiting_.empty()) continue;

    course_.hits += hits;
    queue_.add(found_);
    return true;
  }
  disks_->undo();
  return false;
}

/// Moves the waiting hits that are the earliest for both their disks into the batch.
void EventLoop::pick_batch() {
  TileDisks::Stamp* const stamps = disks_->stamps();
  const Prediction* const hits = waiting_.data();
  const auto count = static_cast<std::uint32_t>(waiting_.size());
  const std::uint32_t first = reserve_claims(count);
  has_lost_.assign(count, 0);
  for (std::uint32_t at = 0; at < count; ++at) {
    const auto claim = [&](std::uint32_t row) {
      disks_->prefetch_disk(row);
      std::uint32_t& holder = stamps[row].claim;
      if (holder >= first) [[unlikely]] {
        const bool wins = is_before(hits[at], hits[holder - first]);
        has_lost_[wins ? holder - first : at] = 1;
        if (!wins) return;
      }
      holder = first + at;
    };
    const Prediction hit = hits[at];
    claim(hit.row);
    if (!hit.is_static()) claim(hit.other);
  }

  batch_.resize(HitBatch::capacity);
  Prediction* const batch = batch_.data();
  std::uint32_t picked = 0;
  std::uint32_t left = 0;
  for (std::uint32_t at = 0; at < count; ++at) {
    if (has_lost_[at] == 0 && picked < HitBatch::capacity) [[likely]] {
      batch[picked++] = hits[at];
    } else {
      waiting_[left++] = hits[at];
    }
  }
  batch_.resize(picked);
  waiting_.resize(left);
}

}  // namespace carom::detail
