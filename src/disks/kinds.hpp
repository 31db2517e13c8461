#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <carom/collider.hpp>
#include <carom/particle.hpp>

namespace carom::detail {

/// The collision filter of a disk or an obstacle, with the flags that say what a hit may do to it.
/// Snapshots know it by this name: see docs/format.md.
struct Kind {
  Layers layer = 1;
  Layers collides_with = all_layers;
  bool sensor = false;
  bool removed_on_hit = false;
  /// Every obstacle counts as pinned.
  bool pinned = false;
  bool fixed_rotation = false;

  friend auto operator<=>(const Kind&, const Kind&) = default;
};

template <class Obstacle>
  requires requires(Obstacle one) { one.one_way; }
Kind kind_of(const Obstacle& obstacle) {
  return {obstacle.layer, obstacle.collides_with, obstacle.sensor, false, true};
}

/// Which two kinds have to do with each other.
struct Rule {
  /// If not, they push each other.
  bool is_sensing = false;
  /// For sensing: `WorldOptions::report_sensors`.
  Layers reported = 0;

  [[nodiscard]] bool operator()(const Kind& a, const Kind& b) const {
    if ((a.layer & b.collides_with) == 0 || (b.layer & a.collides_with) == 0) return false;
    if (!a.sensor && !b.sensor) return !is_sensing && !(a.pinned && b.pinned);
    return is_sensing && (((a.layer | b.layer) & reported) != 0 ||
                          (a.removed_on_hit && !b.sensor) || (b.removed_on_hit && !a.sensor));
  }

  friend bool operator==(Rule, Rule) = default;
};

inline constexpr Rule pushing{};

/// A disk's *tag* is the number of its kind. Within a step, it gets this bit once a hit has removed
/// the disk.
inline constexpr std::uint32_t gone = 1U << 31U;
/// And this one if it lies in a heap: see step/heaps.hpp.
inline constexpr std::uint32_t heaped = 1U << 30U;

inline std::uint32_t kind_number(std::uint32_t tag) { return tag & ~(gone | heaped); }

/// Numbers the kinds that a world's disks have, so that a row needs one word for it. The default
/// kind is always 0.
class Kinds {
 public:
  struct Numbering {
    /// By number.
    std::vector<Kind> kinds;
    /// The numbers that stand for none. The last is given out first.
    std::vector<std::uint32_t> free;
  };
  [[nodiscard]] Numbering numbering() const;
  /// What is to take this one's place, for that many disks. If they have no tags, those are 0.
  [[nodiscard]] Kinds renumbered(const Numbering& numbering, std::span<const std::uint32_t> tags,
                                 std::uint32_t disks) const;

  /// The number lasts until `tidy`, and for as long as it is counted. Only the first call for a
  /// kind can fail.
  std::uint32_t number_of(const Kind& kind) {
    return entries_[last_].kind == kind ? last_ : last_ = find_or_add(kind);
  }
  void count_in(std::uint32_t tag) { is_tidy_ &= entries_[tag].disks++ > 0; }
  void count_out(std::uint32_t tag) { is_tidy_ &= --entries_[kind_number(tag)].disks > 0; }
  /// Forgets the kinds that no disk has.
  void tidy();

  [[nodiscard]] const Kind& operator[](std::uint32_t tag) const {
    return entries_[kind_number(tag)].kind;
  }
  [[nodiscard]] std::uint32_t count_of(std::uint32_t number) const {
    return entries_[number].disks;
  }
  /// Whether some disk has any of them.
  [[nodiscard]] bool has_any_of(Layers layers) const {
    return std::ranges::any_of(entries_, [&](const Entry& one) {
      return one.disks > 0 && (one.kind.layer & layers) != 0;
    });
  }

  /// Says whether any obstacle is a sink.
  void expect_sinks(bool has_any) {
    revision_ += std::exchange(has_sinks_, has_any) != has_any ? 1U : 0U;
  }

  // The rest hold as of the last `tidy`.

  /// The numbers in use, in order.
  [[nodiscard]] const std::vector<std::uint32_t>& in_use() const { return in_use_; }
  /// Changes whenever those may have.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] bool has_removed_on_hit() const { return has_removed_on_hit_; }
  /// Whether a disk may be `gone` before a step ends.
  [[nodiscard]] bool may_lose_disks() const { return has_removed_on_hit_ || has_sinks_; }
  [[nodiscard]] bool has_sensor() const { return has_sensor_; }
  /// Whether some disk is pinned, or has a fixed rotation.
  [[nodiscard]] bool has_locks() const { return has_locks_; }

 private:
  struct Entry {
    Kind kind;
    std::uint32_t disks = 0;
  };

  std::uint32_t find_or_add(const Kind& kind);

  std::vector<Entry> entries_{1};
  std::map<Kind, std::uint32_t> numbers_{{Kind{}, 0}};
  /// From high to low.
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> in_use_;
  std::uint32_t last_ = 0;
  std::uint64_t revision_ = 0;
  bool is_tidy_ = true;
  bool has_removed_on_hit_ = false;
  bool has_sinks_ = false;
  bool has_sensor_ = false;
  bool has_locks_ = false;
};

}  // namespace carom::detail
