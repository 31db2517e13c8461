#pragma once

#include <cstdint>
#include <span>

#include "contacts/kernels.hpp"

namespace carom::detail {

/// The bodies of a slice that lie in heaps, and so do not meet each other. Each moves out along a
/// way of its own. And each stands on a floor of its own, or gravity would gather them again.
class HeapedBodies {
 public:
  struct One {
    std::uint32_t body;
    Vec2 way_out;
    /// The direction of its pull, or 0.
    Vec2 down;
    /// How fast its floor sinks, and the impulse of that in the last substep.
    float sinking;
    float impulse;
  };

  void clear() { all_.clear(); }
  /// Before the warm start. It has been in a heap for that many steps.
  void add(const Substepping& cohort, std::uint32_t body, std::uint32_t steps);
  [[nodiscard]] std::span<const One> all() const { return all_; }

  /// After the other contacts' warm start, and after their impulses in each substep.
  void warm_up(const Substepping& cohort);
  void hold_up(const Substepping& cohort);
  /// Moves each by up to that many radii.
  void spread(const BodyPointers& bodies, float most_radii) const;

 private:
  Buffer<One> all_;
};

}  // namespace carom::detail
