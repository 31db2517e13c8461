#include "impacts/neighbours.hpp"

#include <algorithm>
#include <array>

#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// The periodic box, less that margin. It has no end along an axis that does not repeat.
Bounds box_less(Vec2 period, float margin) {
  const auto low = [&](float length) { return length > 0 ? margin : -HUGE_VALF; };
  return {low(period.x), low(period.y), period.x - low(period.x), period.y - low(period.y)};
}

}  // namespace

void Neighbours::load(const PartStart& start, const Window& window) {
  start_ = &start;
  window_ = &window;
  kernel_ = &kernels<SearchKernels>(start.simd);
  const Group& common = start.grid->groups()[0];
  const Vec2 period = start.part.physics.period();
  const float room = common.max_radius;
  cells_ = {common.lattice,
            room,
            box_less(period, -2 * room),
            box_less(period, 2 * room),
            start.grid->starts(),
            window.words(),
            window.rows_of(common.rows).size()};

  bounds_.resize(window.size());
  window.for_each_run(
      {start.bounds.x, start.bounds.y, start.bounds.radius}, [&](Range rows, std::uint32_t first) {
        std::copy_n(start.bounds.x + rows.begin, rows.size(), &bounds_.x[first]);
        std::copy_n(start.bounds.y + rows.begin, rows.size(), &bounds_.y[first]);
        std::copy_n(start.bounds.radius + rows.begin, rows.size(), &bounds_.radius[first]);
      });
  classes_.resize(window.size());
  for (const Group& group : start.grid->groups()) {
    const Range rows = window.rows_of(group.rows);
    std::fill_n(classes_.data() + rows.begin, rows.size(), group.layer_class);
  }
  marks_.assign(window.size(), 0);
  outliers_.clear(window.size(), 2 * cells_.room, period);
  for (std::uint32_t row = cells_.count; row < window.size(); ++row) add_outlier(row);
}

template <class Visit>
void Neighbours::for_each_run_near(std::uint32_t row, bool with_own, const Visit& visit) const {
  const Grid& grid = *start_->grid;
  const Group& common = grid.groups()[0];
  if (!grid.classes().meet(classes_[row], common.layer_class)) return;
  const Vec2 period = start_->part.physics.period();
  const Ball bound = bounds().at(row);
  for_each_image(period, wrapped(bound, period), 2 * cells_.room, [&](Ball image) {
    if (!with_own && image.x == bound.x && image.y == bound.y) return;
    // For the rounding of `is_at_home`.
    const float radius = image.radius + cell_rounding / common.lattice.per_length;
    grid.for_each_range_near(common, image.x, image.y, radius,
                             [&](Range rows) { visit(image, window_->rows_of(rows)); });
  });
}

void Neighbours::add_outlier(std::uint32_t row) {
  Ball bound = bounds().at(row);
  // One level takes the common ones, whatever is left of their ways.
  if (row < cells_.count) bound.radius = std::max(bound.radius, cells_.room);
  outliers_.add(row, bound, classes_[row]);
  marks_[row] |= outlier | near_outlier;
  for_each_run_near(row, true, [&](Ball /*image*/, Range rows) {
    for (std::uint8_t& mark : std::span(marks_.data() + rows.begin, rows.size()))
      mark |= near_outlier;
  });
}

void Neighbours::move(const Queries& queries) {
  kernel_->locate(cells_, queries, located_);
  const std::uint8_t* const marks = marks_.data();
  for (std::size_t at = 0, count = queries.count; at < count; ++at) {
    const std::uint32_t row = queries.row[at];
    bounds_.set(row, queries.bounds().at(at));
    if ((marks[row] & outlier) == 0) [[likely]]
      continue;
    outliers_.remove(row);
    marks_[row] &= near_outlier;
    if (row >= cells_.count) add_outlier(row);
  }
  for (const std::uint32_t at : std::span(located_.not_at_home.at, located_.not_at_home.count)) {
    if ((marks[queries.row[at]] & outlier) == 0) add_outlier(queries.row[at]);
  }
}

void Neighbours::search(const Queries& queries, Buffer<Pair>& pairs) {
  const auto scan_of = [&](std::uint32_t at) {
    return Scan{queries.bounds().at(at), queries.row[at], queries.partner[at], {}};
  };
  pairs.clear();
  if (start_->broadphase == Broadphase::brute) {
    for (std::uint32_t at = 0; at < queries.count; ++at) {
      for (std::uint32_t row = 0; row < window_->size(); ++row) {
        if (row != queries.row[at] && row != queries.partner[at])
          pairs.push_back({std::min(queries.row[at], row), std::max(queries.row[at], row)});
      }
    }
    return;
  }

  const LayerClasses& classes = start_->grid->classes();
  const std::uint8_t common_class = start_->grid->groups()[0].layer_class;
  scans_.clear();
  for (const std::uint32_t at : std::span(located_.awkward.at, located_.awkward.count)) {
    for_each_run_near(queries.row[at], located_.lines[at] == 0, [&](Ball image, Range rows) {
      scans_.push_back({image, queries.row[at], queries.partner[at], rows});
    });
  }
  for (std::uint32_t at = 0; classes.of_row != nullptr && at < queries.count; ++at) {
    if (!classes.meet(classes_[queries.row[at]], common_class)) located_.lines[at] = 0;
  }

  // Reserve for a full batch. Otherwise each batch that is the largest so far would allocate.
  constexpr std::size_t lines = std::size_t{QueryCells::most_lines} * Queries::capacity;
  scans_.reserve(scans_.size() + lines);
  pairs.reserve(lines * SearchKernels::block_rows);
  Scan* more = scans_.end();
  const auto end_at = [&](const Pair* end) {
    pairs.resize(static_cast<std::size_t>(end - pairs.data()));
  };
  end_at(kernel_->scan_cells(cells_, bounds(), queries, located_, pairs.data(), more));
  scans_.resize(static_cast<std::size_t>(more - scans_.data()));

  std::size_t most_pairs = pairs.size();
  for (const Scan& scan : scans_) most_pairs += scan.rows.size();
  pairs.reserve(most_pairs);
  end_at(kernel_->scan(bounds(), scans_.data(), scans_.size(), pairs.end()));

  std::array<std::uint32_t, Queries::capacity> marked;
  std::uint32_t* end = marked.data();
  for (std::uint32_t at = 0, count = queries.count; at < count; ++at) {
    const bool is_marked = marks_[queries.row[at]] != 0;
    *end = at;
    end += is_marked ? 1 : 0;
  }
  for (const std::uint32_t at : std::span(marked.data(), end))
    outliers_.search(scan_of(at), ~classes.ignores[classes_[queries.row[at]]], bounds(), pairs);
}

}  // namespace carom::detail
