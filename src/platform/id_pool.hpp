#pragma once

#include <cstddef>
#include <cstdint>

#include "platform/buffer.hpp"

namespace carom::detail {

/// Hands out ids, which have a dense `index` and a `generation`.
template <class Id>
class IdPool {
 public:
  /// After this, that many calls of `create`, and any of `destroy`, cannot fail.
  void reserve(std::size_t more) {
    generations_.reserve(generations_.size() + more);
    free_.reserve(generations_.size() + more);
  }

  Id create() {
    std::uint32_t index = index_limit();
    if (free_.empty()) {
      generations_.push_back(0);
    } else {
      index = free_[free_.size() - 1];
      free_.resize(free_.size() - 1);
    }
    return Id{index, ++generations_[index]};
  }

  /// The id must be alive.
  void destroy(Id id) {
    end(id);
    reuse(id.index);
  }
  /// The same in two halves, between which the index is not handed out, and the id can be revived.
  void end(Id id) { ++generations_[id.index]; }
  void revive(Id id) { generations_[id.index] = id.generation; }
  void reuse(std::uint32_t index) {
    // An index that has run through all its generations is retired, lest an old id come back.
    if (generations_[index] != 0) free_.push_back(index);
  }

  [[nodiscard]] std::uint32_t index_limit() const {
    return static_cast<std::uint32_t>(generations_.size());
  }
  /// A generation counts both the births and the deaths at its index.
  [[nodiscard]] bool is_in_use(std::uint32_t index) const {
    return index < generations_.size() && generations_[index] % 2 == 1;
  }
  [[nodiscard]] bool contains(Id id) const {
    return is_in_use(id.index) && generations_[id.index] == id.generation;
  }
  /// The index must be in use.
  [[nodiscard]] Id id(std::uint32_t index) const { return Id{index, generations_[index]}; }

 private:
  Buffer<std::uint32_t> generations_;
  Buffer<std::uint32_t> free_;
};

}  // namespace carom::detail
