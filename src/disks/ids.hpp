#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include <carom/particle.hpp>

#include "platform/buffer.hpp"
#include "platform/id_pool.hpp"

namespace carom::detail {

using DiskIdPool = IdPool<ParticleId, IdKind::disk>;

/// Hands out ids, and finds the row that holds each.
class Ids {
 public:
  /// After this, that many calls of `create`, and any of `destroy`, cannot fail.
  void reserve(std::size_t more);
  ParticleId create(std::uint32_t row);
  /// Destroys all of them, or none. Throws `Error` if one is not alive, or comes twice.
  void destroy(std::span<const ParticleId> ids, std::span<const std::uint32_t> index_of_row);
  /// These are as for `IdPool`.
  void end(ParticleId id) { pool_.end(id); }
  void reuse(std::uint32_t index) { pool_.reuse(index); }

  [[nodiscard]] const IdBook& book() const { return pool_.book(); }
  /// After this, `adopt` cannot fail for that pool.
  void reserve_for(const DiskIdPool& pool) { rows_.reserve(pool.index_limit()); }
  void adopt(DiskIdPool pool) noexcept;

  [[nodiscard]] bool contains(ParticleId id) const { return pool_.contains(id); }
  [[nodiscard]] std::uint32_t index_limit() const { return pool_.index_limit(); }
  /// Throws `Error` if no disk has that index.
  [[nodiscard]] ParticleId id(std::uint32_t index) const;

  [[nodiscard]] bool is_in_use(std::uint32_t index) const { return pool_.is_in_use(index); }
  [[nodiscard]] ParticleId id_in_use(std::uint32_t index) const { return pool_.id(index); }

  /// `index_of_row` is the index column. Throws `Error` if the id is not alive.
  [[nodiscard]] std::uint32_t row(ParticleId id, std::span<const std::uint32_t> index_of_row) const;
  [[nodiscard]] std::uint32_t row_in_use(std::uint32_t index,
                                         std::span<const std::uint32_t> index_of_row) const;
  /// For an index that `destroy` has just freed.
  [[nodiscard]] std::uint32_t last_row(std::uint32_t index) const { return rows_[index]; }
  void moved(std::uint32_t index, std::uint32_t row) { rows_[index] = row; }
  /// Rows are looked up again only when someone asks, so a step that nobody follows with a `get`
  /// does not pay for a scattered write a disk.
  void all_moved() { rows_are_known_.store(false, std::memory_order_relaxed); }

 private:
  DiskIdPool pool_;
  mutable Buffer<std::uint32_t> rows_;
  mutable std::atomic<bool> rows_are_known_ = true;
  mutable std::mutex finding_rows_;
};

}  // namespace carom::detail
