#include <locale>
#include <numeric>

#include "platform/join.hpp"
#include "platform/small_vector.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A number in a message has as few digits as read back, in any locale", "[platform]") {
  struct German : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new German));
  const std::string text = detail::join(0.1F, " ", 1.0F / 3, " ", 16'777'216.0F, " ", -2.5e-20F,
                                        " ", 0.1 + 0.2, " ", -HUGE_VALF, " ", std::uint8_t{7});
  std::locale::global(before);
  CHECK(text == "0.1 0.33333334 16777216 -2.5e-20 0.30000000000000004 -inf 7");
}

TEST_CASE("A small vector keeps its items as it outgrows its room", "[platform]") {
  std::vector<int> expected(GENERATE(0, 4, 5, 5000));
  std::iota(expected.begin(), expected.end(), 0);
  detail::SmallVector<int, 4> small_one;
  for (int round = 0; round < 2; ++round) {
    small_one.clear();
    for (const int item : expected) small_one.push_back(item);
    CHECK(std::ranges::equal(small_one.items(), expected));
  }
}

}  // namespace carom::test
