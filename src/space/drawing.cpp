// Turns a space into a `Drawing`.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

#include "space/queries.hpp"

namespace carom::detail::space {
namespace {

void add_outline(const Placed& collider, ColliderId id, Drawing& drawing) {
  const auto add_loop = [&](std::span<const Vec2> corners, Vec2 origin, float scale) {
    for (std::size_t at = 0; at < corners.size(); ++at) {
      const Segment side{origin + corners[at] * scale,
                         origin + corners[(at + 1) % corners.size()] * scale};
      drawing.lines.push_back({side, id, collider.layer});
    }
  };
  const Shape& shape = collider.shape;
  if (const auto* const rect = std::get_if<Rect>(&shape)) {
    const Vec2 corners[]{{}, {rect->width, 0}, {rect->width, rect->height}, {0, rect->height}};
    add_loop(corners, {rect->x, rect->y}, 1);
  } else if (const auto* const placed = std::get_if<PlacedMask>(&shape)) {
    for (const auto& loop : placed->mask.outline())
      add_loop(loop, placed->corner, placed->pixel_size);
  } else if (const auto* const segment = std::get_if<Segment>(&shape)) {
    drawing.lines.push_back({*segment, id, collider.layer});
  } else if (const auto* const polygon = std::get_if<Polygon>(&shape)) {
    add_loop(polygon->points, {}, 1);
  } else if (const auto* const arc = std::get_if<Arc>(&shape)) {
    drawing.arcs.push_back({*arc, id, collider.layer});
  } else if (const auto* const capsule = std::get_if<Capsule>(&shape)) {
    constexpr float half_turn = std::numbers::pi_v<float>;
    const auto [start, end, radius] = *capsule;
    const Vec2 aside =
        start == end ? Vec2{0, 1} : narrowed(turned(unit(widened(end) - widened(start))));
    const float angle = std::atan2(aside.y, aside.x);
    for (const Vec2 offset : {aside * radius, aside * -radius})
      drawing.lines.push_back({{start + offset, end + offset}, id, collider.layer});
    drawing.arcs.push_back({{start, radius, angle, angle + half_turn}, id, collider.layer});
    drawing.arcs.push_back({{end, radius, angle - half_turn, angle}, id, collider.layer});
  } else {
    drawing.circles.push_back({bounding_circle(shape), id, collider.layer});
  }
}

/// From a new tier of all the colliders with those very layers, so that the picture does not depend
/// on what has moved lately. A collider is in the cell of its centre.
void add_cells(const Colliders& colliders, std::span<const Cover> covers,
               std::span<const ColliderId> shown, std::vector<Rect>& cells) {
  const SpaceOptions& options = colliders.options();
  Tier tier;
  tier.build(Executor(machine_of(options)), covers, colliders.all(), options.cell_size);
  for (const Group& group : tier.grid().groups()) {
    const double side = 1 / double{group.lattice.per_length};
    const auto edge = [&](float centre) {
      return static_cast<float>(static_cast<double>(group.lattice.cell(centre)) * side);
    };
    for (std::uint32_t row = group.rows.begin; row < group.rows.end; ++row) {
      if (!std::ranges::binary_search(shown, colliders.ids().id(tier.indices()[row]))) continue;
      const Ball ball = tier.circles().at(row);
      cells.push_back(
          {edge(ball.x), edge(ball.y), static_cast<float>(side), static_cast<float>(side)});
    }
  }
}

std::vector<Rect> cells_of(const Colliders& colliders, Layers layers,
                           std::span<const ColliderId> shown) {
  std::map<Layers, std::vector<Cover>> crowds;
  for (const ColliderId id : colliders.with(layers)) {
    crowds[colliders[id.index].layer].push_back(cover_of(colliders[id.index].shape, id.index));
  }
  std::vector<Rect> cells;
  for (const auto& crowd : crowds) add_cells(colliders, crowd.second, shown, cells);
  std::ranges::sort(cells, {},
                    [](const Rect& cell) { return std::tuple(cell.width, cell.y, cell.x); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

}  // namespace

Drawing draw(const Colliders& colliders, const DrawOptions& options) {
  const std::vector<ColliderId> shown =
      options.region ? query(colliders, *options.region, {options.layers, {}})
                     : colliders.with(options.layers);
  Drawing drawing;
  for (const ColliderId id : shown) add_outline(colliders[id.index], id, drawing);
  if (options.cells) drawing.cells = cells_of(colliders, options.layers, shown);
  for (const auto [first, second] : pairs(colliders, options.contacts_of, options.contacts_with)) {
    if (!std::ranges::binary_search(shown, first) && !std::ranges::binary_search(shown, second))
      continue;
    const auto found = carom::contact(colliders[first.index].shape, colliders[second.index].shape,
                                      Touching::counts);
    if (found) drawing.contacts.push_back(*found);
  }
  return drawing;
}

}  // namespace carom::detail::space
