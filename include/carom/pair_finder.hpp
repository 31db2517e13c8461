#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>

#include <carom/execution.hpp>
#include <carom/vec2.hpp>

namespace carom {

/// Two indices into the caller's arrays. Final.
struct Pair {
  std::uint32_t a;
  std::uint32_t b;

  friend constexpr auto operator<=>(Pair, Pair) = default;
};

/// For a `PairFinder`.
struct PairFinderOptions {
  /// The length after which an axis repeats, or 0 if it does not. Circles then meet across the
  /// edges, wherever their centres are given. It must be over 4 times the largest radius.
  Vec2 period = {};

  Broadphase broadphase = Broadphase::grid;
  /// The most threads to take from the caller's oneTBB arena, or from `parallel_for`. 0 takes all.
  int threads = 0;
  Simd simd = Simd::best;
  /// A search that finds more pairs is refused. 0 stands for 2^26, or 16 a circle if that is more.
  std::uint64_t max_pairs = 0;
  ParallelFor parallel_for = {};

  friend bool operator==(const PairFinderOptions&, const PairFinderOptions&) = default;
};

/// Detection alone, for objects that the caller moves. It keeps its buffers between calls, and
/// serves one thread at a time.
class PairFinder {
 public:
  /// Throws `Error` if an option is out of range.
  explicit PairFinder(const PairFinderOptions& options = {});
  /// A finder that was moved from can only be assigned to or destroyed.
  PairFinder(PairFinder&& other) noexcept;
  PairFinder& operator=(PairFinder&& other) noexcept;
  PairFinder(const PairFinder&) = delete;
  PairFinder& operator=(const PairFinder&) = delete;
  ~PairFinder();

  [[nodiscard]] const PairFinderOptions& options() const;
  /// Throws `Error` if an option is out of range.
  void set_options(const PairFinderOptions& options);

  /// Each pair of circles that touch or overlap, once, with `a < b`. They are not sorted, but the
  /// same input gives the same order whatever `threads` and `simd` are. The span lasts until the
  /// next `find` that returns. Throws `Error` if the lengths differ, a centre is not finite, a
  /// radius is outside 1e-12 to 1e12 or too large for the period, or there are over `max_pairs`.
  [[nodiscard]] std::span<const Pair> find(std::span<const float> x, std::span<const float> y,
                                           std::span<const float> radius);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
