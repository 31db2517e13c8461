#include "grid/pair_writer.hpp"

#include <cmath>
#include <span>

#include "platform/dispatch.hpp"

namespace carom::detail {

PairWriter::PairWriter(Simd simd, const Circles& circles, Buffer<Pair>& pairs, PairBudget& budget)
    : PairSink{},
      kernel_(kernels<GridKernels>(simd)),
      circles_(circles),
      pairs_(pairs),
      budget_(budget) {
  make_room = [](PairSink& sink, std::size_t more) {
    auto& writer = static_cast<PairWriter&>(sink);
    writer.settle();
    writer.pairs_.reserve(writer.pairs_.size() + more);
    writer.point_at_buffer();
  };
  point_at_buffer();
}

void PairWriter::sweep(const Grid& grid, const Sweep& sweep) {
  if (!sweep.rows.empty()) kernel_.sweep(circles_, grid.keys(), grid.starts(), sweep, *this);
}

void PairWriter::look_up_all(const Grid& grid, const Group& group, Vec2 period,
                             const LookUps& queries) {
  // A binned circle reaches into the box, so it sticks out by no more than this.
  const float margin = 2 * group.max_radius;
  const auto low = [&](float length) { return length > 0 ? margin : -HUGE_VALF; };
  const auto high = [&](float length) { return length > 0 ? length - margin : HUGE_VALF; };
  const Searched searched{group.lattice,
                          group.max_radius,
                          {low(period.x), low(period.y), high(period.x), high(period.y)}};

  std::array<std::uint32_t, LookUps::most> left;
  const std::uint32_t count =
      kernel_.look_up(circles_, grid.starts(), searched, queries, left.data(), *this);
  for (const std::uint32_t at : std::span(left).first(count)) {
    if (std::isnan(queries.circles.x[at])) continue;
    for_each_image(period, wrapped(queries.circles.at(at), period), margin,
                   [&](Ball image) { look_up(grid, group, queries.ids[at], image); });
  }
}

void PairWriter::finish() {
  run_probes();
  settle();
}

void PairWriter::run_probes() {
  kernel_.probe(circles_, probes_.data(), waiting_, *this);
  waiting_ = 0;
}

/// Takes what the kernels wrote into the buffer's size, and pays for it.
void PairWriter::settle() {
  const auto written = static_cast<std::size_t>(next - pairs_.end());
  pairs_.resize(pairs_.size() + written);
  budget_.spend(written);
}

void PairWriter::point_at_buffer() {
  next = pairs_.end();
  end = pairs_.data() + pairs_.capacity();
}

}  // namespace carom::detail
