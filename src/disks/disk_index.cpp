#include "disks/disk_index.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// Building the index takes about as long as this many.
constexpr std::uint32_t most_scans = 32;

space::Cover cover_at(const Columns& columns, std::uint32_t row) {
  return {{columns.x[row], columns.y[row], space::with_margin(columns.radius[row])},
          2 * columns.index[row]};
}

/// Rows that follow each other lie close together, so most stretches of them miss the tube's box
/// as a whole. The compiler can vectorise the loop that shows it.
void scan(const Columns& columns, const space::Tube& tube, space::Finder find) {
  const Box box = Box{lower(tube.from, tube.to), higher(tube.from, tube.to)}.grown(tube.radius);
  const auto edge = [](double at, float outward) {
    constexpr double largest = std::numeric_limits<float>::max();
    return std::nextafter(static_cast<float>(std::clamp(at, -largest, largest)), outward);
  };
  const Vec2 low{edge(box.low.x, -HUGE_VALF), edge(box.low.y, -HUGE_VALF)};
  const Vec2 high{edge(box.high.x, HUGE_VALF), edge(box.high.y, HUGE_VALF)};
  const Circles circles{columns.x.data(), columns.y.data(), columns.radius.data()};
  const auto is_in_box = [&](std::size_t row) {
    const auto [x, y, radius] = circles.at(row);
    return static_cast<unsigned>(x + radius >= low.x) &
           static_cast<unsigned>(x - radius <= high.x) &
           static_cast<unsigned>(y + radius >= low.y) & static_cast<unsigned>(y - radius <= high.y);
  };

  constexpr std::uint32_t stretch = 64;
  const space::Trail trail(tube);
  const Range all{0, columns.size()};
  for (std::uint32_t number = 0; number < all.pieces(stretch); ++number) {
    const Range rows = all.piece(number, stretch);
    unsigned any = 0;
    for (std::size_t row = rows.begin; row < rows.end; ++row) any |= is_in_box(row);
    for (std::uint32_t row = rows.begin; any != 0 && row < rows.end; ++row) {
      if (is_in_box(row) != 0 && trail.nearest(cover_at(columns, row).ball) >= 0) find(row);
    }
  }
}

}  // namespace

void DiskIndex::reserve(std::size_t more, std::uint32_t index_limit) {
  if (!is_built()) return;
  crowd_.reserve(more);
  if (places_.size() < index_limit + more) places_.resize(index_limit + more);
}

void DiskIndex::added(const Columns& columns, std::uint32_t row) {
  if (is_built()) crowd_.insert(cover_at(columns, row), all_layers, places_);
}

void DiskIndex::changed(const Columns& columns, std::uint32_t row) {
  if (is_built()) crowd_.replace(cover_at(columns, row), places_);
}

void DiskIndex::removed(std::uint32_t index) {
  if (is_built()) crowd_.erase(index, places_);
}

void DiskIndex::settle(const Disks& disks) const {
  const std::scoped_lock lock(settling_);
  const Columns& columns = disks.columns;
  if (!is_built()) {
    crowd_.clear();
    crowd_.reserve(columns.size());
    places_.assign(disks.ids.index_limit(), {});
    for (std::uint32_t row = 0; row < columns.size(); ++row)
      crowd_.insert(cover_at(columns, row), all_layers, places_);
  }
  if (!crowd_.is_settled()) {
    const auto cover = [&](std::uint32_t index) { return cover_at(columns, disks.row_of(index)); };
    crowd_.settle(Executor(under_lock(disks.machine)), cover, {}, places_, 0);
  }
  is_built_.store(true, std::memory_order_release);
}

void DiskIndex::search(const Disks& disks, const space::Tube& tube, space::Finder find) const {
  if (!is_built() && scans_.fetch_add(1, std::memory_order_relaxed) < most_scans) {
    scan(disks.columns, tube, find);
    return;
  }
  if (!is_built() || !crowd_.is_settled()) settle(disks);
  crowd_.search(space::Trail(tube), go_on, places_,
                [&](std::uint32_t index) { return find(disks.row_of(index)); });
}

}  // namespace carom::detail
