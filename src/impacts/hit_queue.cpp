#include "impacts/hit_queue.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "platform/compiler.hpp"

namespace carom::detail {

void HitQueue::clear(std::uint32_t buckets, float duration) {
  duration_ = duration;
  // Just under their number, so that the part's very end has one too.
  last_bucket_ = static_cast<float>(buckets) * (1 - 0x1p-20F);
  ends_.assign(buckets, 0);
  earlier_.clear();
  free_.clear();
  places_.clear();
}

CAROM_NOINLINE std::uint32_t HitQueue::add_chunk(std::uint32_t end_of_last) {
  if (free_.empty()) {
    free_.push_back(static_cast<std::uint32_t>(earlier_.size()));
    earlier_.resize(earlier_.size() + 1);
    places_.resize(earlier_.size() * chunk_size);
  }
  const std::uint32_t chunk = free_.end()[-1];
  free_.pop_back();
  earlier_[chunk] = end_of_last;
  return chunk * chunk_size;
}

void HitQueue::add(std::span<const Prediction> hits) {
  // A load may have to wait until the addresses of all earlier stores are known. So the slow part
  // of those comes first, in a loop of its own.
  std::array<std::uint32_t, 128> buckets;
  std::uint32_t* const ends = ends_.data();
  for (std::size_t count = 0; !hits.empty(); hits = hits.subspan(count)) {
    count = std::min(hits.size(), buckets.size());
    for (std::size_t at = 0; at < count; ++at) buckets[at] = bucket_of(hits[at]);
    for (std::size_t at = 0; at < count; ++at) {
      std::uint32_t& end = ends[buckets[at]];
      const std::uint32_t place = end % chunk_size == 0 ? add_chunk(end) : end;
      end = place + 1;
      places_[place] = hits[at];
    }
  }
}

void HitQueue::take(std::uint32_t bucket, Buffer<Prediction>& hits) {
  hits.clear();
  for (std::uint32_t end = std::exchange(ends_[bucket], 0); end != 0;) {
    const std::uint32_t chunk = (end - 1) / chunk_size;
    hits.reserve(hits.size() + chunk_size);
    std::memcpy(hits.end(), &places_[std::size_t{chunk} * chunk_size],
                chunk_size * sizeof(Prediction));
    hits.resize(hits.size() + (end - chunk * chunk_size));
    free_.push_back(chunk);
    end = earlier_[chunk];
  }
}

}  // namespace carom::detail
