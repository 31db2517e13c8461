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
    take_singly();
  }
  purge_queue();
}

/// Those of its disks, the lower first. They break ties.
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

void EventLoop::take_singly() {
  const IsFresh is_fresh(*disks_);
  const auto is_later = [](const Ranked& a, const Ranked& b) {
    return a.hit.time != b.hit.time ? a.hit.time > b.hit.time : a.indices > b.indices;
  };
  heap_.clear();
  for (const Prediction& hit : due_) heap_.push_back({hit, indices_of(hit)});
  std::size_t fresh = 0;
  while (!heap_.empty()) {
    if (heap_.size() > 2 * fresh) {
      heap_.keep_if([&](const Ranked& one) { return is_fresh(one.hit); });
      std::ranges::make_heap(heap_, is_later);
      fresh = heap_.size() + HitBatch::capacity;
      if (heap_.empty()) return;
    }
    std::ranges::pop_heap(heap_, is_later);
    const Prediction hit = heap_.end()[-1].hit;
    heap_.pop_back();
    if (!is_fresh(hit)) continue;

    ++course_.hits;
    found_.clear();
    disks_->settle(hit.time);
    disks_->take({&hit, 1}, found_);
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

/// Returns whether that gave the true order. If not, it has changed nothing.
bool EventLoop::take_together() {
  if (due_.size() > std::size_t{most_batches} * HitBatch::capacity) return false;
  disks_->settle(std::ranges::min(due_, {}, &Prediction::time).time);
  found_.clear();
  waiting_.resize(due_.size());
  std::ranges::copy(due_, waiting_.begin());

  const auto is_on_rods = [&](const Prediction& hit) {
    return ((disks_->traits(hit.row) | disks_->traits(hit.is_static() ? hit.row : hit.other)) &
            on_rods) != 0;
  };
  std::uint64_t hits = 0;
  for (std::uint32_t batches = 0; batches < most_batches; ++batches) {
    pick_batch();
    if (start_->constraints != nullptr && std::ranges::any_of(batch_, is_on_rods)) break;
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
  if (claims_ > ~0U - count) {
    for (std::uint32_t row = 0; row < disks_->size(); ++row) stamps[row].claim = 0;
    claims_ = 0;
  }
  const std::uint32_t first = claims_ + 1;
  claims_ += count;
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
