#include "platform/exact_sum.hpp"

#include <algorithm>

#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("An exact sum has the same bits in any order and grouping", "[platform]") {
  detail::Random random(1);
  std::vector<float> values{0, 1e-44F};
  long double expected = 0;
  while (values.size() < 5000) {
    values.push_back(std::ldexp(random.uniform(1, 2), static_cast<int>(random.uniform(-20, 20))));
    expected += values.back();
  }
  detail::ExactSum whole;
  for (const float value : values) whole.add(value);
  CHECK_THAT(whole.value(), WithinRel(static_cast<double>(expected), 1e-13));

  std::ranges::sort(values);
  std::array<detail::ExactSum, 2> halves;
  for (std::size_t at = 0; at < values.size(); ++at) halves[at % 2].add(values[at]);
  CHECK((halves[1] += halves[0]).value() == whole.value());
}

}  // namespace carom::test
