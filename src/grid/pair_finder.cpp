#include <algorithm>
#include <limits>

#include <carom/pair_finder.hpp>
#include <carom/particle.hpp>

#include "grid/grid.hpp"
#include "grid/pair_search.hpp"
#include "grid/pair_writer.hpp"
#include "platform/fail.hpp"

namespace carom {

using detail::Buffer;
using detail::Executor;
using detail::fail;
using detail::Range;

struct PairFinder::State {
  PairFinderOptions options;
  detail::Grid grid;
  detail::Strips strips;
  /// The circles in sorted order, and the caller's index of each.
  Buffer<float> x;
  Buffer<float> y;
  Buffer<float> radius;
  Buffer<std::uint32_t> index;
  Buffer<std::size_t> strip_offsets;
  Buffer<Pair> pairs;

  void sort(const Executor& executor, const detail::Circles& given, std::uint32_t count);
  void collect(const Executor& executor);
};

void PairFinder::State::sort(const Executor& executor, const detail::Circles& given,
                             std::uint32_t count) {
  const auto bad_row = grid.bin(executor, count, [&](Range rows, detail::CircleBlock& block) {
    std::copy_n(given.x + rows.begin, rows.size(), block.x);
    std::copy_n(given.y + rows.begin, rows.size(), block.y);
    // The grid takes any finite radius, so make one that is too large stand out.
    std::transform(given.radius + rows.begin, given.radius + rows.end, block.radius,
                   [](float one) { return one <= detail::largest_radius ? one : 0; });
  });
  if (bad_row) {
    const std::uint32_t row = *bad_row;
    const Vec2 centre{given.x[row], given.y[row]};
    if (detail::is_finite(centre))
      fail("circle ", row, ": ", detail::radius_fault(given.radius[row]));
    fail("circle ", row, ": the centre is ", centre, ", but must be finite");
  }

  x.resize(count);
  y.resize(count);
  radius.resize(count);
  index.resize(count);
  grid.sort(executor, [&](Range rows, const std::uint32_t* origins) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      const std::uint32_t origin = origins[row - rows.begin];
      x[row] = given.x[origin];
      y[row] = given.y[origin];
      radius[row] = given.radius[origin];
      index[row] = origin;
    }
  });
}

/// Joins the strips' pairs, and turns sorted rows back into the caller's indices.
void PairFinder::State::collect(const Executor& executor) {
  strip_offsets.assign(1, 0);
  for (std::size_t number = 0; number < strips.size(); ++number) {
    strip_offsets.push_back(strip_offsets[number] + strips[number].pairs.size());
  }
  pairs.resize(strip_offsets[strips.size()]);
  executor.for_each(strips.size(), [&](std::size_t number) {
    Pair* next = pairs.data() + strip_offsets[number];
    for (const Pair rows : strips[number].pairs) {
      const std::uint32_t a = index[rows.a];
      const std::uint32_t b = index[rows.b];
      *next++ = {std::min(a, b), std::max(a, b)};
    }
  });
}

PairFinder::PairFinder(const PairFinderOptions& options) : state_(std::make_unique<State>()) {
  set_options(options);
}
PairFinder::PairFinder(PairFinder&& other) noexcept = default;
PairFinder& PairFinder::operator=(PairFinder&& other) noexcept = default;
PairFinder::~PairFinder() = default;

const PairFinderOptions& PairFinder::options() const { return state_->options; }

void PairFinder::set_options(const PairFinderOptions& options) {
  [[maybe_unused]] const Executor checked(options.threads, options.simd);
  state_->options = options;
}

std::span<const Pair> PairFinder::find(std::span<const float> x, std::span<const float> y,
                                       std::span<const float> radius) {
  if (x.size() != y.size() || x.size() != radius.size()) {
    fail("x, y and radius have ", x.size(), ", ", y.size(), " and ", radius.size(),
         " values, but must have as many each");
  }
  if (x.size() > max_particles) {
    fail("there are ", x.size(), " circles, but the limit is ", max_particles);
  }
  State& state = *state_;
  const PairFinderOptions& options = state.options;
  const Executor executor = Executor(options.threads, options.simd).sized_for(x.size());

  state.sort(executor, {x.data(), y.data(), radius.data()}, static_cast<std::uint32_t>(x.size()));
  try {
    find_pairs(executor, state.grid, {state.x.data(), state.y.data(), state.radius.data()},
               {options.broadphase, options.max_pairs}, state.strips);
  } catch (const detail::TooManyPairs& excess) {
    fail("over ", excess.limit, " pairs touch: spread the circles out, or raise max_pairs");
  }
  state.collect(executor);
  return state.pairs;
}

}  // namespace carom
