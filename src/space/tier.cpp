#include "space/tier.hpp"

#include <array>
#include <limits>

#include "geometry/pieces.hpp"
#include "platform/compiler.hpp"
#include "platform/mix.hpp"

namespace carom::detail::space {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Long colliders are cut into stretches of one length. There may be this many for each, and this
/// many in all beyond one a collider.
constexpr double most_stretches = 64;
constexpr double spare_stretches = 32'768;

/// Cells that are fuller than this are made smaller, until the circles have been sorted so often.
constexpr float most_crowding = 16;
constexpr int most_sorts = 3;

/// Looking up a window of cells costs about as much as testing this many circles.
constexpr double rows_per_window = 8;

/// About the distance between neighbours. It goes by the nearest ones within a sample, so that
/// empty space between clusters does not count.
float spacing_of(std::span<const Cover> covers) {
  constexpr std::size_t most = 48;
  const std::size_t count = std::clamp<std::size_t>(covers.size() / 16, 8, most);
  if (covers.size() < count) return 0;
  std::array<Ball, most> sample;
  for (std::size_t at = 0; at < count; ++at) {
    sample[at] = covers[at * covers.size() / count + mix(at) % (covers.size() / count)].ball;
  }
  std::array<float, most> nearest;
  nearest.fill(std::numeric_limits<float>::max());
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const float apart =
          std::max(std::abs(sample[a].x - sample[b].x), std::abs(sample[a].y - sample[b].y));
      nearest[a] = std::min(nearest[a], apart);
      nearest[b] = std::min(nearest[b], apart);
    }
  }
  std::nth_element(nearest.data(), nearest.data() + count / 2, nearest.data() + count);
  return 2 * nearest[count / 2] *
         std::sqrt(static_cast<float>(count) / static_cast<float>(covers.size()));
}

/// How many share a circle's cell, on average over a sample of the circles.
float crowding_of(const Grid& grid) {
  const std::uint32_t stride = 16 + grid.size() / 512;
  float sum = 0;
  float count = 0;
  for (std::uint32_t row = 0; row < grid.size(); row += stride, ++count) {
    const Key key = grid.keys()[row];
    sum += static_cast<float>(grid.starts()[key + 1] - grid.starts()[key]);
  }
  return sum / count;
}

}  // namespace

std::span<const Cover> Tier::cut_long(std::span<const Cover> covers,
                                      std::span<const Placed> colliders) {
  double total = 0;
  for (const Cover& cover : covers) {
    if (cover.is_long()) total += 2 * double{cover.ball.radius};
  }
  if (total == 0) return covers;

  const double shortest = total / (static_cast<double>(covers.size()) + spare_stretches);
  cut_.clear();
  for (Cover cover : covers) {
    if (!cover.is_long()) {
      cut_.push_back(cover);
      continue;
    }
    const auto [from, to, radius] = tube_around(hull_of(colliders[cover.index()].shape));
    const auto count = static_cast<int>(
        std::clamp(length(to - from) / std::max(shortest, 2 * radius), 1.0, most_stretches));
    const Vec2d stretch = (to - from) / count;
    for (int done = 0; done < count; ++done) {
      cover.ball = ball_around({from + stretch * done, from + stretch * (done + 1), radius});
      cut_.push_back(cover);
    }
  }
  return cut_;
}

void Tier::build(const Executor& executor, std::span<const Cover> covers,
                 std::span<const Placed> colliders, float cell_size) {
  const std::span<const Cover> all = cut_long(covers, colliders);

  Bounds centres;
  float smallest = HUGE_VALF;
  float largest = 0;
  for (const Cover& cover : all) {
    centres.include(cover.ball.x, cover.ball.y);
    smallest = std::min(smallest, cover.ball.radius);
    largest = std::max(largest, cover.ball.radius);
  }
  bounds_ = Box{{centres.min_x, centres.min_y}, {centres.max_x, centres.max_y}}.grown(largest);

  // Cells that fit small, scattered circles would be nearly all empty, and a query would cross
  // many. But cells that fit the usual spacing may be far too large for a dense cluster.
  float least_radius = (cell_size > 0 ? cell_size / (1 + cell_rounding) : spacing_of(all)) / 2;
  for (int tries = 1;; ++tries) {
    sort(executor.sized_for(all.size()), all, least_radius);
    if (cell_size > 0 || least_radius <= smallest || tries == most_sorts) return;
    const float crowding = crowding_of(grid_);
    if (crowding <= most_crowding) return;
    least_radius /= std::sqrt(crowding);
  }
}

void Tier::sort(const Executor& executor, std::span<const Cover> all, float least_radius) {
  const auto count = static_cast<std::uint32_t>(all.size());
  [[maybe_unused]] const auto never_bad =
      grid_.bin(executor, count, [&](Range rows, CircleBlock& block) {
        block.fill(rows, [&](std::size_t row) {
          const Ball ball = all[row].ball;
          return Ball{ball.x, ball.y, std::max(ball.radius, least_radius)};
        });
      });
  circles_.resize(count);
  indices_.resize(count);
  grid_.sort(executor, [&](Range rows, const std::uint32_t* origins) {
    for (std::uint32_t at = 0; at < rows.size(); ++at) {
      constexpr std::uint32_t ahead = 16;
      prefetch(&all[origins[std::min(at + ahead, rows.size() - 1)]]);
      const Cover cover = all[origins[at]];
      circles_.set(rows.begin + at, cover.ball);
      indices_[rows.begin + at] = cover.index();
    }
  });
}

double Tier::search(const Trail& trail, double limit, Finder find) const {
  for (const Group& group : grid_.groups()) limit = search(group, trail, limit, find);
  return limit;
}

/// Takes the trail in strides. A circle belongs to the stride that holds its nearest point.
double Tier::search(const Group& group, const Trail& trail, double limit, Finder find) const {
  const auto [enter, leave] = trail.within(bounds_);
  if (enter > leave) return limit;
  const double reach = trail.radius() + double{group.max_radius};
  const auto is_too_far = [&](double distance) {
    return limit < 0 || distance - reach > limit * trail.length() * (1 + 0x1p-20);
  };
  const auto test = [&](Range rows, double begin, double end) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      const double distance = trail.nearest(circles().at(row));
      if (distance >= begin && distance < end && !is_too_far(distance)) limit = find(indices_[row]);
    }
  };

  const double strides = std::floor((leave - enter) / (4 * reach)) + 1;
  if (strides * rows_per_window >= group.rows.size()) {
    test(group.rows, 0, infinity);
    return limit;
  }
  const double stride = (leave - enter) / strides;
  const auto count = static_cast<std::uint32_t>(strides);
  const auto radius = static_cast<float>(trail.radius() + stride / 2 + leave * 0x1p-39);
  for (std::uint32_t done = 0; done < count && !is_too_far(enter + done * stride); ++done) {
    const double begin = done == 0 ? 0 : enter + done * stride;
    const double end = done + 1 == count ? infinity : enter + (done + 1) * stride;
    const auto [x, y] = trail.at(enter + (done + 0.5) * stride);
    grid_.for_each_range_near(group, x, y, radius, [&](Range rows) { test(rows, begin, end); });
  }
  return limit;
}

}  // namespace carom::detail::space
