#pragma once

#include <cstdint>
#include <span>

#include "impacts/path.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// A calendar queue (Brown, 1988): predictions wait in buckets of equal length in time, in no order
/// within one.
class HitQueue {
 public:
  void clear(std::uint32_t buckets, float duration);

  [[nodiscard]] std::uint32_t buckets() const { return static_cast<std::uint32_t>(ends_.size()); }
  [[nodiscard]] std::uint32_t bucket_of(const Prediction& hit) const {
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(hit.time / duration_ * last_bucket_));
  }
  [[nodiscard]] float bucket_length() const { return duration_ / last_bucket_; }
  /// About how many it holds.
  [[nodiscard]] std::size_t size() const { return (earlier_.size() - free_.size()) * chunk_size; }

  void add(std::span<const Prediction> hits);
  /// Empties a bucket into `hits`.
  void take(std::uint32_t bucket, Buffer<Prediction>& hits);

 private:
  /// A bucket is a list of chunks, of which the last may have room.
  static constexpr std::uint32_t chunk_size = 16;

  /// Returns its first place.
  std::uint32_t add_chunk(std::uint32_t end_of_last);

  float duration_ = 1;
  float last_bucket_ = 0;
  /// By bucket, the place after its last prediction; by chunk, that of the chunk before. 0 for
  /// none.
  Buffer<std::uint32_t> ends_;
  Buffer<std::uint32_t> earlier_;
  Buffer<std::uint32_t> free_;
  Buffer<Prediction> places_;
};

}  // namespace carom::detail
