#pragma once

#include <array>
#include <cstdint>

#include "contacts/bodies.hpp"
#include "contacts/link_list.hpp"
#include "platform/function_ref.hpp"
#include "response/mobility.hpp"

namespace carom::detail {

/// The bodies that an impulse on one body takes along through rods, by Featherstone's articulated
/// inertias. That is exact for chains and trees. It leaves out a rod that closes a loop, and all
/// beyond the nearest bodies. Those take their part later, as they take any jerk: with no rebound.
class RodTree {
 public:
  /// The bodies are at the end of a substep of that length. The root must not be pinned.
  RodTree(const LinkList& links, const Bodies& bodies, const BodyPointers& all, Vec2 period,
          float substep, std::uint32_t root);

  [[nodiscard]] Mobility<double> mobility() const { return nodes_[0].mobility; }

  struct Tug {
    const LinkList::Entry* rod;
    /// The body at its far end, and what that gets of the change.
    std::uint32_t body;
    Vec2d change;
    /// The rod's impulse. Positive if it pushes.
    double impulse;
  };
  /// Calls `visit` for each rod, given a change of the root's velocity. It is linear, and so holds
  /// for a shift too.
  void pass_on(Vec2d change, FunctionRef<void(const Tug&)> visit) const;

 private:
  static constexpr std::uint32_t most_bodies = 32;

  /// Masses are over the root's.
  struct Node {
    std::uint32_t body;
    std::uint32_t parent;
    const LinkList::Entry* rod;
    /// From the parent.
    Vec2d along;
    /// The inverse of its inertia, with all that hangs on it, and that inertia along its rod.
    Mobility<double> mobility;
    double inertia;
  };

  std::array<Node, most_bodies> nodes_;
  std::uint32_t count_ = 1;
  double root_mass_;
};

}  // namespace carom::detail
