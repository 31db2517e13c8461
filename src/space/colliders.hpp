#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include <carom/space.hpp>

#include "platform/id_pool.hpp"
#include "space/change_tracker.hpp"
#include "space/crowd.hpp"
#include "space/placed.hpp"
#include "space/pose.hpp"

namespace carom::detail::space {

using ColliderIdPool = IdPool<ColliderId, IdKind::collider>;

/// Calls `move` with the collider's shape, and takes the pivot along.
template <class Move>
void move_with_pivot(Collider& collider, const Move& move) {
  const Vec2d before = widened(position_of(collider.shape));
  move(collider.shape);
  if (collider.pivot)
    collider.pivot =
        narrowed(widened(*collider.pivot) + (widened(position_of(collider.shape)) - before));
}

/// What a space holds. It checks nothing: ids must be alive, and colliders have no fault. A call
/// that runs out of memory changes nothing.
class Colliders {
 public:
  [[nodiscard]] const SpaceOptions& options() const { return options_; }
  void set_options(const SpaceOptions& options);

  ColliderId add(const Collider& collider);
  /// For one that is empty: takes those ids. Each that is in use must then be given to `insert`.
  void adopt(ColliderIdPool ids);
  void insert(std::uint32_t index, const Collider& collider);
  void remove(ColliderId id);
  void set(std::uint32_t index, const Collider& collider);
  /// Calls `change` with the collider as it was given, to move it and turn it. That must not throw,
  /// and nor does this.
  template <class Change>
  void change(std::uint32_t index, const Change& change) {
    Placed& placed = colliders_[index];
    if (machine(index) != nullptr) {
      change(*machines_[index]);
      pose(*machines_[index], placed.shape);
    } else {
      auto whole = with_shape<Collider>(std::move(placed.shape), placed);
      change(whole);
      placed.shape = std::move(whole.shape);
    }
    crowds_[places_[index].crowd]->replace(cover_at(index), places_);
  }
  /// The same for its shape, which the pivot goes along with. If `change` throws, it must have
  /// changed nothing.
  template <class Change>
  void change_shape(std::uint32_t index, const Change& change) {
    if (machine(index) != nullptr) [[unlikely]] {
      move_with_pivot(*machines_[index], change);
      pose(*machines_[index], colliders_[index].shape);
    } else {
      change(colliders_[index].shape);
    }
    crowds_[places_[index].crowd]->replace(cover_at(index), places_);
  }

  /// It is told of no change by these: that is up to the caller.
  [[nodiscard]] ChangeTracker& tracker() { return tracker_; }
  [[nodiscard]] const ChangeTracker& tracker() const { return tracker_; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const ColliderIdPool& ids() const { return ids_; }
  /// These three have it as the caller gave it, and as steps have moved it since. The first is null
  /// unless it `is_machine`.
  [[nodiscard]] const Collider* machine(std::uint32_t index) const {
    return index < machines_.size() ? machines_[index].get() : nullptr;
  }
  [[nodiscard]] Collider given(std::uint32_t index) const {
    const Placed& placed = colliders_[index];
    return machine(index) != nullptr ? *machine(index) : with_shape<Collider>(placed.shape, placed);
  }
  [[nodiscard]] const Shape& given_shape(std::uint32_t index) const {
    return machine(index) != nullptr ? machine(index)->shape : colliders_[index].shape;
  }
  [[nodiscard]] const Placed& operator[](std::uint32_t index) const { return colliders_[index]; }
  /// By index. Those that are not in use have no layer.
  [[nodiscard]] std::span<const Placed> all() const { return colliders_; }

  /// Those that have any of the layers, in order of index.
  [[nodiscard]] std::vector<ColliderId> with(Layers layers) const;

  /// Visits the crowds that have any of those layers, each settled.
  void for_each_crowd(Layers layers, FunctionRef<void(const Crowd&)> visit) const;
  [[nodiscard]] std::span<const Place> places() const { return places_; }
  /// As `Tier::search`, for the colliders that have any of those layers.
  void search(const Tube& tube, Layers layers, Finder find) const;

 private:
  [[nodiscard]] Cover cover_at(std::uint32_t index) const {
    return cover_of(colliders_[index].shape, index);
  }
  /// All of a collider that needs memory, so that storing it cannot fail.
  struct Prepared {
    Placed posed;
    std::unique_ptr<Collider> given;
  };
  Prepared prepare(const Collider& collider, std::size_t index_limit);
  void store(std::uint32_t index, Prepared prepared, Crowd& crowd);
  Crowd& crowd_with_room_for(Layers layers);

  SpaceOptions options_;
  ColliderIdPool ids_;
  std::size_t size_ = 0;
  std::vector<Placed> colliders_;
  /// By index, for the few that are machines. It is empty until one is.
  std::vector<std::unique_ptr<Collider>> machines_;
  ChangeTracker tracker_;

  // The first search after a change settles what it needs.
  std::vector<std::unique_ptr<Crowd>> crowds_;
  mutable std::vector<Place> places_;
  mutable std::mutex settling_;
};

/// Whether it is a kind of shape that a mover may have.
inline bool can_slide(const Shape& shape) {
  const auto* const capsule = std::get_if<Capsule>(&shape);
  return std::holds_alternative<Rect>(shape) || std::holds_alternative<Circle>(shape) ||
         (capsule != nullptr && capsule->radius > 0);
}

/// Throws `Error` if a space under that tracker cannot have the collider.
void check_collider(const Collider& collider, const ChangeTracker& tracker);

/// Visits at least the disks that a mover's tube touches, as `for_each_piece` would.
using DiskSearch = FunctionRef<void(const Tube&, FunctionRef<double(ParticleId, const Convex&)>)>;

/// A world's way into its space.
class Tenancy {
 public:
  /// Null for a space that was moved from.
  static Colliders* inside(Space& space);
  static const Colliders* inside(const Space& space);
  /// That of the space, after a jump by `lead`, and among those disks too unless they are null.
  static SlideResult move_and_slide(Space& space, ColliderId id, Vec2 lead, Vec2 motion,
                                    const SlideOptions& options, const DiskSearch* disks);
};

}  // namespace carom::detail::space
