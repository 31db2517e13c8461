#pragma once

#include <cstdint>
#include <span>

#include "contacts/anchors.hpp"
#include "contacts/kernels.hpp"

namespace carom::detail {

/// The bodies of a slice that are anchors. They keep their masses, so their contacts bear the same
/// forces as in a pile that is all awake. After those contacts, each gets an impulse that holds it
/// still, in place of its sleeping neighbours. If that impulse is far from the support which they
/// gave it as they fell asleep, the anchor is *overloaded*, and they must wake.
class AnchoredBodies {
 public:
  struct One {
    std::uint32_t body;
    const Anchor* anchor;
    /// As an acceleration: how far the impulse may differ from the anchor's `support`.
    float leeway;
    /// In the last substep.
    Vec2 impulse = {};
    /// Whether its neighbours would have moved.
    bool is_overloaded = false;
  };

  void clear() { all_.clear(); }
  void add(const Substepping& cohort, std::uint32_t body, const Anchor& anchor,
           const Census& patch);
  [[nodiscard]] std::span<const One> all() const { return all_; }

  /// After the other contacts' warm start, and after their impulses in each substep.
  void warm_up(const Substepping& cohort);
  void hold(const Substepping& cohort);
  /// Takes back what the part's end has done to them.
  void put_back(const BodyPointers& bodies) const;

 private:
  Buffer<One> all_;
};

}  // namespace carom::detail
