#include "platform/executor.hpp"

#include <algorithm>

#include "platform/trace.hpp"
#include "support/test.hpp"
#include "support/threads.hpp"

namespace carom::test {

using detail::Executor;

TEST_CASE("Every row is given to exactly one task", "[platform]") {
  const std::size_t rows = GENERATE(0, 1, 4096, 300'001);
  std::vector<int> visits(rows);
  with_threads(GENERATE(1, 3, 70), [&] {
    Executor(detail::Machine{}).for_each_piece(rows, [&](detail::Range piece) {
      for (std::uint32_t row = piece.begin; row < piece.end; ++row) ++visits[row];
    });
  });
  CHECK(static_cast<std::size_t>(std::count(visits.begin(), visits.end(), 1)) == rows);
}

TEST_CASE("What a task throws reaches the caller", "[platform]") {
  const auto task = [](std::size_t number) {
    if (number == 77) throw Error("seventy-seven");
  };
  CHECK(refusal([&] { Executor(detail::Machine{}).for_each(100, task); }) == "seventy-seven");
}

TEST_CASE("A SIMD level of another CPU family is refused", "[platform]") {
  const Simd foreign = simd_levels().back() == Simd::neon ? Simd::avx2 : Simd::neon;
  CHECK_THAT(refusal([&] { World({.simd = foreign}); }), mentions(std::string(name(foreign))));
  CHECK_THAT(refusal([&] { PairFinder({.threads = -1}); }), mentions("threads is -1"));
}

TEST_CASE("A projection gives each task to the core that is free first", "[platform]") {
  detail::Trace trace;
  for (const double length : {3, 1, 1, 2, 5, 5}) trace.tasks.push_back({{0, length}, {}});
  trace.loops = {{{}, 0, 4}, {{}, 4, 2}};
  CHECK(projected_seconds(trace, 1) == 17);
  CHECK(projected_seconds(trace, 2) == 4 + 5);
  CHECK(projected_seconds(trace, 64) == 3 + 5);
}

}  // namespace carom::test
