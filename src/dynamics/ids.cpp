#include "dynamics/ids.hpp"

#include "platform/fail.hpp"

namespace carom::detail {

void Ids::reserve(std::size_t more) {
  const std::size_t indices = generations_.size() + more;
  generations_.reserve(indices);
  rows_.reserve(indices);
  free_.reserve(indices);
}

ParticleId Ids::create(std::uint32_t row) {
  auto index = static_cast<std::uint32_t>(generations_.size());
  if (free_.empty()) {
    generations_.push_back(0);
    rows_.push_back(0);
  } else {
    index = free_[free_.size() - 1];
    free_.resize(free_.size() - 1);
  }
  rows_[index] = row;
  return {index, ++generations_[index]};
}

void Ids::destroy(ParticleId id) {
  // An index that has run through all its generations is retired, lest an old id come back.
  if (++generations_[id.index] != 0) free_.push_back(id.index);
}

ParticleId Ids::id(std::uint32_t index) const {
  if (index >= generations_.size() || !is_alive(generations_[index])) {
    fail("no disk has the index ", index);
  }
  return {index, generations_[index]};
}

std::uint32_t Ids::row(ParticleId id, std::span<const std::uint32_t> index_of_row) const {
  if (!contains(id)) {
    fail("the id with index ", id.index, " and generation ", id.generation,
         " is stale: its disk was removed, or was never in this world");
  }
  if (!rows_are_known_.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(finding_rows_);
    if (!rows_are_known_.load(std::memory_order_relaxed)) {
      for (std::uint32_t row = 0; row < index_of_row.size(); ++row) rows_[index_of_row[row]] = row;
      rows_are_known_.store(true, std::memory_order_release);
    }
  }
  return rows_[id.index];
}

}  // namespace carom::detail
