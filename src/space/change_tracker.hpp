#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <carom/shapes.hpp>

#include "platform/buffer.hpp"

namespace carom::detail::space {

/// Throws `Error` if a world with that period cannot have the collider as an obstacle.
void check_obstacle(const Shape& shape, bool is_sensor, Vec2 period);

/// What a space does for the world that holds it: it keeps to the world's rules, and notes what
/// changes between two steps. Without a holder it does neither.
class ChangeTracker {
 public:
  struct Change {
    std::uint32_t index;
    /// What it has been moved by since its last jump.
    Vec2 carried;
  };

  [[nodiscard]] const void* holder() const { return holder_; }
  /// Forgets all changes if the holder is a new one.
  void grant(const void* holder, Vec2 period, std::size_t index_limit);

  void check(const Shape& shape, bool is_sensor) const {
    if (holder_ != nullptr) check_obstacle(shape, is_sensor, period_);
  }
  /// Whether `check` may refuse a move.
  [[nodiscard]] bool limits_moves() const { return period_ != Vec2{}; }

  /// After this, no call for an index below the limit can fail.
  void reserve(std::size_t index_limit);
  void jumped(std::uint32_t index) {
    if (holder_ != nullptr) change_of(index).carried = {};
  }
  void carried(std::uint32_t index, Vec2 offset) {
    if (holder_ == nullptr) return;
    Change& change = change_of(index);
    change.carried = change.carried + offset;
  }

  /// Each index at most once.
  [[nodiscard]] std::span<const Change> changes() const { return changes_; }
  [[nodiscard]] bool has_changed(std::uint32_t index) const {
    return index < places_.size() && places_[index] != unchanged;
  }
  void forget_changes();

 private:
  static constexpr std::uint32_t unchanged = ~0U;

  Change& change_of(std::uint32_t index);

  const void* holder_ = nullptr;
  Vec2 period_;
  Buffer<Change> changes_;
  /// By index: its place among those.
  std::vector<std::uint32_t> places_;
};

}  // namespace carom::detail::space
