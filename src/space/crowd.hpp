#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "platform/executor.hpp"
#include "space/tier.hpp"

namespace carom::detail::space {

/// Where a collider is indexed.
struct Place {
  static constexpr std::uint8_t loose = 254;
  static constexpr std::uint8_t nowhere = 255;

  /// Among the loose ones.
  std::uint32_t slot = 0;
  std::uint8_t crowd = 0;
  /// Its number, or one of those two.
  std::uint8_t tier = nowhere;
};

/// Is given an index, and returns the cover that goes with it now.
using CoverAt = FunctionRef<Cover(std::uint32_t index)>;

/// The index of the colliders that have one set of layers.
///
/// A collider that is added or changed is *loose*, in a plain list. Its old circles stay in their
/// tier, and are passed over. Once a search finds many loose, they are built into a tier together
/// with all smaller ones. Each tier holds eight times as many as the last, so what seldom moves
/// sinks to a large one and is left alone. That keeps both ways of working cheap: moving all and
/// then searching, and moving and searching by turns.
///
/// `places` are those of the whole space, by index.
class Crowd {
 public:
  explicit Crowd(std::uint8_t number) : number_(number) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  /// All that its colliders have, or had since it was last empty.
  [[nodiscard]] Layers layers() const { return layers_; }

  /// After this, that many calls of `insert` cannot fail. Nothing else but `settle` ever can.
  void reserve(std::size_t more) { loose_.reserve(size_ + more); }
  void insert(Cover cover, Layers layers, std::span<Place> places);
  void erase(std::uint32_t index, std::span<Place> places);
  void replace(Cover cover, std::span<Place> places) {
    if (const Place place = places[cover.index()]; place.tier == Place::loose) {
      loose_[place.slot] = cover;
    } else {
      --counts_[place.tier].held;
      add_loose(cover, places);
    }
  }
  /// Makes all loose.
  void loosen(CoverAt cover_at, std::span<Place> places);
  void clear();

  /// It must be settled for a search. Many threads may ask this while one settles it.
  [[nodiscard]] bool is_settled() const { return is_settled_.load(std::memory_order_acquire); }
  /// `colliders` are by index, and are needed only for long covers.
  void settle(const Executor& executor, CoverAt cover_at, std::span<const Placed> colliders,
              std::span<Place> places, float cell_size);

  /// As `Tier::search`.
  double search(const Trail& trail, double limit, std::span<const Place> places, Finder find) const;

  [[nodiscard]] std::span<const Cover> loose() const { return loose_; }
  /// Calls `visit(tier, here)` for each that is in use, with the place of those that are still in
  /// it.
  template <class Visit>
  void for_each_tier(const Visit& visit) const {
    for (std::uint8_t number = 0; number < most_tiers; ++number) {
      if (counts_[number].held > 0) visit(tiers_[number], Place{0, number_, number});
    }
  }

 private:
  static constexpr std::uint8_t most_tiers = 8;

  /// Of the colliders that a tier was built with, it still holds some.
  struct Count {
    std::uint32_t built = 0;
    std::uint32_t held = 0;
  };

  void add_loose(Cover cover, std::span<Place> places) {
    places[cover.index()].slot = static_cast<std::uint32_t>(loose_.size());
    places[cover.index()].tier = Place::loose;
    loose_.push_back(cover);
    is_settled_.store(false, std::memory_order_relaxed);
  }
  void loosen_tier(std::uint8_t number, CoverAt cover_at, std::span<Place> places);

  std::uint8_t number_;
  Layers layers_ = 0;
  std::size_t size_ = 0;
  std::atomic<bool> is_settled_ = true;
  Buffer<Cover> loose_;
  std::array<Count, most_tiers> counts_;
  std::array<Tier, most_tiers> tiers_;
};

/// Another crowd may be settling, which changes all of its places but their `crowd`. The atomic
/// load keeps the compiler from reading both fields at once.
inline bool is_in_tier(const Place& place, Place here) {
  return place.crowd == here.crowd && load_relaxed(place.tier) == here.tier;
}

}  // namespace carom::detail::space
