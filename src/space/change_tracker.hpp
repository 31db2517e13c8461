#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <carom/collider.hpp>

#include "geometry/carving.hpp"
#include "platform/buffer.hpp"

namespace carom::detail::space {

/// Throws `Error` if a world with that period cannot have the shape as an obstacle.
void check_obstacle(const Shape& shape, Vec2 period);

/// What a space does for the world that holds it: it keeps to the world's rules, and notes what
/// changes between two steps. Without a holder it does neither.
class ChangeTracker {
 public:
  struct Change {
    std::uint32_t index;
    /// What it has been moved by since its last jump.
    Vec2 carried;
  };

  /// Pixels of a mask that were carved or filled, and its stamps before and after. A snapshot keeps
  /// no stamps.
  struct Dig {
    std::uint32_t index;
    geometry::PixelBox pixels;
    std::uint64_t stamp_before = 0;
    std::uint64_t stamp_after = 0;
  };

  /// A character that stands on a collider, which carries it in each step.
  struct Ride {
    ColliderId rider;
    ColliderId ground;
    /// Where it stands, from its own position.
    Vec2 foot;
    /// What stops it.
    Layers layers;
    /// How much of the ground's `carried` it has already gone along with.
    Vec2 followed;
  };

  [[nodiscard]] const void* holder() const { return holder_; }
  /// Forgets all changes if the holder is a new one.
  void grant(const void* holder, Vec2 period, std::size_t index_limit);

  void check(const Shape& shape) const {
    if (holder_ != nullptr) check_obstacle(shape, period_);
  }
  /// Whether `check` may refuse a move.
  [[nodiscard]] bool limits_moves() const { return period_ != Vec2{}; }

  /// After this, no call for an index below the limit can fail.
  void reserve(std::size_t index_limit);
  void jumped(std::uint32_t index) {
    if (holder_ == nullptr) return;
    change_of(index).carried = {};
    if (!rides.empty()) end_rides_of(index);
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
  [[nodiscard]] Vec2 carried_by(std::uint32_t index) const {
    return has_changed(index) ? changes_[places_[index]].carried : Vec2{};
  }
  void forget_changes();

  /// Since the last step, in order.
  Buffer<Dig> digs;
  /// In order of the riders' indices. They last from step to step.
  std::vector<Ride> rides;

 private:
  static constexpr std::uint32_t unchanged = ~0U;

  void end_rides_of(std::uint32_t index);
  Change& change_of(std::uint32_t index);

  const void* holder_ = nullptr;
  Vec2 period_;
  Buffer<Change> changes_;
  /// By index: its place among those.
  std::vector<std::uint32_t> places_;
};

}  // namespace carom::detail::space
