#pragma once

#include <cstdint>

#include <carom/pair_finder.hpp>

#include "disks/kinds.hpp"
#include "grid/layer_classes.hpp"
#include "grid/strips.hpp"
#include "platform/buffer.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// Sorts the kinds in use into the grid's layer classes, by a rule. Kinds that meet the same others
/// share a class, so layers cost nothing for as long as all collide.
class Layering {
 public:
  Layering() = default;
  /// With `has_heaps`, two disks that are `heaped` do not meet.
  explicit Layering(bool has_heaps) : has_heaps_(has_heaps) {}

  /// The kinds must be tidy, and outlast it.
  void update(const Kinds& kinds, Rule rule);

  /// Whether every disk meets every other, for the whole step.
  [[nodiscard]] bool is_plain() const { return is_plain_; }
  /// Whether so many pairs of disks meet, though not all, that one search among them all is faster
  /// than one for each two classes.
  [[nodiscard]] bool mostly_meet() const;
  [[nodiscard]] bool meets_any(std::uint32_t tag) const { return class_of(tag) != nobody; }
  [[nodiscard]] bool meet(std::uint32_t a, std::uint32_t b) const {
    return ((a | b) & gone) == 0 && (a & b & heaped) == 0 && rule_((*kinds_)[a], (*kinds_)[b]);
  }

  /// The classes of `count` circles, whose tags are `tag_of(n)`. They point into `room`.
  template <class TagOf>
  LayerClasses classes(const Executor& executor, std::size_t count, const TagOf& tag_of,
                       Buffer<std::uint8_t>& room) const {
    if (is_plain_) return {};
    room.resize(count);
    executor.for_each_piece(count, [&](Range piece) {
      for (std::uint32_t at = piece.begin; at < piece.end; ++at) room[at] = class_of(tag_of(at));
    });
    return {room.data(), classes_.ignores};
  }

  /// Drops the pairs that do not meet. A search that has gone by the classes leaves few, or none.
  template <class TagOf>
  void sift(Buffer<Pair>& pairs, const TagOf& tag_of, bool was_by_class = true) const {
    if (is_exact_ && was_by_class) return;
    pairs.keep_if([&](Pair pair) { return meet(tag_of(pair.a), tag_of(pair.b)); });
  }
  template <class TagOf>
  void sift(const Executor& executor, Strips& strips, const TagOf& tag_of,
            bool was_by_class = true) const {
    if (is_exact_ && was_by_class) return;
    executor.for_each(strips.size(), [&](std::size_t number) {
      sift(strips[number].pairs, tag_of, was_by_class);
    });
  }

 private:
  /// Beyond this many kinds, or the classes there are, the rarest share one class that meets all.
  static constexpr std::uint32_t most_kinds = 256;
  static constexpr std::uint8_t rest = LayerClasses::most - 1;
  static constexpr std::uint8_t nobody = LayerClasses::most - 2;
  static constexpr std::uint8_t in_heap = LayerClasses::most - 3;
  static constexpr std::uint8_t most_classes = in_heap;

  [[nodiscard]] std::uint8_t class_of(std::uint32_t tag) const {
    if ((tag & (gone | heaped)) == 0) return class_of_kind_[tag];
    return (tag & gone) != 0 ? nobody : in_heap;
  }

  const Kinds* kinds_ = nullptr;
  std::uint64_t revision_ = 0;
  Rule rule_;
  /// Numbers of kinds, in the order in which they get classes.
  Buffer<std::uint32_t> order_;
  Buffer<std::uint8_t> class_of_kind_;
  LayerClasses classes_;
  bool has_heaps_ = false;
  bool is_plain_ = true;
  bool is_exact_ = true;
};

}  // namespace carom::detail
