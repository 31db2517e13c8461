#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "contacts/anchored_bodies.hpp"
#include "contacts/colouring.hpp"
#include "contacts/heaped_bodies.hpp"
#include "contacts/kernels.hpp"
#include "contacts/slice_links.hpp"
#include "contacts/static_contacts.hpp"
#include "contacts/warm_start_scale.hpp"
#include "impacts/constraints.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail {

/// The bodies that an island has in one slice.
struct Piece {
  std::uint32_t island;
  Range bodies;
  WarmStartSums sums = {};
  /// The scale of the warm start, as last written to its bodies.
  float scale = -1;
  Outturn outturn = {};
};

/// Contacts and links that one task solves.
struct alignas(64) Slice {
  /// The bodies that it moves, and their pieces. A seam has none.
  Range bodies;
  Range pieces;
  bool is_of_one_island = true;
  /// Its body for the lanes that are left over.
  std::uint32_t blank = 0;

  Buffer<Pair> pairs;
  Colouring colouring;
  Buffer<Block> storage;
  SliceLinks links;
  StaticContacts statics;
  HeapedBodies heap;
  AnchoredBodies anchored;
  /// The rows that a hit removes. The event loop takes all their hits.
  Buffer<std::uint32_t> fragile;

  /// Of the substep at hand.
  bool has_impacts = false;
  Handover handover;
  /// Room for the `WarmStartTerms` and a word for each body.
  Buffer<float> terms;
  Buffer<std::uint32_t> found;

  /// How many of its contacts end the part with a force, and their virial over the part.
  std::uint64_t bearing = 0;
  double virial = 0;

  [[nodiscard]] Blocks blocks() { return {storage.begin(), storage.end(), is_of_one_island}; }
};

/// The islands that take the same number of substeps.
struct Cohort {
  /// Its place among the cohorts.
  std::uint32_t number;
  std::uint32_t substeps;
  Range islands;
  Range bodies;
  Range slices;
  /// The pairs and links in its seams, and in all that is left.
  std::size_t seam_pairs = 0;
  std::size_t left_pairs = 0;
  bool has_springs = false;

  Substepping substepping = {};
  /// How many of its substeps have begun.
  std::uint32_t begun = 0;
};

/// Shares the islands out to tasks. Small ones lie whole in a slice, many together. A large one is
/// cut into several, and its pairs are solved in three phases:
///
/// 1. Those within each slice.
/// 2. The *seams*: those between the second half of each slice and the first half of the next.
/// 3. Whatever is left, such as the pairs of a giant.
///
/// The tasks of a phase have no body in common, and so run in parallel without locks.
class Slices {
 public:
  /// Sets the islands' pieces.
  void cut(std::span<Island> islands);
  /// Then hands out the pairs and the links, as pairs of bodies.
  void deal(const Executor& executor, const NeighbourList& list, const LinkList& links,
            const Islands& islands, const Bodies& bodies);

  [[nodiscard]] std::uint32_t size() const { return count_; }
  [[nodiscard]] std::span<Cohort> cohorts() { return cohorts_; }
  [[nodiscard]] std::span<const Cohort> cohorts() const { return cohorts_; }
  [[nodiscard]] std::span<Piece> pieces(Range range) {
    return std::span(pieces_).subspan(range.begin, range.size());
  }
  [[nodiscard]] Piece& piece(std::uint32_t number) { return pieces_[number]; }
  [[nodiscard]] const Piece& piece(std::uint32_t number) const { return pieces_[number]; }

  /// Calls `task` for the cohort's slices that have bodies.
  void for_each_own(const Executor& executor, const Cohort& cohort, FunctionRef<void(Slice&)> task);
  /// The same for those too that have only pairs, phase by phase.
  void for_each(const Executor& executor, const Cohort& cohort, FunctionRef<void(Slice&)> task);
  /// The same in a fixed order, on the calling thread.
  void visit(const Cohort& cohort, FunctionRef<void(Slice&)> task);

 private:
  void add(std::uint32_t island, Range bodies, bool starts_slice);
  void deal_to(std::uint32_t number, const NeighbourList& list, const LinkList& links,
               const Islands& islands);

  struct Three {
    Slice own;
    Slice seam;
    Slice left;
  };
  /// Those beyond `count_` keep their memory.
  std::vector<Three> slices_;
  std::uint32_t count_ = 0;
  Buffer<Piece> pieces_;
  Buffer<Cohort> cohorts_;
};

}  // namespace carom::detail
