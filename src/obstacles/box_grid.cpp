#include "obstacles/box_grid.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "geometry/angles.hpp"
#include "geometry/arc.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// A few long shapes need more cells each than many small ones do.
double cells_for(double items) { return std::clamp(512.0, items, 64 * items); }

/// Cells are made larger until the shapes are in no more than this many each, on average.
constexpr double most_entries_per_item = 32;

/// A fuller cell gets a grid of its own, down to this depth, and while there are no more than this
/// many entries for each shape: where shapes lie on each other, no grid would part them.
constexpr std::uint32_t crowded = 16;
constexpr std::uint32_t most_nesting = 5;
constexpr std::size_t nesting_entries_per_item = 64;

Vec2 rounded(Vec2d corner, double outward) {
  constexpr double least = 1e-37;
  return narrowed(
      corner +
      Vec2d{std::abs(corner.x) * 0x1p-23 + least, std::abs(corner.y) * 0x1p-23 + least} * outward);
}

}  // namespace

/// Calls `visit(first, last)` for the cells that the item touches in each line.
template <class Visit>
void BoxGrid::for_each_run(const Node& node, const Item& item, const Visit& visit) {
  const Box bounds = item.bounds();
  const Vec2d along = item.hull.to - item.hull.from;
  const bool slants = item.hull.kind == Convex::Kind::segment && along.y != 0 && node.lines > 1;
  const std::uint32_t last_line = node.line(bounds.high.y);
  for (std::uint32_t line = node.line(bounds.low.y); line <= last_line; ++line) {
    double low = bounds.low.x;
    double high = bounds.high.x;
    if (slants) {
      constexpr double rounding = 0x1p-10;
      const auto x_at = [&](double lines, double further) {
        const double y = node.bounds.low.y + lines / node.per_length.y + further;
        return item.hull.from.x + along.x * std::clamp((y - item.hull.from.y) / along.y, 0.0, 1.0);
      };
      const auto [left, right] = std::minmax(
          {x_at(line - rounding, -item.margin), x_at(line + 1 + rounding, item.margin)});
      low = left - item.margin - std::abs(along.x) * 0x1p-40;
      high = right + item.margin + std::abs(along.x) * 0x1p-40;
    }
    visit(line * node.columns + node.column(low), line * node.columns + node.column(high));
  }
}

void BoxGrid::add_items(const Convex& hull, double margin, std::uint32_t index,
                        Buffer<Item>& items) {
  if (hull.kind != Convex::Kind::arc) {
    Item item{hull, margin, index};
    if (hull.kind == Convex::Kind::polygon) item.hull = Convex::of(hull.bounds());
    if (hull.kind == Convex::Kind::segment) item.margin += std::exchange(item.hull.radius, 0);
    items.push_back(item);
    return;
  }

  // Chords, so that what is in its hollow is not near it. They reach on a little beyond its ends.
  constexpr int chords_in_a_turn = 64;
  const Bend bend(hull);
  const Vec2d step = direction_of(full_turn / chords_in_a_turn);
  const double bulge = bend.radius * (1 - step.x);
  for (const double side : {-1.0, 1.0}) {
    Vec2d from = bend.middle;
    for (int count = 0; count < chords_in_a_turn / 2 && (count == 0 || bend.spans(from)); ++count) {
      const Vec2d to = rotated(from, {step.x, side * step.y});
      items.push_back({{Convex::Kind::segment, bend.centre + from * bend.radius,
                        bend.centre + to * bend.radius},
                       margin + bulge,
                       index});
      from = to;
    }
  }
}

void BoxGrid::build(std::span<const Item> items) {
  items_ = items;
  nodes_.clear();
  cells_.clear();
  entries_.clear();
  if (items.empty()) return;

  for (std::uint32_t place = 0; place < items.size(); ++place) {
    const Box bounds = items[place].bounds();
    entries_.push_back({rounded(bounds.low, -1), rounded(bounds.high, 1), place});
  }
  const Cell all{0, static_cast<std::uint32_t>(items.size())};
  nodes_.push_back(lay_out(all, {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}}));
  fill(nodes_[0], all);
  make_screen();
  nest(0, 1);
  for (Entry& entry : entries_) entry.id = items[entry.id].id;
}

