// Compiled once for each instruction set: see platform/lanes.hpp.

#include "grid/kernels.hpp"

#include "grid/bin_lanes.hpp"
#include "grid/look_up_lanes.hpp"
#include "grid/sweep_lanes.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

constexpr GridKernels table{lanes::level, bin, sweep, probe, look_up};

}  // namespace

template <>
const GridKernels& compiled_kernels<GridKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
