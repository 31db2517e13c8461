#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include <carom/space.hpp>

#include "platform/id_pool.hpp"
#include "space/change_tracker.hpp"
#include "space/crowd.hpp"

namespace carom::detail::space {

using ColliderIdPool = IdPool<ColliderId, IdKind::collider>;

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
  /// Calls `change` with the shape, which must not throw. Nor does this.
  template <class Change>
  void change_shape(std::uint32_t index, const Change& change) {
    change(colliders_[index].shape);
    crowds_[places_[index].crowd]->replace(cover_at(index), places_);
  }

  /// It is told of no change by these: that is up to the caller.
  [[nodiscard]] ChangeTracker& tracker() { return tracker_; }
  [[nodiscard]] const ChangeTracker& tracker() const { return tracker_; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const ColliderIdPool& ids() const { return ids_; }
  [[nodiscard]] const Collider& operator[](std::uint32_t index) const { return colliders_[index]; }
  /// By index. Those that are not in use have no layer.
  [[nodiscard]] std::span<const Collider> all() const { return colliders_; }

  /// Those that have any of the layers, in order of index.
  [[nodiscard]] std::vector<ColliderId> with(Layers layers) const;

  /// Visits the crowds that have any of those layers, each settled.
  void for_each_crowd(Layers layers, FunctionRef<void(const Crowd&)> visit) const;
  [[nodiscard]] std::span<const Place> places() const { return places_; }
  /// As `Tier::search`, for the colliders that have any of those layers.
  void search(const Capsule& capsule, Layers layers, Finder find) const;

 private:
  [[nodiscard]] Cover cover_at(std::uint32_t index) const {
    return cover_of(colliders_[index].shape, index);
  }
  Crowd& crowd_with_room_for(Layers layers);

  SpaceOptions options_;
  ColliderIdPool ids_;
  std::size_t size_ = 0;
  std::vector<Collider> colliders_;
  ChangeTracker tracker_;

  // The first search after a change settles what it needs.
  std::vector<std::unique_ptr<Crowd>> crowds_;
  mutable std::vector<Place> places_;
  mutable std::mutex settling_;
};

/// Throws `Error` if a space under that tracker cannot have the collider.
void check_collider(const Collider& collider, const ChangeTracker& tracker);

/// A world's way into its space.
class Tenancy {
 public:
  /// Null for a space that was moved from.
  static Colliders* inside(Space& space);
  static const Colliders* inside(const Space& space);
};

}  // namespace carom::detail::space
