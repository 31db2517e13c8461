#include "events/loads.hpp"

#include <algorithm>
#include <cmath>

#include "obstacles/obstacles.hpp"

namespace carom::detail {

void Loads::begin_step(Detail detail, std::uint32_t index_limit, const Obstacles& obstacles) {
  detail_ = detail;
  obstacles_ = &obstacles;
  by_disk_.resize(detail == Detail::by_disk ? index_limit : 0);
  // Places from earlier steps stay, and are told by their sides.
  while (is_on() && places_.size() < first_obstacle + obstacles.index_limit()) places_.push_back(0);
}

void Loads::clear() {
  if (!is_on()) return;
  sums_ = {};
  added_ = {};
  std::ranges::fill(by_disk_, Virial{});
  side_impulses_.entries.clear();
  sides_.clear();
}

Loads::Side& Loads::side(std::uint32_t number) {
  std::uint32_t& place = places_[number];
  if (place >= sides_.size() || sides_[place].number != number) {
    place = static_cast<std::uint32_t>(sides_.size());
    sides_.push_back(
        {number, number < first_obstacle ? ColliderId() : obstacles_->id(number - first_obstacle)});
  }
  return sides_[place];
}

// Each value is rounded to about 2^-30 of the largest on its side. Then millions add up exactly.
void Loads::end_part() {
  if (side_impulses_.entries.empty()) return;
  for (const auto& [number, values] : side_impulses_.entries) {
    Side& own = side(number);
    for (std::size_t at = 0; at < values.size(); ++at)
      own.largest[at] = std::max(own.largest[at], std::abs(values[at]));
  }
  for (const auto& [number, values] : side_impulses_.entries) {
    Side& own = sides_[places_[number]];
    for (std::size_t at = 0; at < values.size(); ++at) {
      const double rounder = 0x1p22 * double{own.largest[at]};
      own.in_part[at] += (double{values[at]} + rounder) - rounder;
    }
  }
  for (Side& own : sides_) {
    for (std::size_t at = 0; at < own.sums.size(); ++at) own.sums[at] += own.in_part[at];
    own = {own.number, own.obstacle, own.sums};
  }
  side_impulses_.entries.clear();
}

void Loads::add(const Loads& rates, double time) {
  added_ += rates.virial() * time;
  for (std::size_t index = 0; index < std::min(by_disk_.size(), rates.by_disk_.size()); ++index)
    by_disk_[index] += rates.by_disk_[index] * time;
  for (const Side& other : rates.sides_) {
    Side& own = side(other.number);
    for (std::size_t at = 0; at < own.sums.size(); ++at) own.sums[at] += other.sums[at] * time;
  }
}

Virial Loads::virial() const {
  Virial total{sums_.xx.value(), sums_.xy.value(), sums_.yy.value()};
  return total += added_;
}

void Loads::Writer::against(std::uint32_t index, std::uint32_t side, Vec2d arm,
                            const Exchange& given) {
  add_to_total(virial_of(arm, given.impulse));
  add_to_disk(index, virial_of(arm, given.impulse));
  const auto [x, y] = geometry::narrowed(-given.impulse);
  side_impulses_.add({side, {x, y, static_cast<float>(given.heat)}});
}

void Loads::Writer::finish() {
  side_impulses_.finish();
  const std::scoped_lock lock(loads_.adding_);
  for (const auto part : {&Tensor<ExactSum>::xx, &Tensor<ExactSum>::xy, &Tensor<ExactSum>::yy})
    loads_.sums_.*part += sums_.*part;
}

}  // namespace carom::detail
