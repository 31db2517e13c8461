#pragma once

#include <cstdint>

#include "grid/keys.hpp"
#include "platform/buffer.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// Called with sorted rows, and for each the row that it was before the sort. The caller moves its
/// own columns here, while these rows are hot, and already have their keys. Calls run in parallel,
/// and cover every row once.
using RowMover = FunctionRef<void(Range rows, const std::uint32_t* origins)>;

/// A stable, parallel counting sort of rows by key.
///
/// A histogram of all keys for each thread would be larger than the data. So rows are first dealt
/// into a few hundred buckets of consecutive keys, and each bucket is then sorted within the cache.
/// Rows seldom change bucket from one step to the next, so most are dealt a block at a time.
class CountingSort {
 public:
  /// Starts a sort of `count` rows with keys below `key_limit`.
  void begin(std::uint32_t count, std::uint32_t key_limit);

  /// The rows come in chunks, which different threads may key at the same time.
  [[nodiscard]] std::uint32_t chunks() const { return Range{0, count_}.pieces(chunk_rows_); }
  [[nodiscard]] Range chunk(std::size_t number) const {
    return Range{0, count_}.piece(number, chunk_rows_);
  }

  /// Write the keys of each block of `CircleBlock::capacity` rows here, then call `count_block`.
  [[nodiscard]] Key* unsorted_keys() { return unsorted_.data(); }
  /// Rows with `no_key` are left out, until `count_late` gives them one.
  void count_block(Range rows, KeySpan span);
  void count_late(std::uint32_t row, Key key);

  /// Sorts the rows, whose keys turned out to be below `key_count`.
  void finish(const Executor& executor, std::uint32_t key_count, RowMover move);

  /// Each sorted row's key, with `key_padding`.
  [[nodiscard]] const Key* keys() const { return sorted_.data(); }
  /// The first sorted row of each key, and the number of rows after the last.
  [[nodiscard]] const std::uint32_t* starts() const { return starts_.data(); }

 private:
  [[nodiscard]] std::uint32_t bucket_of(Key key) const {
    return static_cast<std::uint32_t>(key) >> bucket_shift_;
  }
  [[nodiscard]] std::uint32_t* tally_of(std::uint32_t row) {
    return &tallies_[std::size_t{row / chunk_rows_} * bucket_limit_];
  }
  [[nodiscard]] std::uint32_t* origins() {
    return reinterpret_cast<std::uint32_t*>(sorted_.data());
  }
  void place_buckets(std::uint32_t buckets);
  void deal(Range rows);
  void sort_bucket(Range keys, Range rows);
  void replace_origins_by_keys(Range rows, std::uint32_t* saved);

  std::uint32_t count_ = 0;
  std::uint32_t chunk_rows_ = 1;
  std::uint32_t bucket_shift_ = 0;
  std::uint32_t bucket_limit_ = 0;

  Buffer<Key> unsorted_;
  /// For each block, the bucket of all its rows, perhaps with `and_next`, or `mixed`.
  Buffer<std::uint32_t> block_buckets_;
  /// For each chunk and bucket: how many rows it has there, and then where its next one goes.
  Buffer<std::uint32_t> tallies_;
  Buffer<std::uint32_t> bucket_starts_;
  /// Unsorted row numbers, in order of bucket.
  Buffer<std::uint32_t> dealt_;
  /// Holds each sorted row's origin until it has been moved, and then its key.
  Buffer<Key> sorted_;
  Buffer<std::uint32_t> starts_;
};

}  // namespace carom::detail