void BoxGrid::mark_near(Simd simd, const CircleBlock& block, std::uint32_t count,
                        Marks& marks) const {
  if (!nodes_.empty()) kernels<ScreenKernels>(simd).mark_near(screen_, block, count, marks);
}

BoxGrid::Node BoxGrid::lay_out(Cell listed, const Box& within) const {
  const std::span entries(&entries_[listed.begin], listed.end - listed.begin);
  Box bounds{widened(entries[0].low), widened(entries[0].high)};
  for (const Entry& entry : entries) {
    bounds = {lower(bounds.low, widened(entry.low)), higher(bounds.high, widened(entry.high))};
  }
  bounds = {higher(bounds.low, within.low), lower(bounds.high, within.high)};
  const Vec2d size = higher(bounds.size(), {1e-30, 1e-30});

  const auto count = static_cast<double>(entries.size());
  Node node{bounds, {}, 1, 1, static_cast<std::uint32_t>(cells_.size())};
  for (double cells = cells_for(count);; cells = std::ceil(cells / 4)) {
    const double columns = std::floor(std::clamp(std::sqrt(cells * size.x / size.y), 1.0, cells));
    node.columns = static_cast<std::uint32_t>(columns);
    node.lines = static_cast<std::uint32_t>(cells / columns);
    node.per_length = {node.columns / size.x, node.lines / size.y};

    const double most = most_entries_per_item * count;
    double total = 0;
    for (std::size_t at = 0; at < entries.size() && total <= most; ++at) {
      for_each_run(node, items_[entries[at].id],
                   [&](std::uint32_t first, std::uint32_t last) { total += last - first + 1; });
    }
    if (total <= most) return node;
  }
}

void BoxGrid::fill(const Node& node, Cell listed) {
  cells_.resize(node.first_cell + node.columns * node.lines);
  const std::span cells(&cells_[node.first_cell], cells_.end());
  const auto for_each_listing = [&](const auto& visit) {
    for (std::uint32_t at = listed.begin; at < listed.end; ++at) {
      for_each_run(node, items_[entries_[at].id], [&](std::uint32_t first, std::uint32_t last) {
        for (Cell& cell : cells.subspan(first, last - first + 1)) visit(cell, entries_[at]);
      });
    }
  };

  std::ranges::fill(cells, Cell{});
  for_each_listing([](Cell& cell, const Entry&) { ++cell.end; });
  auto next = static_cast<std::uint32_t>(entries_.size());
  for (Cell& cell : cells) {
    const std::uint32_t count = cell.end;
    cell = {next, next};
    next += count;
  }
  entries_.resize(next);
  for_each_listing([&](Cell& cell, const Entry& entry) { entries_[cell.end++] = entry; });
}

std::int32_t BoxGrid::shadow_of(const Node& node, std::uint32_t cell, const Box& box) {
  const auto along = [&](double Vec2d::* axis, std::uint32_t own) {
    const auto strip = [&](const Vec2d& corner) {
      const double cells = (corner.*axis - node.bounds.low.*axis) * node.per_length.*axis;
      return Node::place((cells - own) * double{Screen::strips_in_a_cell}, Screen::strips);
    };
    return (2U << strip(box.high)) - (1U << strip(box.low));
  };
  return static_cast<std::int32_t>(along(&Vec2d::x, cell % node.columns) |
                                   along(&Vec2d::y, cell / node.columns) << Screen::strips);
}

