#pragma once

#include <cstdint>
#include <vector>

#include <carom/statistics.hpp>

#include "dynamics/claims.hpp"
#include "dynamics/contacts/members.hpp"
#include "dynamics/impact_kernels.hpp"
#include "dynamics/last_hits.hpp"
#include "dynamics/obstacles/impacts.hpp"
#include "dynamics/reaches.hpp"
#include "dynamics/step.hpp"

namespace carom::detail {

/// Takes the hits of one part, in rounds.
///
/// A round takes every foreseen hit that is the earliest for both of its disks. Each struck disk
/// then forgets its other hits, and looks up new ones. A gas needs about ten rounds, each a third
/// as large as the one before.
class Rounds {
 public:
  /// Starts a part, on a grid that has binned its reaches, and will sort into `disks`. The step
  /// must outlast the part.
  void begin(const Step& step, const Part& part, const Grid& grid, Columns& disks);
  /// Takes in rows that have just been sorted. Tasks may call it together.
  void load(Range rows);
  [[nodiscard]] Circles reaches() const { return reaches_.circles(); }

  /// Foresees the hits among the strips' pairs, and at walls. Pairs of two members are taken out of
  /// the strips. Disks that turn out to be stuck in each other, or to settle on a wall, become
  /// members.
  void foresee(const Executor& executor, Strips& strips, Members& members);
  /// If there are members: once the columns hold where they end the part, gives them the paths that
  /// lead there. `since` has the time of each one's last impact, by row. Throws `TooManyPairs`.
  void take_over(const Executor& executor, Strips& strips, const float* since);
  /// Takes the foreseen hits, and all that follow from those. It uses up the strips' pairs, and
  /// adds to the statistics. Throws `TooManyPairs`.
  void run(const Executor& executor, Strips& strips, Statistics& statistics);
  /// Appends the indices of the disks whose hits it gave up on.
  void list_recruits(const Strips& strips, Buffer<std::uint32_t>& indices) const;

  /// The collisions that shorter parts would have shared out: not those of disks that began
  /// by overlapping.
  [[nodiscard]] std::uint64_t spread_hits() const { return spread_hits_; }
  /// The pairs that `foresee` timed.
  [[nodiscard]] std::uint64_t first_pairs() const { return first_pairs_; }
  /// How near that came to a bound on its work, from 0. At 1 it stopped.
  [[nodiscard]] double load() const { return load_; }
  /// Whether a disk was struck so hard that its reach had to be cut short.
  [[nodiscard]] bool outran_period() const { return outran_period_; }

  /// Writes back where the rows' last paths start. Tasks may call it together.
  void store(Range rows) const;
  /// Whether there are disks whose ways it cannot vouch for.
  [[nodiscard]] bool has_doubts(const Strips& strips) const;
  /// Once those have flown to the part's end: keeps them out of the obstacles.
  void guard(const Executor& executor, const Strips& strips, Statistics& statistics);

 private:
  /// A strip's share of the work. Its hits may be those of any disks.
  struct alignas(64) Share {
    Buffer<Hit> foreseen;
    /// This round's hits between disks, and at walls or obstacles.
    Buffer<Hit> won;
    Buffer<Hit> at_walls;
    /// The disks of this round's hits: each `a` of `won`, then each `b`, then those at walls.
    Buffer<std::uint32_t> struck;
    CircleColumns struck_reaches;
    Buffer<std::uint32_t> near_walls;
    Buffer<std::uint32_t> new_strays;
    /// Disks that need lasting contacts: first for this part, and later for the next.
    Buffer<std::uint32_t> recruits;
    ObstacleImpacts::Doubts doubts;
    bool struck_a_stray = false;
    bool outran_period = false;
    double virial = 0;
    std::uint64_t spread_hits = 0;
    /// The latest hit that its own foreseen ones let the next round take.
    float horizon = 0;

    void reserve(std::size_t rows);
  };

  void prepare(const Executor& executor, const Strips& strips);
  void foresee_first(Share& share, const Strip& strip);
  static void find_lasting(Share& share);
  void take_over_rows(Share& share, Range rows, const float* since);
  void give_up_lasting(Share& share, std::size_t first) const;
  void pick_winners(Share& share) const;
  void take_hits(Share& share);
  void find_reaches(Share& share) const;
  void renew_reaches(Share& share);
  void foresee_again(std::size_t turn, bool uncommon_ask, Buffer<Pair>& pairs, PairBudget& budget);
  void meet_uncommon_in_reverse(std::size_t turn, const Askers& struck, Buffer<Pair>& pairs,
                                PairBudget& budget) const;
  void foresee_pairs(Share& share, const Buffer<Pair>& pairs, bool are_struck) const;
  void foresee_point_blank(Share& share, const Buffer<Pair>& pairs, std::size_t first) const;
  void foresee_barriers(Share& share, const Askers& disks, bool is_first);
  [[nodiscard]] std::optional<Hit> foresee_wall(std::uint32_t row, bool may_last) const;
  void before_strikes(Share& share);
  void report(const Hit& hit, Journal::Writer& writer) const;
  void take_volleys(Statistics& statistics);
  void take_volley(std::span<const Hit> hits, Statistics& statistics);
  void take_barriers(Share& share);
  void stop_removed(const Share& share);
  void doubt_foreseen();
  [[nodiscard]] bool is_removed_on_hit(std::uint32_t row) const {
    return (*step_->kinds)[disks_.tag_of(row)].removed_on_hit;
  }
  void claim(Share& share, bool shared);
  void count_round(Statistics& statistics);
  /// Returns the work done.
  std::uint64_t gather_strays(const Executor& executor);

  const ImpactKernels* kernel_ = nullptr;
  const Step* step_ = nullptr;
  const Grid* grid_ = nullptr;
  Part part_{};
  DiskPointers disks_{};
  const Members* members_ = nullptr;
  std::uint64_t first_pairs_ = 0;
  std::uint64_t max_pairs_ = 0;
  std::uint32_t round_ = 0;
  float lead_ = 0;
  float horizon_ = 0;
  std::uint64_t spread_hits_ = 0;
  double load_ = 0;
  bool outran_period_ = false;

  Buffer<Path> paths_;
  LastHits last_hits_;
  Reaches reaches_;
  Claims claims_;
  ObstacleImpacts at_obstacles_;
  Buffer<Hit> volleys_;
  std::vector<Share> shares_;
  /// The shares that have foreseen hits.
  Buffer<std::uint32_t> busy_;
};

}  // namespace carom::detail
