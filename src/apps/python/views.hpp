#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <nanobind/nanobind.h>

#include <carom/world.hpp>

namespace carom::python {

/// The NumPy arrays that look into a world's columns.
///
/// Before the world moves or reorders its columns, it takes a copy of each that is still looked at,
/// and leaves the old memory to the view. So a view never dangles, and never races with a step.
class Views {
 public:
  /// The column of `World::particles` with that name.
  nanobind::object open(const std::shared_ptr<World>& world, std::string_view column);
  /// Parts all views from the world, and makes them read-only, lest a write be lost unnoticed.
  void detach(World& world);

 private:
  /// What keeps a view's memory alive: the world, or once it is detached the column alone.
  struct Anchor {
    const void* data;
    std::shared_ptr<void> owner;
  };
  struct View {
    std::weak_ptr<Anchor> anchor;
    nanobind::weakref array;
  };

  template <class Number>
  nanobind::object open(const std::shared_ptr<World>& world, std::span<Number> column);

  std::vector<View> views_;
};

}  // namespace carom::python
