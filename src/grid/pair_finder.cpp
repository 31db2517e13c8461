// `PairFinder`, the public front of the grid.

#include <carom/pair_finder.hpp>
#include <carom/particle.hpp>

#include "grid/pair_budget.hpp"
#include "grid/pair_search.hpp"
#include "grid/period.hpp"
#include "grid/sorted_circles.hpp"
#include "platform/fail.hpp"

namespace carom {

using detail::Buffer;
using detail::Executor;
using detail::fail;

struct PairFinder::State {
  PairFinderOptions options;
  detail::SortedCircles sorted;
  detail::Strips strips;
  Buffer<std::size_t> strip_offsets;
  Buffer<Pair> pairs;

  void sort(const Executor& executor, const detail::Circles& given, std::uint32_t count);
  void collect(const Executor& executor);
};

void PairFinder::State::sort(const Executor& executor, const detail::Circles& given,
                             std::uint32_t count) {
  const auto bad_row = sorted.sort(executor, given, count, options.period,
                                   detail::largest_radius_in(options.period));
  if (!bad_row) return;

  const auto [x, y, radius] = given.at(*bad_row);
  const std::string circle = detail::join("circle ", *bad_row, ": ");
  if (!detail::is_finite({x, y}))
    fail(circle, "the centre is ", Vec2{x, y}, ", but must be finite");
  if (!detail::is_usable_radius(radius)) fail(circle, detail::radius_fault(radius));
  fail(circle, "radius is ", radius, ", but must be under a quarter of the period ",
       options.period);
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
    const std::uint32_t* const origins = sorted.origins();
    for (const Pair rows : strips[number].pairs) {
      const std::uint32_t a = origins[rows.a];
      const std::uint32_t b = origins[rows.b];
      // Which is lower is a toss-up, so this must not become a branch.
      const std::uint32_t swap = (a ^ b) & -static_cast<std::uint32_t>(b < a);
      *next++ = {a ^ swap, b ^ swap};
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
  const Vec2 period = options.period;
  if (!detail::is_finite(period) || period.x < 0 || period.y < 0) {
    fail("period is ", period, ", but must be finite and not negative");
  }
  [[maybe_unused]] const Executor checked(detail::machine_of(options));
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
  const Executor executor = Executor(detail::machine_of(options)).sized_for(x.size());

  state.sort(executor, {x.data(), y.data(), radius.data()}, static_cast<std::uint32_t>(x.size()));
  try {
    find_pairs(executor, state.sorted.grid(), state.sorted.circles(),
               {options.broadphase, options.max_pairs, options.period}, state.strips);
  } catch (const detail::TooManyPairs& excess) {
    fail("over ", excess.limit, " pairs touch: spread the circles out, or raise max_pairs");
  }
  state.collect(executor);
  return state.pairs;
}

}  // namespace carom
