#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <carom/collider.hpp>
#include <carom/drawing.hpp>
#include <carom/execution.hpp>
#include <carom/shapes.hpp>
#include <carom/slide.hpp>

namespace carom {

namespace detail::space {
class Tenancy;
}

/// For a `Space`.
struct SpaceOptions {
  /// For queries and pairs.
  Touching touching = Touching::ignored;
  /// The least side of a cell; larger colliders get larger cells. 0 chooses it for each layer, from
  /// the sizes and the spacing. It changes the speed, and never a result.
  float cell_size = 0;
  /// The most threads to take from the caller's oneTBB arena, or from `parallel_for`. 0 takes all.
  int threads = 0;
  Simd simd = Simd::best;
  /// A search that finds more pairs close together is refused. 0 stands for 2^26, or 16 a collider
  /// if that is more.
  std::uint64_t max_pairs = 0;
  ParallelFor parallel_for = {};

  friend bool operator==(const SpaceOptions&, const SpaceOptions&) = default;
};

/// Colliders that the caller moves: detection with no response.
///
/// A search finds only the colliders that have any of its `layers`, which are a group. Results
/// depend only on the colliders and their ids. Many threads may call the const members at once; any
/// other call needs the space alone. A stale id, or a shape or vector that `overlaps` would refuse,
/// throws `Error`.
class Space {
 public:
  /// Throws `Error` if an option is out of range.
  explicit Space(const SpaceOptions& options = {});
  /// A space that was moved from can only be assigned to or destroyed.
  Space(Space&& other) noexcept;
  Space& operator=(Space&& other) noexcept;
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  ~Space();

  [[nodiscard]] const SpaceOptions& options() const;
  /// Throws `Error` if an option is out of range.
  void set_options(const SpaceOptions& options);

  /// Until a collider is removed, indices count up from 0.
  ColliderId add(const Collider& collider);
  /// Adds all of them, or none. The ids are in the same order.
  std::vector<ColliderId> add(std::span<const Collider> colliders);
  void remove(ColliderId id);
  /// Removes all of them, or none. Throws `Error` if one comes twice.
  void remove(std::span<const ColliderId> ids);

  /// The number of colliders.
  [[nodiscard]] std::size_t size() const;
  /// False for a stale id, for which it does not throw.
  [[nodiscard]] bool contains(ColliderId id) const;
  /// The id of the collider that has this index now. Throws `Error` if none has.
  [[nodiscard]] ColliderId id(std::uint32_t index) const;
  /// Above every index that has been handed out: the length for the caller's own arrays.
  [[nodiscard]] std::size_t index_limit() const;
  /// The colliders of a group, in order of index.
  [[nodiscard]] std::vector<ColliderId> ids(Layers layers = all_layers) const;

  [[nodiscard]] Collider get(ColliderId id) const;
  /// These take effect at once, and keep the id.
  void set(ColliderId id, const Collider& collider);
  void set_shape(ColliderId id, const Shape& shape);
  /// The position is as for `position_of`.
  void move_to(ColliderId id, Vec2 position);
  void move_by(ColliderId id, Vec2 offset);
  /// These move all of them, or none. They throw `Error` if one comes twice, or the lengths differ.
  void move_to(std::span<const ColliderId> ids, std::span<const Vec2> positions);
  void move_by(std::span<const ColliderId> ids, std::span<const Vec2> offsets);

  /// These clear or set the pixels of a mask collider whose centres lie in the shape. The time goes
  /// with the shape's area, unless you still hold a copy of the mask: that keeps its pixels. They
  /// throw `Error` if the collider is no mask.
  void carve(ColliderId id, const Shape& shape);
  void fill(ColliderId id, const Shape& shape);

  /// The colliders that overlap the shape, in order of index.
  [[nodiscard]] std::vector<ColliderId> query(const Shape& shape, Layers layers = all_layers,
                                              const ColliderFilter& filter = {}) const;
  /// Those that overlap a collider, other than itself.
  [[nodiscard]] std::vector<ColliderId> query(ColliderId id, Layers layers = all_layers,
                                              const ColliderFilter& filter = {}) const;

  /// Each pair that overlaps, with one collider from each group, once and in order of the indices.
  /// If both are in both groups, the lower index is first. Throws `Error` beyond `max_pairs`.
  [[nodiscard]] std::vector<ColliderPair> pairs(Layers first, Layers second,
                                                const ColliderPairFilter& filter = {}) const;
  /// Uses up each collider of the first group at its first hit: goes through those pairs, and
  /// removes each `first`. Returns the pairs that did so. A collider that is used up is in no later
  /// pair, and `filter` is not asked about it again.
  std::vector<ColliderPair> consume(Layers first, Layers second,
                                    const ColliderPairFilter& filter = {});

  /// The first collider that `sweep` hits; of several at once, that with the lowest index.
  [[nodiscard]] std::optional<ColliderCastHit> cast(const Shape& shape, Vec2 motion,
                                                    Layers layers = all_layers,
                                                    const ColliderFilter& filter = {}) const;
  /// All of them, in that order.
  [[nodiscard]] std::vector<ColliderCastHit> cast_all(const Shape& shape, Vec2 motion,
                                                      Layers layers = all_layers,
                                                      const ColliderFilter& filter = {}) const;
  /// The same for a collider, which does not hit itself, and is not moved.
  [[nodiscard]] std::optional<ColliderCastHit> cast(ColliderId id, Vec2 motion,
                                                    Layers layers = all_layers,
                                                    const ColliderFilter& filter = {}) const;
  [[nodiscard]] std::vector<ColliderCastHit> cast_all(ColliderId id, Vec2 motion,
                                                      Layers layers = all_layers,
                                                      const ColliderFilter& filter = {}) const;

  /// Moves a collider until it meets something solid, and then along that. On ground it keeps its
  /// sideways motion and does not slip; it does not climb what is steeper. Throws `Error` unless it
  /// is an unturned rectangle, a circle or a capsule, with an area.
  SlideResult move_and_slide(ColliderId id, Vec2 motion, const SlideOptions& options = {});
  /// Where that would take a shape. It moves nothing.
  [[nodiscard]] SlideResult slide(const Shape& shape, Vec2 motion,
                                  const SlideOptions& options = {}) const;

  /// The outlines, for any renderer or for `to_svg`.
  [[nodiscard]] Drawing draw(const DrawOptions& options = {}) const;

 private:
  friend class detail::space::Tenancy;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
