#pragma once

// The contact solver's SIMD kernels, and the constants of its equations: see docs/contacts.md.

#include <cstdint>

#include "contacts/block.hpp"
#include "contacts/bodies.hpp"
#include "motion/physics.hpp"
#include "platform/range.hpp"
#include "response/virial.hpp"

namespace carom::detail {

/// The share of its impulse that a contact forgets in a substep, and must get back by overlap.
/// That makes it a damped spring, and shares a load out among contacts as springs would.
inline constexpr float forgetting = 0.005F;
/// Corrections overshoot by this factor, which stiffens a pile. At 1.3 it jitters.
inline constexpr float over_relaxation = 1.2F;
/// Those of links do not, or a rope would rebound from a jerk. To damp as well as a contact, a link
/// must then give this many times as far.
inline constexpr float link_softness = 1.5F;
/// Of its length: how far a rigid link gives under a jerk, at its breaking force, before it breaks.
inline constexpr float breaking_stretch = 0.01F;

/// In radii: a narrower gap is as good as none, and across a wider one no force has lasted.
inline constexpr float touching_gap = 0.002F;
inline constexpr float parted_gap = 0.1F;
/// In radii: an overlap that no crash leaves. It has no surface to bounce on.
inline constexpr float deep_overlap = 0.25F;

/// A contact or a link pushes against no more than this many times the overlap that its force
/// explains.
inline constexpr float explained_overlap = 2;
/// Of any other overlap between two disks, a pass undoes this share.
inline constexpr float easing = 0.8F;
/// In radii: less is not worth a pass.
inline constexpr float least_excess = 0.001F;

/// What all the work on one cohort shares.
struct Substepping {
  Physics physics;
  BodyPointers bodies;
  /// The length of a substep, and of the part.
  float duration;
  float part_duration;

  /// A link that swings seems to work on its bodies: by `swerve_of` in the substep at hand, and by
  /// three times that along the same normal in the next. This says which of the two is wanted.
  float swerves_ahead = 1;
  /// 1 if the bodies have the velocities of the last drift, and 0 before the first.
  float drifted = 0;

  [[nodiscard]] Vec2 pull_of(std::uint32_t body) const {
    return bodies.pulls == nullptr ? physics.gravity()
                                   : Vec2{bodies.pulls[body].x, bodies.pulls[body].y};
  }
  /// With the world's.
  [[nodiscard]] float drag_of(std::uint32_t body) const {
    return physics.has_true_drag ? bodies.pulls[body].drag : physics.drag;
  }
};

template <class AnyBlock>
struct BlocksOf {
  AnyBlock* first;
  AnyBlock* end;
  bool are_of_one_island;
};
using Blocks = BlocksOf<Block>;
using LinkBlocks = BlocksOf<LinkBlock>;

/// The terms of `WarmStartSums`, by body from the start of a range. The last two are only for a
/// varied world.
struct WarmStartTerms {
  float* along;
  float* square;
  float* bearing;
  float* pulls;
};

/// What a block came to in a part.
struct Tallied {
  /// A bit for each contact that bore a force, and for each that ends the part with one.
  std::uint64_t bore = 0;
  std::uint64_t bear = 0;
  double virial = 0;
  /// As in `Outturn`.
  alignas(64) float strains[Block::size];
};

struct ContactKernels {
  /// Fills in blocks that have their bodies, and the last part's forces in `normal` and `tangent`.
  /// Applies the impulses of those forces. Each body's `x` and `y` must hold its velocity.
  void (*measure)(const Substepping& cohort, const Blocks& blocks);
  /// Moves bodies apart where no force explains their overlap. Returns the deepest such, in radii.
  float (*undo_overlap)(const Substepping& cohort, const Blocks& blocks, bool is_first);

  /// Starts a substep, with the pulls and the scaled impulses of the last.
  void (*kick)(const Substepping& cohort, Range bodies);
  /// Corrects each contact's impulse once. Marks the pairs that may have an impact instead, and
  /// returns whether there are any.
  bool (*solve)(const Substepping& cohort, const Blocks& blocks);
  /// The same for rigid links. This and the next return whether any has broken.
  bool (*solve_links)(const Substepping& cohort, const LinkBlocks& blocks,
                      std::uint32_t first_of_hubs);
  bool (*kick_springs)(const Substepping& cohort, const LinkBlocks& blocks, float share_of_substep);
  /// Lists the bodies that the substep takes out of their skins, and returns their number.
  std::uint32_t (*find_displaced)(const Substepping& cohort, Range bodies, std::uint32_t* found);
  /// Moves the bodies for that time, and keeps what the contacts did to them.
  void (*drift)(const Substepping& cohort, Range bodies, float time, WarmStartTerms terms);
  /// Finds the terms again, after springs have changed the velocities.
  void (*renew_terms)(const Substepping& cohort, Range bodies, WarmStartTerms terms);
  /// In float32, and in the same order at any width.
  float (*sum)(const float* values, std::uint32_t count);

  /// After a part of that duration.
  void (*tally)(const Block& block, float duration, Tallied& tallied);
  /// Over the part, in which the last tangent impulse counts that many times.
  void (*virials)(const Substepping& cohort, const Block& block, float for_tangents,
                  Tensor<float[Block::size]>& virials);
};

}  // namespace carom::detail
