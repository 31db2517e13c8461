#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include <carom/particle.hpp>

#include "platform/buffer.hpp"

namespace carom::detail {

/// Hands out ids, and finds the row that holds each.
class Ids {
 public:
  /// After this, that many calls of `create`, and any of `destroy`, cannot fail.
  void reserve(std::size_t more);
  ParticleId create(std::uint32_t row);
  /// The id must be alive.
  void destroy(ParticleId id);

  [[nodiscard]] bool contains(ParticleId id) const {
    return is_alive(id.generation) && id.index < generations_.size() &&
           generations_[id.index] == id.generation;
  }
  [[nodiscard]] std::uint32_t index_limit() const {
    return static_cast<std::uint32_t>(generations_.size());
  }
  /// Throws `Error` if no disk has that index.
  [[nodiscard]] ParticleId id(std::uint32_t index) const;

  /// `index_of_row` is the index column. Throws `Error` if the id is not alive.
  [[nodiscard]] std::uint32_t row(ParticleId id, std::span<const std::uint32_t> index_of_row) const;
  void moved(std::uint32_t index, std::uint32_t row) { rows_[index] = row; }
  /// Rows are looked up again only when someone asks, so a step that nobody follows with a `get`
  /// does not pay for a scattered write a disk.
  void all_moved() { rows_are_known_.store(false, std::memory_order_relaxed); }

 private:
  /// A generation counts both the births and the deaths at its index.
  static bool is_alive(std::uint32_t generation) { return generation % 2 == 1; }

  Buffer<std::uint32_t> generations_;
  Buffer<std::uint32_t> free_;
  mutable Buffer<std::uint32_t> rows_;
  mutable std::atomic<bool> rows_are_known_ = true;
  mutable std::mutex finding_rows_;
};

}  // namespace carom::detail
