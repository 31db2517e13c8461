#include "lanes_kernels.hpp"

#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

CAROM_FLATTEN void apply_each(float first, float second, float* results) {
  using lanes::Floats;
  const Floats a(first);
  const Floats b(second);
  const auto truth = [](auto mask) { return lanes::select(mask, Floats(1.0F), Floats(0.0F)); };
  const Floats all[test::LaneKernels::operations] = {
      -a,
      a + b,
      a - b,
      a * b,
      lanes::divide(a, b),
      lanes::square_root(a),
      lanes::abs(a),
      lanes::min(a, b),
      lanes::max(a, b),
      lanes::within(a, b),
      lanes::floor(lanes::within(a, Floats(1e6F))),
      lanes::significand(a),
      truth(a < b),
      truth(a >= b),
      truth(a == b),
      truth(a != b),
  };
  for (const Floats& one : all) {
    float each[lanes::width];
    lanes::store(each, one);
    *results++ = each[lanes::width - 1];
  }
}

constexpr test::LaneKernels table{apply_each};

}  // namespace

template <>
const test::LaneKernels& compiled_kernels<test::LaneKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
