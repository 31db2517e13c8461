#include "motion/angles.hpp"

#include "motion/decay.hpp"
#include "motion/dither.hpp"

namespace carom::detail {

void Angles::advance(const Executor& executor, const Columns& before, std::uint32_t index_limit,
                     float drag, float dt, float dither, Columns& after) {
  if (!before.has.spin) return;
  spins_.resize(index_limit);
  executor.for_each_piece(before.size(), [&](Range rows) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row)
      spins_[before.index[row]] = before.spin[row];
  });
  executor.for_each_piece(after.size(), [&](Range rows) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      const Decay decay((drag + (after.has.drag ? after.drag[row] : 0)) * dt);
      const double fall = double{spins_[after.index[row]]} - double{after.spin[row]};
      const double spin = double{after.spin[row]} + fall * double{decay.share(FlightKick::second)};
      after.angle[row] = advanced_angle(after.angle[row], spin * double{dt}, dither);
    }
  });
}

}  // namespace carom::detail
