#pragma once

#include <cstdint>
#include <span>

#include "contacts/anchors.hpp"
#include "contacts/kernels.hpp"

namespace carom::detail {

/// The bodies of a slice that are anchors. They keep their masses, so their contacts bear the same
/// forces as in a pile that is all awake. But after those, each gets the impulse that holds it
/// still. That stands for its sleeping neighbours, for as long as it is about what they give.
class AnchoredBodies {
 public:
  struct One {
    std::uint32_t body;
    const Anchor* anchor;
    /// The most acceleration that it may keep from the sleepers behind it.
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
