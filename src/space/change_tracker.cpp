#include "space/change_tracker.hpp"

#include "geometry/pieces.hpp"
#include "platform/fail.hpp"

namespace carom::detail::space {

void check_obstacle(const Shape& shape, Vec2 period) {
  if (period == Vec2{}) return;
  const auto [low, high] = geometry::hull_of(shape).bounds();
  const auto check_axis = [](std::string_view axis, double from, double to, float length) {
    // A row of tiles may end a rounding error beyond the edge.
    const double rounding = double{length} * 0x1p-21;
    if (length == 0 || (from >= -rounding && to <= double{length} + rounding)) return;
    fail("the obstacle reaches from ", axis, " = ", static_cast<float>(from), " to ",
         static_cast<float>(to), ", but must not cross a periodic edge: keep it within 0 to ",
         length, ", or split it in two");
  };
  check_axis("x", low.x, high.x, period.x);
  check_axis("y", low.y, high.y, period.y);
}

void ChangeTracker::grant(const void* holder, Vec2 period, std::size_t index_limit) {
  changes_.reserve(index_limit);
  if (places_.size() < index_limit) places_.resize(index_limit, unchanged);
  if (holder != holder_) {
    forget_changes();
    rides.clear();
  }
  holder_ = holder;
  period_ = period;
}

void ChangeTracker::reserve(std::size_t index_limit) {
  if (holder_ != nullptr) grant(holder_, period_, index_limit);
}

void ChangeTracker::forget_changes() {
  for (const Change& change : changes_) places_[change.index] = unchanged;
  changes_.clear();
  digs.clear();
  for (Ride& ride : rides) ride.followed = {};
}

void ChangeTracker::end_rides_of(std::uint32_t index) {
  std::erase_if(rides, [&](const Ride& ride) {
    return ride.rider.index == index || ride.ground.index == index;
  });
}

ChangeTracker::Change& ChangeTracker::change_of(std::uint32_t index) {
  if (places_[index] == unchanged) {
    places_[index] = static_cast<std::uint32_t>(changes_.size());
    changes_.push_back({index, {}});
  }
  return changes_[places_[index]];
}

}  // namespace carom::detail::space
