#pragma once

#include <cstdint>
#include <vector>

#include <carom/statistics.hpp>

#include "dynamics/contacts/members.hpp"
#include "dynamics/obstacles/impacts.hpp"
#include "dynamics/rounds/claims.hpp"
#include "dynamics/rounds/impact_kernels.hpp"
#include "dynamics/rounds/last_hits.hpp"
#include "dynamics/rounds/reaches.hpp"
#include "dynamics/rounds/share.hpp"
#include "dynamics/rounds/territories.hpp"
#include "dynamics/step.hpp"
#include "platform/scratch_pool.hpp"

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
  void foresee(Strips& strips, Members& members);
  /// If there are members: once the columns hold where they end the part, gives them the paths that
  /// lead there. `since` has the time of each one's last impact, by row. Throws `TooManyPairs`.
  void take_over(const Strips& strips, const float* since);
  /// Takes the foreseen hits, and all that follow from those. It adds to the statistics. Throws
  /// `TooManyPairs`.
  void run(const Strips& strips, Statistics& statistics);
  /// Appends the indices of the disks whose hits it gave up on.
  void list_recruits(const Strips& strips, Buffer<std::uint32_t>& indices) const;

  /// The collisions that shorter parts would have shared out: not those of disks that began
  /// by overlapping.
  [[nodiscard]] std::uint64_t spread_hits() const { return spread_hits_; }
  /// The pairs that `foresee` timed.
  [[nodiscard]] std::uint64_t first_pairs() const { return first_pairs_; }
  /// How near that came to a bound on its work, from 0. At 1 it stopped.
  [[nodiscard]] double effort() const { return effort_; }
  /// Whether a disk was struck so hard that its reach had to be cut short.
  [[nodiscard]] bool outran_period() const { return outran_period_; }

  /// Writes back where the rows' last paths start. Tasks may call it together.
  void store(Range rows) const;
  /// Whether there are disks whose ways it cannot vouch for.
  [[nodiscard]] bool has_doubts(const Strips& strips) const;
  /// Once those have flown to the part's end: keeps them out of the obstacles.
  void guard(const Strips& strips, Statistics& statistics);

 private:
  [[nodiscard]] const Executor& executor() const { return step_->executor; }
  [[nodiscard]] PairBudget new_budget() const { return {step_->search.max_pairs, grid_->size()}; }
  [[nodiscard]] bool is_member(std::uint32_t row) const {
    return !members_->empty() && members_->has(row);
  }
  void sift_by_layer(Buffer<Pair>& pairs) const {
    step_->layering->sift(pairs, [&](std::uint32_t row) { return disks_.tag[row]; });
  }

  // rounds.cpp
  void start_numbering(std::uint32_t rows);
  void prepare(const Strips& strips);
  void join_small_shares();
  /// Returns the work done.
  std::uint64_t take_round(Statistics& statistics);
  void foresee_first(Share& share, const Strip& strip);
  void claim(Share& share, std::uint32_t round, bool shared);
  [[nodiscard]] float horizon_of(std::span<const Hit> hits) const;
  [[nodiscard]] float common_horizon() const;
  void pick_winners(Share& share, std::uint32_t round, float horizon) const;
  void take_hits(Share& share, std::uint32_t round, float horizon);
  void find_reaches(Share& share) const;
  void renew_reaches(Share& share);
  [[nodiscard]] bool outruns_period(const Share& share) const;
  void count(const Tally& tally, Statistics& statistics);
  /// Returns the work done.
  std::uint64_t gather_strays();
  void foresee_again(std::size_t turn, bool uncommon_ask, PairBudget& budget);
  void ask_from_uncommon(std::size_t turn, std::uint32_t since_round, PairBudget& budget,
                         Buffer<Pair>& pairs) const;
  void meet_common(Share& share, std::uint32_t round, PairBudget& budget) const;
  void foresee_found(Share& share) const;
  void foresee_pairs(Share& share, const Buffer<Pair>& pairs, bool are_struck) const;

  // local_rounds.cpp
  /// Returns the work done.
  std::uint64_t run_locally(const Strips& strips, Statistics& statistics);
  void freeze_borders(const Strips& strips);
  void freeze_unless_within(const Territory& territory, std::span<const Hit> hits);
  void move_in(const Territory& territory, Share& local);
  Tally run_in(const Territory& territory, std::uint32_t first_round, Share& local);
  void defer_far_lookups(Share& local);
  void move_out(const Share& local, std::uint32_t strip_rows);
  std::uint64_t catch_up(std::uint32_t first_round);

  // handover.cpp
  static void find_lasting(Share& share);
  void take_over_rows(Share& share, Range rows, const float* since);
  void give_up_lasting(Share& share, std::size_t first) const;

  // barriers.cpp
  void foresee_barriers(Share& share, const Askers& disks, bool is_first);
  [[nodiscard]] std::optional<Hit> foresee_wall(std::uint32_t row, bool may_last) const;
  void take_barriers(Share& share);
  void doubt_foreseen();

  // strikes.cpp
  void before_strikes(Share& share);
  void report(const Hit& hit, Journal::Writer& writer) const;
  void stop_removed(const Share& share);
  void foresee_point_blank(Share& share, const Buffer<Pair>& pairs, std::size_t first) const;
  [[nodiscard]] bool is_removed_on_hit(std::uint32_t row) const {
    return (*step_->kinds)[disks_.tag_of(row)].removed_on_hit;
  }

  // volleys.cpp
  void take_volleys(Statistics& statistics);
  void take_volley(std::span<const Hit> hits, Statistics& statistics);

  const ImpactKernels* kernel_ = nullptr;
  const Step* step_ = nullptr;
  const Grid* grid_ = nullptr;
  Part part_{};
  DiskPointers disks_{};
  const Members* members_ = nullptr;
  std::uint64_t first_pairs_ = 0;
  std::uint32_t round_ = 0;
  /// Rounds over the whole world count from here.
  std::uint32_t round_before_ = 0;
  float lead_ = 0;
  float horizon_ = 0;
  std::uint64_t spread_hits_ = 0;
  double effort_ = 0;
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
  Buffer<Territory> territories_;
  Buffer<Tally> tallies_;
  ScratchPool<Share> spare_shares_;
};

}  // namespace carom::detail
