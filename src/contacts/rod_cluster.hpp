#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "contacts/bodies.hpp"
#include "contacts/link_list.hpp"
#include "platform/function_ref.hpp"
#include "response/mobility.hpp"
#include "response/virial.hpp"

namespace carom::detail {

/// The bodies that a hit on one body, the *root*, takes along through rods. It has the nearest rods
/// that cannot break, up to a number. The others take their part later, as they take any jerk: with
/// no rebound.
class RodCluster {
 public:
  /// The root must not be pinned.
  RodCluster(const LinkList& links, const Bodies& bodies, const BodyPointers& all,
             std::uint32_t root);

  /// Its bodies, without the root.
  [[nodiscard]] std::span<const std::uint32_t> others() const {
    return std::span(bodies_).first(body_count_).subspan(1);
  }

  /// Comes before the calls below. The bodies are at the end of a substep of that length.
  void factorise(Vec2 period, float substep);

  [[nodiscard]] Mobility<double> mobility() const;
  /// Given a change of the root's velocity, calls `visit(body, change)` for each of the others, and
  /// returns the rods' virial. It is linear, and so holds for a shift too.
  Virial pass_on(Vec2d change, FunctionRef<void(std::uint32_t, Vec2d)> visit) const;

 private:
  static constexpr std::uint32_t most_rods = 32;
  /// One for each rod: an impulse, over the root's mass.
  using Impulses = std::array<double, most_rods>;

  struct Rod {
    const LinkList::Entry* entry;
    /// Places in `bodies_`.
    std::uint32_t from;
    std::uint32_t to;
    Vec2d along;
  };

  /// The root's mass over that of the body at that place. The root's own motion is given, so it has
  /// 0.
  [[nodiscard]] double lightness(std::uint32_t place) const;
  /// The impulses that keep the rods' lengths.
  [[nodiscard]] Impulses solve(Vec2d change) const;

  const BodyPointers& all_;
  std::array<std::uint32_t, most_rods + 1> bodies_;
  std::uint32_t body_count_ = 1;
  std::array<Rod, most_rods> rods_;
  std::uint32_t rod_count_ = 0;
  /// The Cholesky factor of what each rod's impulse does to each one's length.
  std::array<Impulses, most_rods> factor_;
};

}  // namespace carom::detail
