#include "space/crowd.hpp"

namespace carom::detail::space {
namespace {

/// Testing this many costs about as much as a lookup in a tier.
constexpr std::size_t most_loose = 32;

std::size_t capacity_of(std::uint8_t tier) { return std::size_t{256} << (3U * tier); }

}  // namespace

void Crowd::insert(Cover cover, Layers layers, std::span<Place> places) {
  layers_ = size_++ == 0 ? layers : layers_ | layers;
  places[cover.index()].crowd = number_;
  add_loose(cover, places);
}

void Crowd::erase(std::uint32_t index, std::span<Place> places) {
  const Place place = places[index];
  if (place.tier == Place::loose) {
    const Cover last = loose_[loose_.size() - 1];
    loose_[place.slot] = last;
    places[last.index()].slot = place.slot;
    loose_.pop_back();
  } else {
    --counts_[place.tier].held;
  }
  places[index].tier = Place::nowhere;
  --size_;
  is_settled_.store(false, std::memory_order_relaxed);
}

void Crowd::loosen_tier(std::uint8_t number, CoverAt cover_at, std::span<Place> places) {
  if (counts_[number].held > 0) {
    for (const std::uint32_t index : tiers_[number].indices()) {
      if (is_in_tier(places[index], {0, number_, number})) {
        add_loose(cover_at(index), places);
      }
    }
  }
  counts_[number] = {};
}

void Crowd::clear() {
  size_ = 0;
  loose_.clear();
  counts_ = {};
}

void Crowd::loosen(CoverAt cover_at, std::span<Place> places) {
  for (std::uint8_t number = 0; number < most_tiers; ++number)
    loosen_tier(number, cover_at, places);
}

void Crowd::settle(const Executor& executor, CoverAt cover_at, std::span<const Placed> colliders,
                   std::span<Place> places, float cell_size) {
  for (std::uint8_t number = 0; number < most_tiers; ++number) {
    if (2 * counts_[number].held < counts_[number].built) loosen_tier(number, cover_at, places);
  }
  if (loose_.size() > most_loose) {
    std::uint8_t number = 0;
    loosen_tier(number, cover_at, places);
    while (loose_.size() > capacity_of(number)) loosen_tier(++number, cover_at, places);

    tiers_[number].build(executor, loose_, colliders, cell_size);
    for (const Cover& cover : loose_) places[cover.index()].tier = number;
    counts_[number].built = counts_[number].held = static_cast<std::uint32_t>(loose_.size());
    loose_.clear();
  }
  is_settled_.store(true, std::memory_order_release);
}

double Crowd::search(const Trail& trail, double limit, std::span<const Place> places,
                     Finder find) const {
  for (const Cover& cover : loose_) {
    if (trail.nearest(cover.ball) >= 0 && limit >= 0) limit = find(cover.index());
  }
  for_each_tier([&](const Tier& tier, Place here) {
    tier.search(trail, limit, [&](std::uint32_t index) {
      if (counts_[here.tier].held == counts_[here.tier].built || is_in_tier(places[index], here))
        limit = find(index);
      return limit;
    });
  });
  return limit;
}

}  // namespace carom::detail::space
