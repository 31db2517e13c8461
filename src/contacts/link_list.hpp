#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <carom/pair_finder.hpp>

#include "disks/columns.hpp"
#include "disks/links.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// The links that are awake in a part, by the rows of their disks, and what the step has done to
/// all links so far. Nothing that outlasts a step changes before `commit`.
class LinkList {
 public:
  struct Entry {
    std::uint32_t index;
    Pair rows;
    /// A rigid one that is too short for its disks to get clear of each other has become a rod.
    StoredLink link;
    /// Whether it decides alone how near its disks come, so that they need not collide.
    bool is_joint;
    /// The speed that an earlier try at this step has found a hit to give one of its disks.
    float surge;

    [[nodiscard]] bool is_firm() const {
      return link.is_rod() && link.break_force == StoredLink::none;
    }
  };
  /// A link is *cut* when a hit removes one of its disks.
  enum class Fate : std::uint8_t { whole, cut, broken };
  struct State {
    float force;
    Fate fate;
  };

  /// The links must outlast the step.
  void begin_step(const Links& links);
  void begin_try();
  /// For each part.
  void find(const Kinds& kinds, const Columns& disks, std::uint32_t index_limit);
  void end_step();
  [[nodiscard]] std::span<const LinkId> broken() const { return broken_; }
  void commit(Links& links) const noexcept;

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  /// In the order of their first rows.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// Tasks may change those of different links together.
  [[nodiscard]] State& state(const Entry& entry) { return states_[entry.index]; }
  [[nodiscard]] bool is_whole(const Entry& entry) const {
    return states_[entry.index].fate == Fate::whole;
  }
  /// Asks for another try, whose substeps are short enough for that speed at the entry's disks.
  void expect(const Entry& entry, float speed) {
    surges_[entry.index] = std::max(surges_[entry.index], speed);
    was_surprised_ = true;
  }
  [[nodiscard]] bool was_surprised() const { return was_surprised_; }
  /// By *end*: 2 n and 2 n + 1 are those of the n-th entry.
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }

  /// Calls `visit(entry, other_row)` for the links of that row, in a fixed order.
  template <class Visit>
  void for_each_of(std::uint32_t row, const Visit& visit) const {
    if (empty()) return;
    for (std::uint32_t end = first_ends_[row]; end != none; end = next_ends_[end])
      visit(entries_[end / 2], rows_[end ^ 1U]);
  }
  [[nodiscard]] bool joins(Pair rows) const {
    bool found = false;
    for_each_of(rows.a, [&](const Entry& entry, std::uint32_t other) {
      found |= other == rows.b && entry.is_joint;
    });
    return found;
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  void add(const Kinds& kinds, const Columns& disks, std::uint32_t index);

  const Links* links_ = nullptr;
  /// By the link's index.
  Buffer<State> states_;
  Buffer<float> surges_;
  bool was_surprised_ = false;
  Buffer<LinkId> broken_;

  Buffer<Entry> entries_;
  Buffer<std::uint32_t> rows_;
  Buffer<std::uint32_t> next_ends_;
  /// By row.
  Buffer<std::uint32_t> first_ends_;
  /// By the disk's index.
  Buffer<std::uint32_t> rows_by_index_;
  /// The links of each first row, as lists.
  Buffer<std::uint32_t> first_links_;
  Buffer<std::uint32_t> next_links_;
};

}  // namespace carom::detail
