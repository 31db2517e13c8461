#pragma once

#include <cstdint>

#include "grid/circles.hpp"
#include "impacts/path.hpp"
#include "platform/buffer.hpp"
#include "platform/function_ref.hpp"
#include "response/mobility.hpp"

namespace carom::detail {

/// The stretch of a part for which the contacts have given some disks their paths. Before the
/// first, it lies in the past.
struct Substep {
  float since = -1;
  float until = -1;
};

/// What the event loop asks about the *constrained* disks: those that lasting contacts act on.
///
/// Contacts give them a kick as each substep begins. In between they fly like any other disk, so
/// one that is supported makes a tiny hop in each. Disks whose substeps begin together are a
/// *cohort*. All rows are the world's.
class Constraints {
 public:
  [[nodiscard]] std::size_t cohort_count() const { return substep_by_cohort.size(); }
  [[nodiscard]] std::uint32_t cohort_of(std::uint32_t row) const { return cohort_by_row[row]; }
  [[nodiscard]] Substep substep_of(std::uint32_t row) const {
    return substep_by_cohort[cohort_by_row[row]];
  }
  /// The path that its last kick gave it.
  [[nodiscard]] virtual Path path_of(std::uint32_t row) const = 0;
  /// A swept bound that holds for as long as it is not *displaced*: hit, or moved out of its skin.
  [[nodiscard]] virtual Ball bound_of(std::uint32_t row) const = 0;
  [[nodiscard]] virtual bool has_rods(std::uint32_t row) const = 0;
  /// Visits the rows that its rods would take along.
  virtual void for_each_on_rods(std::uint32_t row,
                                FunctionRef<void(std::uint32_t)> visit) const = 0;
  /// Its mobility, with those disks in tow.
  [[nodiscard]] virtual Mobility<double> with_rods(std::uint32_t row,
                                                   Mobility<double> own) const = 0;
  /// What those rods pass on to the second disk, of a change to the first one's velocity.
  [[nodiscard]] virtual Vec2d passed_on(Pair rows, Vec2d change) const = 0;
  /// The acceleration that its springs give it, in about this substep.
  [[nodiscard]] virtual Vec2d pull_of_springs(std::uint32_t row) const = 0;
  /// Whether the two are on the contacts' neighbour list, or a link keeps them from colliding.
  [[nodiscard]] virtual bool are_listed(Pair rows) const = 0;

  struct ListedHit {
    Pair rows;
    Vec2 normal;
    float approach;
    float restitution;
    /// In the smaller radius.
    float overlap;
    bool were_touching;
    bool is_collapsing;
    bool is_elastic;
  };
  /// Whether the contacts take it. If not, it is an impact.
  [[nodiscard]] virtual bool takes(const ListedHit& hit) const = 0;

 protected:
  ~Constraints() = default;

  Buffer<std::uint8_t> cohort_by_row;
  Buffer<Substep> substep_by_cohort;
};

/// What the contacts leave to the event loop in a substep of one cohort.
struct Handover {
  Buffer<std::uint32_t> displaced;
  /// Listed pairs that may have an impact, and disks that may have one on a wall or an obstacle.
  Buffer<Pair> pairs;
  Buffer<std::uint32_t> at_obstacles;

  [[nodiscard]] bool empty() const {
    return displaced.empty() && pairs.empty() && at_obstacles.empty();
  }
  void clear() {
    displaced.clear();
    pairs.clear();
    at_obstacles.clear();
  }
};

/// A constrained disk that has had impacts in a substep, as it is at that substep's end.
struct HitDisk {
  std::uint32_t row;
  Vec2d position;
  Vec2d velocity;
  float spin;
  /// If so, the contacts must take whatever hits of it they can.
  bool is_collapsing;
  bool is_removed;
};

}  // namespace carom::detail
