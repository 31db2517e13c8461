#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

#include "grid/strips.hpp"
#include "platform/buffer.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// An order in which strips can change both rows of their pairs, in parallel and without locks.
///
/// Strips whose pairs share no tile of rows form a wave, and waves run one after the other. For
/// disks of one size that gives the even strips and then the odd ones. It holds just as well for
/// giants and for rings that wrap, since it goes by the pairs that were really found.
class Waves {
 public:
  void plan(const Executor& executor, const Strips& strips);

  /// Calls `task` with the number of each strip that has pairs, and with the rows of the strip that
  /// its thread will probably take next.
  void run(const Executor& executor, const Strips& strips,
           FunctionRef<void(std::size_t strip, Range upcoming)> task) const;

 private:
  using Tiles = std::bitset<Strips::most_tiles>;

  struct Wave {
    /// Positions in `order_`.
    Range strips;
    std::size_t pairs;
  };

  Buffer<Tiles> footprints_;
  Buffer<std::uint32_t> waiting_;
  Buffer<std::uint32_t> order_;
  Buffer<Wave> waves_;
};

}  // namespace carom::detail