/// With the cells of the top node.
void BoxGrid::make_screen() {
  const Node& top = nodes_[0];
  const double side = std::min(top.columns > 1 ? 1 / top.per_length.x : HUGE_VAL,
                               top.lines > 1 ? 1 / top.per_length.y : HUGE_VAL);
  const double overhang = side == HUGE_VAL ? 0 : side / 2;
  const auto for_each_cell = [&](const Item& item, const auto& visit) {
    const Item stretched{item.hull.moved(Vec2d{-overhang, -overhang} / 2),
                         item.margin + overhang / 2, item.id};
    for_each_run(top, stretched, [&](std::uint32_t first, std::uint32_t last) {
      for (std::uint32_t cell = first; cell <= last; ++cell) visit(cell);
    });
  };

  Buffer<std::uint32_t>& starts = screen_starts_;
  starts.assign(cells_.size() + 1, 0);
  for (const Item& item : items_)
    for_each_cell(item, [&](std::uint32_t cell) { ++starts[cell + 1]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  const bool has_only_circles = std::ranges::all_of(
      items_, [](const Item& item) { return item.margin == 0 && item.hull.from == item.hull.to; });
  const std::size_t kept = has_only_circles ? Screen::half_width : Screen::fields;
  screen_values_.resize(std::size_t{starts[cells_.size()]} * kept);
  screen_counts_.assign(cells_.size(), 0);
  screen_shadows_.assign(cells_.size(), 0);

  for (const Item& item : items_) {
    const Box core =
        Box{lower(item.hull.from, item.hull.to), higher(item.hull.from, item.hull.to)}.grown(
            item.margin);
    const auto [x, y] = narrowed(core.centre());
    const Vec2 half = narrowed(core.size() / 2);
    const auto radius = static_cast<float>(item.hull.radius);
    const float rounding =
        radius + (std::abs(x) + std::abs(y) + half.x + half.y + radius) * 0x1p-20F;
    const Box bounds = item.bounds();
    const float fields[Screen::fields]{
        x, y, rounding, std::bit_cast<float>(item.id | Screen::id_mark), half.x, half.y};
    for_each_cell(item, [&](std::uint32_t cell) {
      screen_shadows_[cell] |= shadow_of(top, cell, bounds);
      float* const first =
          &screen_values_[std::size_t{starts[cell]} * kept + screen_counts_[cell]++];
      for (std::size_t field = 0; field < kept; ++field)
        first[field * (starts[cell + 1] - starts[cell])] = fields[field];
    });
  }
  screen_ = {narrowed(top.bounds.low),
             narrowed(top.bounds.high),
             narrowed(top.per_length),
             top.columns,
             top.lines,
             static_cast<float>(overhang * (1 - 0x1p-10)),
             kept,
             starts.data(),
             screen_values_.data(),
             screen_shadows_.data()};
}

void BoxGrid::nest(std::uint32_t number, std::uint32_t depth) {
  const Node node = nodes_[number];
  const auto first_nested = static_cast<std::uint32_t>(nodes_.size());
  const Vec2d side{1 / node.per_length.x, 1 / node.per_length.y};
  for (std::uint32_t at = 0; at < node.columns * node.lines; ++at) {
    const Cell cell = cells_[node.first_cell + at];
    if (cell.end - cell.begin <= crowded) continue;
    if (entries_.size() > nesting_entries_per_item * items_.size()) break;

    const std::uint32_t line = at / node.columns;
    const Vec2d low = node.bounds.low + Vec2d{side.x * (at % node.columns), side.y * line};
    const Vec2d rounding = side * 0x1p-20;
    nodes_.push_back(lay_out(cell, {low - rounding, low + side + rounding}));
    cells_[node.first_cell + at] = {static_cast<std::uint32_t>(nodes_.size() - 1), Cell::nested};
    fill(nodes_[nodes_.size() - 1], cell);
  }
  const auto end = static_cast<std::uint32_t>(nodes_.size());
  for (std::uint32_t inner = first_nested; depth < most_nesting && inner < end; ++inner)
    nest(inner, depth + 1);
}

}  // namespace carom::detail
