#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include <carom/pair_finder.hpp>

#include "grid/grid.hpp"
#include "grid/kernels.hpp"
#include "grid/pair_budget.hpp"
#include "grid/period.hpp"
#include "platform/buffer.hpp"

namespace carom::detail {

/// Calls `visit` with those rows of the circles as queries, some at a time.
template <class Visit>
void for_rows_as_queries(const Circles& circles, Range rows, const Visit& visit) {
  std::array<std::uint32_t, LookUps::most> ids;
  for (std::uint32_t number = 0; number < rows.pieces(LookUps::most); ++number) {
    const Range piece = rows.piece(number, LookUps::most);
    std::iota(ids.data(), ids.data() + piece.size(), piece.begin);
    visit(LookUps{circles.from(piece.begin), ids.data(), piece.size()});
  }
}

/// Runs the search kernels for one task, and appends what they find to a buffer.
class PairWriter : private PairSink {
 public:
  PairWriter(Simd simd, const Circles& circles, Buffer<Pair>& pairs, PairBudget& budget);

  void sweep(const Grid& grid, const Sweep& sweep);

  /// Probes are gathered, and run many at a time.
  void probe(const Probe& probe) {
    probes_[waiting_] = probe;
    waiting_ += probe.rows.empty() ? 0U : 1U;
    if (waiting_ == probes_.size()) run_probes();
  }

  /// Probes the circles of a group that lie near the given one.
  void look_up(const Grid& grid, const Group& group, std::uint32_t query, Ball ball) {
    grid.for_each_range_near(group, ball.x, ball.y, ball.radius,
                             [&](Range rows) { probe({ball, query, rows}); });
  }

  /// The same for many circles, each with its periodic images. One that is NaN is passed over.
  void look_up_all(const Grid& grid, const Group& group, Vec2 period, const LookUps& queries);

  /// Probes the rows with the circle and with all its periodic images, wherever they lie.
  void probe_images(Range rows, Vec2 period, std::uint32_t query, Ball ball) {
    for_each_image(period, wrapped(ball, period), period.x + period.y,
                   [&](Ball image) { probe({image, query, rows}); });
  }

  /// Brings the buffer up to date.
  void finish();

 private:
  void run_probes();
  void settle();
  void point_at_buffer();

  const GridKernels& kernel_;
  Circles circles_;
  Buffer<Pair>& pairs_;
  PairBudget& budget_;
  std::array<Probe, 32> probes_;
  std::size_t waiting_ = 0;
};

}  // namespace carom::detail
