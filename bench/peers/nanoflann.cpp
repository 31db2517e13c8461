// Pair search alone, on the gas in random order with its radii times 1.3. Building the tree counts.

#include <algorithm>
#include <array>

#include <nanoflann.hpp>

#include "contest.hpp"

namespace carom::bench {
namespace {

struct Cloud {
  std::vector<std::array<float, 2>> centres;
  std::vector<float> radius;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return centres.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t at, std::size_t axis) const {
    return centres[at][axis];
  }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*unused*/) const {
    return false;
  }
};

/// Takes the neighbours of one circle as the tree finds them. The larger of two finds the pair, and
/// so need look no further than twice its own radius.
struct Neighbours {
  const Cloud& cloud;
  std::uint32_t own;
  std::vector<Pair>& pairs;

  // NOLINTBEGIN(readability-identifier-naming): these are the library's names.
  [[nodiscard]] float worstDist() const { return 4.0001F * cloud.radius[own] * cloud.radius[own]; }
  bool addPoint(float square, std::uint32_t other) {
    const float reach = cloud.radius[own] + cloud.radius[other];
    if (square <= reach * reach &&
        std::pair(cloud.radius[other], other) < std::pair(cloud.radius[own], own)) {
      pairs.push_back({std::min(own, other), std::max(own, other)});
    }
    return true;
  }
  // NOLINTEND(readability-identifier-naming)
  [[nodiscard]] static bool full() { return true; }
  void sort() {}
};

void search_tree(const Cloud& cloud, std::size_t leaf_size, std::vector<Pair>& pairs) {
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>,
                                                   Cloud, 2, std::uint32_t>;
  const Tree tree(2, cloud, {leaf_size});
  pairs.clear();
  // In the tree's own order, which is kind to the cache.
  for (const std::uint32_t own : tree.vAcc) {
    Neighbours neighbours{cloud, own, pairs};
    tree.findNeighbors(neighbours, cloud.centres[own].data(), {});
  }
}

/// By the tree's leaf size. `PairFinder` takes turns with it.
void pairs(benchmark::State& state) {
  const World world = gas(100'000, {});
  const ConstParticleSpans all = world.particles();
  Cloud cloud;
  for (std::size_t row = 0; row < all.size(); ++row) {
    cloud.centres.push_back({all.x[row], all.y[row]});
    cloud.radius.push_back(all.radius[row] * 1.3F);
  }

  PairFinder finder({.threads = 1});
  std::vector<Pair> found;
  double ours = HUGE_VAL;
  double theirs = HUGE_VAL;
  for ([[maybe_unused]] const auto iteration : state) {
    const double seconds =
        seconds_of([&] { search_tree(cloud, static_cast<std::size_t>(state.range(0)), found); });
    state.SetIterationTime(seconds);
    theirs = std::min(theirs, seconds);
    for (int turn = 0; turn < 3; ++turn) {
      std::size_t count = 0;
      ours = std::min(ours,
                      seconds_of([&] { count = finder.find(all.x, all.y, cloud.radius).size(); }));
      if (count != found.size()) state.SkipWithError("the two have found different pairs");
    }
  }
  state.SetLabel("nanoflann " CAROM_NANOFLANN_VERSION);
  report_per_disk(state, all.size());
  state.counters["pair_finder_ns"] = ours * 1e9 / static_cast<double>(all.size());
  state.counters["ratio"] = theirs / ours;
}

BENCHMARK(pairs)
    ->Name("peers/pairs/nanoflann")
    ->Arg(10)
    ->Arg(20)
    ->Arg(40)
    ->Iterations(10)
    ->UseManualTime();

}  // namespace
}  // namespace carom::bench
