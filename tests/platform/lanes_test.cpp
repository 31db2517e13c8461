#include <array>
#include <bit>
#include <limits>

#include "lanes_kernels.hpp"
#include "platform/dispatch.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("Every SIMD level computes as plain floats do, down to the sign of zero", "[platform]") {
  const auto results = [](Simd level, float a, float b) {
    std::array<float, LaneKernels::operations> all{};
    detail::kernels<LaneKernels>(level).apply_each(a, b, all.data());
    for (float& one : all) one = std::isnan(one) ? std::numeric_limits<float>::quiet_NaN() : one;
    return std::bit_cast<std::array<std::uint32_t, LaneKernels::operations>>(all);
  };
  const Simd level = GENERATE(from_range(simd_levels()));
  const float huge = std::numeric_limits<float>::infinity();
  const std::array edges{0.0F, -0.0F, 1e-42F, -1e-42F, 0.3F, -0.3F, 7.0F, -7.0F, huge, -huge};
  for (const float a : edges) {
    for (const float b : edges) {
      CAPTURE(name(level), a, b);
      REQUIRE(results(level, a, b) == results(Simd::scalar, a, b));
    }
  }
}

}  // namespace carom::test
