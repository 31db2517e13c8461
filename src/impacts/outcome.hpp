#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "impacts/history.hpp"
#include "obstacles/way.hpp"
#include "platform/buffer.hpp"
#include "platform/exact_sum.hpp"
#include "response/plane.hpp"
#include "response/virial.hpp"

namespace carom::detail {

/// What the hits of some disks add up to. No figure depends on the order of adding.
struct Tally {
  /// A hit between disks counts for both.
  std::uint64_t pair_hits = 0;
  ExactSum virial;
  std::uint64_t static_hits = 0;
  /// The most that one disk had.
  std::uint32_t most_hits = 0;

  /// The sum of n (n - 1) over the disks that are not collapsing, where n is their own hits on
  /// disks.
  std::uint64_t crowding = 0;
  /// The most `own_hits` of a disk that is not collapsing, and of one that is.
  std::int32_t busiest = 0;
  std::int32_t busiest_collapsing = 0;
  /// All the traits that some disk has.
  Traits traits = 0;

  void add(const History& disk, std::uint32_t its_static_hits, Traits its_traits) {
    const auto its_pair_hits =
        static_cast<std::uint32_t>(static_cast<std::int32_t>(disk.pair_hits));
    pair_hits += its_pair_hits;
    virial.add(disk.virial);
    static_hits += its_static_hits;
    most_hits = std::max(most_hits, its_pair_hits + its_static_hits);
    if ((its_traits & collapsing) != 0) [[unlikely]] {
      busiest_collapsing = std::max(busiest_collapsing, disk.own_hits());
    } else {
      busiest = std::max(busiest, disk.own_hits());
      const std::uint32_t on_disks = static_cast<std::uint32_t>(disk.own_hits()) - its_static_hits;
      crowding += on_disks * on_disks - on_disks;
    }
    traits |= its_traits;
  }

  Tally& operator+=(const Tally& more) {
    pair_hits += more.pair_hits;
    virial += more.virial;
    static_hits += more.static_hits;
    most_hits = std::max(most_hits, more.most_hits);
    crowding += more.crowding;
    busiest = std::max(busiest, more.busiest);
    busiest_collapsing = std::max(busiest_collapsing, more.busiest_collapsing);
    traits |= more.traits;
    return *this;
  }
};

/// A hit as it was resolved.
struct Report {
  float time;
  /// As in `Prediction`.
  std::uint32_t row;
  std::uint32_t other;
  Vec2 centre;
  /// The other disk's centre less that, or the normal of a wall or an obstacle.
  Vec2 offset;
  float impulse;
  /// For two disks.
  float radius = 0;
  float other_radius = 0;
};

/// For `Loads`: the virial of a hit between disks, or if those are by disk, that row's share of it.
struct HitVirial {
  std::uint32_t row;
  Tensor<float> virial;
};

/// For `Loads` and `ThermalWalls`: a hit on a wall or an obstacle.
struct Bounce {
  /// As in `Prediction`.
  std::uint32_t row;
  std::uint32_t other;
  /// 0 for a sink, as the disk is gone.
  Vec2 arm;
  Exchange given;
};

/// A disk that has had all the hits that a part allows. It ends the part as it was at the last.
struct Stall {
  std::uint32_t row;
  Vec2 position;
  Vec2 velocity;
};

/// The path that a disk ends the part on.
struct NewPath {
  std::uint32_t row;
  Vec2 origin;
  Vec2 velocity;
  float spin;
};

/// What a tile has to say of its own disks, by the world's rows.
struct Outcome {
  Tally tally;
  Buffer<NewPath> paths;
  Buffer<Report> reports;
  Buffer<HitVirial> virials;
  Buffer<Bounce> bounces;
  Buffer<Stall> stalls;
  /// The ways that were not followed exactly.
  Buffer<Way> unsure;
  /// The disks that need lasting contacts.
  Buffer<std::uint32_t> collapsed;

  /// Of the lists that grow with each hit.
  using Sizes = std::array<std::size_t, 5>;
  [[nodiscard]] Sizes sizes() const {
    return {reports.size(), virials.size(), bounces.size(), stalls.size(), unsure.size()};
  }
  void cut_back(const Sizes& to) {
    reports.resize(to[0]);
    virials.resize(to[1]);
    bounces.resize(to[2]);
    stalls.resize(to[3]);
    unsure.resize(to[4]);
  }
  void clear() {
    tally = {};
    paths.clear();
    collapsed.clear();
    cut_back({});
  }
};

}  // namespace carom::detail
