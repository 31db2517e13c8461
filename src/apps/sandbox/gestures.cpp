#include "apps/sandbox/gestures.hpp"

#include <algorithm>
#include <utility>

namespace carom::sandbox {
namespace {

/// In seconds. The two fingers of a pinch land within the first, and a tap acts for the second.
constexpr double wait_for_second_finger = 0.15;
constexpr double shortest_drag = 0.1;

}  // namespace

void Gestures::press(std::int64_t id, Pointer pointer, Vec2 at) {
  release(id);
  const bool drags = held_.empty() && pointer != Pointer::other_button;
  drag_ = drags ? std::optional(Drag{at, at}) : std::nullopt;
  drag_seconds_.reset();
  delay_ = pointer == Pointer::finger ? wait_for_second_finger : 0;
  held_.push_back({id, at});
}

void Gestures::move(std::int64_t id, Vec2 to, Camera& camera) {
  const auto moved = std::ranges::find(held_, id, &Held::id);
  if (moved == held_.end()) return;
  const Vec2 from = std::exchange(moved->at, to);
  if (drag_) {
    drag_->to = to;
  } else if (held_.size() == 1) {
    camera.pan(to - from);
  } else {
    const Vec2 other = held_[moved == held_.begin() ? 1 : 0].at;
    camera.pan((to - from) / 2);
    if (from != other && to != other)
      camera.zoom((to + other) / 2, length(to - other) / length(from - other));
  }
}

void Gestures::release(std::int64_t id) {
  std::erase_if(held_, [&](const Held& one) { return one.id == id; });
}

std::optional<Drag> Gestures::take_drag(double seconds) {
  if (!drag_) return std::nullopt;

  // The time up to the first frame may have passed before the press.
  const double age = drag_seconds_ ? *drag_seconds_ + seconds : 0;
  drag_seconds_ = age;
  if (held_.empty()) delay_ = std::min(delay_, age);
  if (age < delay_) return std::nullopt;
  const Drag drag = *drag_;
  drag_->from = drag.to;
  if (held_.empty() && age >= delay_ + shortest_drag) drag_.reset();
  return drag;
}

}  // namespace carom::sandbox
