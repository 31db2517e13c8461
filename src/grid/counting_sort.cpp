#include "grid/counting_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "grid/circles.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t block_rows = CircleBlock::capacity;
constexpr std::uint32_t mixed = ~0U;
/// Beside a bucket: some of the block's rows are in the next one.
constexpr std::uint32_t and_next = 1U << 31U;

/// Chunks times buckets is work for one thread, so neither grows far beyond a hundred.
constexpr std::uint32_t pieces_wanted = 128;
constexpr std::uint32_t fewest_in_a_piece = 4096;

/// Rows that the caller moves at a time: all their columns fit the first-level cache.
constexpr std::uint32_t mover_rows = 512;

/// Room for this many lets a ring double, as a crowd spreads, without an allocation.
constexpr std::size_t usual_keys_per_row = 4;

static_assert(key_padding * sizeof(Key) <= buffer_padding);

/// A load may have to wait until the addresses of all earlier stores are known. So the hot loops
/// take a batch of rows through each stage at once.
template <class Visit>
void in_batches(std::span<const std::uint32_t> rows, const Visit& visit) {
  constexpr std::size_t size = 8;
  for (; rows.size() >= size; rows = rows.subspan(size)) visit(rows.first<size>());
  for (; !rows.empty(); rows = rows.subspan(1)) visit(rows.first<1>());
}

template <std::size_t size>
std::array<Key, size> keys_of(std::span<const std::uint32_t, size> rows, const Key* keys) {
  std::array<Key, size> own;
  for (std::size_t at = 0; at < size; ++at) own[at] = keys[rows[at]];
  return own;
}

}  // namespace

void CountingSort::begin(std::uint32_t count, std::uint32_t key_limit) {
  count_ = count;
  chunk_rows_ = std::bit_ceil(std::max(fewest_in_a_piece, count / pieces_wanted));
  bucket_shift_ = static_cast<std::uint32_t>(std::countr_zero(chunk_rows_));
  bucket_limit_ = (key_limit >> bucket_shift_) + 1;

  tallies_.assign(std::size_t{chunks()} * bucket_limit_, 0);
  block_buckets_.resize(count / block_rows + 1);
  bucket_starts_.resize(bucket_limit_ + 1);
  unsorted_.resize(count);
  dealt_.resize(count);
  sorted_.resize(count + 1);
}

void CountingSort::count_block(Range rows, KeySpan span) {
  std::uint32_t* const tally = tally_of(rows.begin);
  std::uint32_t& bucket = block_buckets_[rows.begin / block_rows];
  if (span.lowest != no_key && bucket_of(span.lowest) == bucket_of(span.highest)) {
    bucket = bucket_of(span.lowest);
    tally[bucket] += rows.size();
    return;
  }
  const std::span<const Key> keys(&unsorted_[rows.begin], rows.size());
  const std::uint32_t shift = bucket_shift_;
  if (span.lowest != no_key && bucket_of(span.lowest) + 1 == bucket_of(span.highest)) {
    const std::uint32_t low = bucket_of(span.lowest);
    std::uint32_t in_next = 0;
    for (const Key key : keys) in_next += (static_cast<std::uint32_t>(key) >> shift) - low;
    tally[low] += rows.size() - in_next;
    tally[low + 1] += in_next;
    bucket = low | and_next;
    return;
  }
  bucket = mixed;
  for (const Key key : keys) {
    if (key != no_key) ++tally[static_cast<std::uint32_t>(key) >> shift];
  }
}

void CountingSort::count_late(std::uint32_t row, Key key) {
  unsorted_[row] = key;
  ++tally_of(row)[bucket_of(key)];
}

void CountingSort::finish(const Executor& executor, std::uint32_t key_count, RowMover move) {
  starts_.clear();
  starts_.reserve(std::size_t{count_} * usual_keys_per_row);
  starts_.resize(key_count + 1);

  const Range all_keys{0, key_count};
  const std::uint32_t bucket_keys = 1U << bucket_shift_;
  place_buckets(all_keys.pieces(bucket_keys));
  executor.for_each(chunks(), [&](std::size_t number) { deal(chunk(number)); });

  executor.for_each(all_keys.pieces(bucket_keys), [&](std::size_t bucket) {
    const Range rows{bucket_starts_[bucket], bucket_starts_[bucket + 1]};
    sort_bucket(all_keys.piece(bucket, bucket_keys), rows);
    for (std::uint32_t number = 0; number < rows.pieces(mover_rows); ++number) {
      const Range piece = rows.piece(number, mover_rows);
      std::array<std::uint32_t, mover_rows> own;
      replace_origins_by_keys(piece, own.data());
      move(piece, own.data());
    }
  });

  starts_[0] = 0;
  std::fill_n(sorted_.data() - key_padding, key_padding, no_key);
  std::fill_n(sorted_.data() + count_, key_padding, static_cast<Key>(key_count));
}

