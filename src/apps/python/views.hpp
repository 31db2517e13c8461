#pragma once

#include "apps/python/define.hpp"

namespace carom::python {

/// The NumPy arrays that look into a world's columns. Copies of it are one and the same.
///
/// Before the world moves or reorders its columns, it takes a copy of each that is still looked at,
/// and leaves the old memory to the view. So a view never dangles, and never races with a step.
class Views {
 public:
  explicit Views(Guarded<World> world) : world_(std::move(world)) {}

  /// Parts all views from the world, and makes them read-only, lest a write be lost unnoticed.
  void detach() const;

  static void bind(Module& module);

 private:
  /// What keeps a view's memory alive: the world, or once it is detached the column alone.
  struct Anchor {
    const void* data;
    std::shared_ptr<void> owner;
  };
  struct View {
    std::weak_ptr<Anchor> anchor;
    nb::weakref array;
  };

  [[nodiscard]] nb::object open(const auto& field) const;

  Guarded<World> world_;
  std::shared_ptr<std::vector<View>> views_ = std::make_shared<std::vector<View>>();
};

}  // namespace carom::python
