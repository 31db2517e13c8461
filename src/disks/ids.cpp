#include "disks/ids.hpp"

#include "platform/fail.hpp"

namespace carom::detail {

void Ids::reserve(std::size_t more) {
  pool_.reserve(more);
  rows_.reserve(index_limit() + more);
}

ParticleId Ids::create(std::uint32_t row) {
  const ParticleId id = pool_.create();
  rows_.resize(index_limit());
  rows_[id.index] = row;
  return id;
}

void Ids::destroy(std::span<const ParticleId> ids, std::span<const std::uint32_t> index_of_row) {
  for (const ParticleId id : ids) static_cast<void>(row(id, index_of_row));
  if (const ParticleId* const twice = pool_.destroy(ids))
    fail("the id with index ", twice->index, " comes twice, but a disk can be removed only once");
}

void Ids::adopt(DiskIdPool pool) noexcept {
  pool_ = std::move(pool);
  rows_.resize(index_limit());
  all_moved();
}

ParticleId Ids::id(std::uint32_t index) const {
  if (!pool_.is_in_use(index)) fail("no disk has the index ", index);
  return pool_.id(index);
}

std::uint32_t Ids::row(ParticleId id, std::span<const std::uint32_t> index_of_row) const {
  if (!contains(id)) {
    if (kind_of_generation(id.generation) == IdKind::collider) {
      fail("the id with index ", id.index,
           " is that of an obstacle or a collider, and not of a disk");
    }
    if (kind_of_generation(id.generation) == IdKind::link)
      fail("the id with index ", id.index, " is that of a link, and not of a disk");
    fail("the id with index ", id.index, " and generation ", id.generation,
         " is stale: its disk was removed, or was never in this world");
  }
  return row_in_use(id.index, index_of_row);
}

std::uint32_t Ids::row_in_use(std::uint32_t index,
                              std::span<const std::uint32_t> index_of_row) const {
  if (!rows_are_known_.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(finding_rows_);
    if (!rows_are_known_.load(std::memory_order_relaxed)) {
      for (std::uint32_t row = 0; row < index_of_row.size(); ++row) rows_[index_of_row[row]] = row;
      rows_are_known_.store(true, std::memory_order_release);
    }
  }
  return rows_[index];
}

}  // namespace carom::detail
