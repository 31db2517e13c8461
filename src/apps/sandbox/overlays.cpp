#include "apps/sandbox/overlays.hpp"

#include <cmath>
#include <numbers>

#include "world/inspector.hpp"

namespace carom::sandbox {
namespace {

constexpr Colour of_cells{100, 116, 139, 70};
constexpr Colour of_solids{51, 65, 85, 255};
constexpr Colour of_sensors{22, 163, 74, 120};
constexpr Colour of_masks{147, 51, 234, 255};
constexpr Colour of_contacts{239, 68, 68, 230};
constexpr Colour of_brush{249, 115, 22, 220};

/// In thin lines. Finer cells would only grey the picture.
constexpr float narrowest_cell = 4;

/// Disks count as touching within this factor of their radii.
constexpr float touching = 1.02F;
constexpr std::size_t most_contacts = 1'000'000;

}  // namespace

void Sketch::draw(const World& world, const Camera& camera, const Overlays& overlays, float pixel) {
  under_disks.clear();
  over_disks.clear();
  if (overlays.cells) add_cells(world, camera, pixel);
  add_obstacles(world.obstacles(), camera, overlays, pixel);
  if (overlays.contacts) add_contacts(world, camera, pixel);
}

void Sketch::add_ring(const Circle& circle, float pixel) {
  constexpr int sides = 48;
  const auto corner = [&](int number) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(number) / sides;
    return circle.centre + Vec2{std::cos(angle), std::sin(angle)} * circle.radius;
  };
  for (int side = 0; side < sides; ++side)
    over_disks.push_back({corner(side), corner(side + 1), pixel, of_brush});
}

void Sketch::add_cells(const World& world, const Camera& camera, float pixel) {
  const float side = detail::Inspector::cell_side(world);
  if (side * camera.scale < narrowest_cell * pixel) return;
  const Rect seen = camera.visible();
  Vec2 low{seen.x, seen.y};
  Vec2 high = low + Vec2{seen.width, seen.height};
  if (const Vec2 size = world.options().size; size != Vec2{}) {
    low = {std::max(low.x, 0.0F), std::max(low.y, 0.0F)};
    high = {std::min(high.x, size.x), std::min(high.y, size.y)};
    if (low.x > high.x || low.y > high.y) return;
  }
  const auto for_each_edge = [&](float from, float to, const auto& visit) {
    const float first = std::ceil(from / side) * side;
    const auto count = static_cast<int>(std::floor((to - first) / side)) + 1;
    for (int number = 0; number < count; ++number) visit(first + static_cast<float>(number) * side);
  };
  for_each_edge(low.x, high.x, [&](float x) {
    under_disks.push_back({{x, low.y}, {x, high.y}, pixel / 2, of_cells});
  });
  for_each_edge(low.y, high.y, [&](float y) {
    under_disks.push_back({{low.x, y}, {high.x, y}, pixel / 2, of_cells});
  });
}

void Sketch::add_obstacles(const Space& obstacles, const Camera& camera, const Overlays& overlays,
                           float pixel) {
  if (obstacles.size() == 0) return;
  const auto add = [&](ColliderId id, Vec2 from, Vec2 to, float half_width) {
    const Collider collider = obstacles.get(id);
    const bool is_mask = std::holds_alternative<PlacedMask>(collider.shape);
    if (!(is_mask ? overlays.masks : overlays.shapes)) return;
    const Colour plain = collider.sensor ? of_sensors : of_solids;
    under_disks.push_back({from, to, std::max(half_width, pixel), is_mask ? of_masks : plain});
  };
  const Drawing drawing = obstacles.draw({.region = camera.visible()});
  for (const auto& [circle, id, layer] : drawing.circles)
    add(id, circle.centre, circle.centre, circle.radius * camera.scale);
  for (const auto& [line, id, layer] : drawing.lines) add(id, line.start, line.end, 0);
  for (const auto& [arc, id, layer] : drawing.arcs) {
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    const float angle =
        std::min(turn, arc.to < arc.from ? arc.to - arc.from + turn : arc.to - arc.from);
    constexpr int sides = 128;
    const auto corner = [&](int number) {
      const float at = arc.from + angle * static_cast<float>(number) / sides;
      return arc.centre + Vec2{std::cos(at), std::sin(at)} * arc.radius;
    };
    for (int side = 0; side < sides; ++side) add(id, corner(side), corner(side + 1), 0);
  }
}

/// A line between each two disks that touch, and a dot for each hit of the last step.
void Sketch::add_contacts(const World& world, const Camera& camera, float pixel) {
  const ConstParticleSpans all = world.particles();
  const Vec2 half = camera.canvas / (2 * camera.scale);
  x_.clear();
  y_.clear();
  radius_.clear();
  for (std::size_t row = 0; row < all.size(); ++row) {
    const float reach = 3 * all.radius[row];
    if (std::abs(all.x[row] - camera.centre.x) > half.x + reach ||
        std::abs(all.y[row] - camera.centre.y) > half.y + reach)
      continue;
    x_.push_back(all.x[row]);
    y_.push_back(all.y[row]);
    radius_.push_back(all.radius[row] * touching);
  }
  const std::span<const Pair> pairs = finder_.find(x_, y_, radius_);
  for (const auto [a, b] : pairs.first(std::min(pairs.size(), most_contacts))) {
    over_disks.push_back({{x_[a], y_[a]}, {x_[b], y_[b]}, 0.6F * pixel, of_contacts});
  }
  for (const HitEvent& hit : world.events().hits)
    over_disks.push_back({hit.point, hit.point, 1.5F * pixel, of_contacts});
}

}  // namespace carom::sandbox
