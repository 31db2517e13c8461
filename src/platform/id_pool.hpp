#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "platform/buffer.hpp"

namespace carom::detail {

/// A step's tags and codes keep their upper bits for other uses.
inline constexpr std::size_t most_indices = std::size_t{1} << 29U;

struct IdBook {
  /// By index.
  Buffer<std::uint32_t> generations;
  /// The last is handed out first.
  Buffer<std::uint32_t> free;
};

/// In Python an id is a plain number, so ids of different kinds must never have the same bits. The
/// generations therefore come in runs, which go to the kinds in turn. With runs of this length, the
/// first of each kind gives numbers below 2^53, which a double holds.
enum class IdKind : std::uint8_t { disk, collider, link };
inline constexpr std::uint32_t generations_in_a_run = 1U << 19U;
inline constexpr std::uint32_t runs_in_a_turn = 4;

constexpr IdKind kind_of_generation(std::uint32_t generation) {
  return static_cast<IdKind>(generation / generations_in_a_run % runs_in_a_turn);
}

/// Hands out ids, which have a dense `index` and a `generation`.
template <class Id, IdKind kind>
class IdPool {
 public:
  IdPool() = default;
  explicit IdPool(IdBook book) : book_(std::move(book)) { reserve(0); }
  [[nodiscard]] const IdBook& book() const { return book_; }

  /// After this, that many calls of `create`, and any of `destroy`, cannot fail.
  void reserve(std::size_t more) {
    book_.generations.reserve(book_.generations.size() + more);
    book_.free.reserve(book_.generations.size() + more);
  }

  Id create() {
    std::uint32_t index = index_limit();
    if (book_.free.empty()) {
      book_.generations.push_back(0);
    } else {
      index = book_.free[book_.free.size() - 1];
      book_.free.pop_back();
    }
    std::uint32_t& generation = ++book_.generations[index];
    while (kind_of_generation(generation) != kind) generation += generations_in_a_run;
    return Id{index, generation};
  }

  /// The id must be alive.
  void destroy(Id id) {
    end(id);
    reuse(id.index);
  }
  /// Destroys all of those, which are alive, or none. Returns one that comes twice, if any does.
  [[nodiscard]] const Id* destroy(std::span<const Id> ids) {
    for (std::size_t done = 0; done < ids.size(); ++done) {
      if (!contains(ids[done])) {
        for (const Id id : ids.first(done)) book_.generations[id.index] = id.generation;
        return &ids[done];
      }
      end(ids[done]);
    }
    for (const Id id : ids) reuse(id.index);
    return nullptr;
  }
  /// The same in two halves, between which the index is not handed out.
  void end(Id id) { ++book_.generations[id.index]; }
  void reuse(std::uint32_t index) {
    // An index that has run through all its generations is retired, lest an old id come back.
    constexpr std::uint32_t last_turn = 0U - generations_in_a_run * runs_in_a_turn;
    const std::uint32_t generation = book_.generations[index];
    if (generation != 0 && generation < last_turn) book_.free.push_back(index);
  }

  [[nodiscard]] std::uint32_t index_limit() const {
    return static_cast<std::uint32_t>(book_.generations.size());
  }
  /// A generation rises at each birth and death at its index.
  [[nodiscard]] bool is_in_use(std::uint32_t index) const {
    return index < book_.generations.size() && book_.generations[index] % 2 == 1;
  }
  [[nodiscard]] bool contains(Id id) const {
    return is_in_use(id.index) && book_.generations[id.index] == id.generation;
  }
  /// The index must be in use.
  [[nodiscard]] Id id(std::uint32_t index) const { return Id{index, book_.generations[index]}; }

 private:
  IdBook book_;
};

}  // namespace carom::detail