void CountingSort::place_buckets(std::uint32_t buckets) {
  std::uint32_t next = 0;
  for (std::uint32_t bucket = 0; bucket < buckets; ++bucket) {
    bucket_starts_[bucket] = next;
    for (std::size_t at = bucket; at < tallies_.size(); at += bucket_limit_) {
      next += std::exchange(tallies_[at], next);
    }
  }
  bucket_starts_[buckets] = next;
}

void CountingSort::deal(Range rows) {
  std::uint32_t* const next = tally_of(rows.begin);
  std::uint32_t* const dealt = dealt_.data();
  const Key* const keys = unsorted_.data();
  const std::uint32_t shift = bucket_shift_;
  for (std::uint32_t number = 0; number < rows.pieces(block_rows); ++number) {
    const Range block = rows.piece(number, block_rows);
    const std::uint32_t bucket = block_buckets_[block.begin / block_rows];
    if (bucket < and_next) {
      std::iota(dealt + next[bucket], dealt + next[bucket] + block.size(), block.begin);
      next[bucket] += block.size();
    } else if (bucket != mixed) {
      // With both cursors in registers.
      const std::uint32_t low = bucket - and_next;
      std::uint32_t own = next[low];
      std::uint32_t beyond = next[low + 1];
      CAROM_UNROLL(4)
      for (std::uint32_t row = block.begin; row < block.end; ++row) {
        const std::uint32_t is_beyond = (static_cast<std::uint32_t>(keys[row]) >> shift) - low;
        dealt[own ^ ((own ^ beyond) & -is_beyond)] = row;
        beyond += is_beyond;
        own += 1 - is_beyond;
      }
      next[low] = own;
      next[low + 1] = beyond;
    } else {
      for (std::uint32_t row = block.begin; row < block.end; ++row) {
        dealt[next[static_cast<std::uint32_t>(keys[row]) >> shift]++] = row;
      }
    }
  }
}

void CountingSort::sort_bucket(Range keys, Range rows) {
  // Each key's cursor ends where the next key starts, so the cursors become the table of starts.
  std::uint32_t* const cursors = starts_.data() + 1;
  if (rows.empty()) {
    std::fill(cursors + keys.begin, cursors + keys.end, rows.begin);
    return;
  }
  const std::span<const std::uint32_t> bucket(&dealt_[rows.begin], rows.size());
  const Key* const unsorted = unsorted_.data();
  std::uint32_t* const origin_of = origins();

  std::fill(cursors + keys.begin, cursors + keys.end, 0);
  in_batches(bucket, [&]<std::size_t size>(std::span<const std::uint32_t, size> batch) {
    for (const Key key : keys_of(batch, unsorted)) ++cursors[key];
  });

  std::uint32_t next = rows.begin;
  CAROM_UNROLL(8)
  for (std::uint32_t& cursor : std::span(cursors + keys.begin, keys.size())) {
    next += std::exchange(cursor, next);
  }

  in_batches(bucket, [&]<std::size_t size>(std::span<const std::uint32_t, size> batch) {
    const std::array<Key, size> own = keys_of(batch, unsorted);
    std::array<std::uint32_t, size> places;
    for (std::size_t at = 0; at < size; ++at) places[at] = cursors[own[at]]++;
    for (std::size_t at = 0; at < size; ++at) origin_of[places[at]] = batch[at];
  });
}

void CountingSort::replace_origins_by_keys(Range rows, std::uint32_t* saved) {
  const Key* const unsorted = unsorted_.data();
  std::copy_n(origins() + rows.begin, rows.size(), saved);
  CAROM_UNROLL(8)
  for (Key& entry : std::span(&sorted_[rows.begin], rows.size())) entry = unsorted[entry];
}

}  // namespace carom::detail
