#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "apps/sandbox/sketch.hpp"
#include "world/inspector.hpp"

namespace carom::sandbox {
namespace {

constexpr Swatch of_solids{{71, 85, 105}, "obstacle"};
constexpr Swatch of_bumpers{{147, 51, 234}, "bumper"};
constexpr Swatch of_sensors{{22, 163, 74, 70}, "sensor"};
constexpr Swatch of_sinks{{15, 23, 42}, "sink"};
constexpr Swatch of_masks{{214, 184, 142}, "pixel ground"};
constexpr Colour of_outlines{120, 80, 40};

constexpr float whole_turn = 2 * std::numbers::pi_v<float>;

const Swatch& swatch_of(const Collider& collider) {
  if (collider.removes) return of_sinks;
  if (collider.sensor) return of_sensors;
  if (std::holds_alternative<PlacedMask>(collider.shape)) return of_masks;
  return collider.kick > 0 ? of_bumpers : of_solids;
}

float span_of(const Arc& arc) {
  return std::min(whole_turn, arc.to - arc.from + (arc.to < arc.from ? whole_turn : 0));
}

Vec2 point_on(const Arc& arc, float angle) {
  return arc.centre + Vec2{std::cos(angle), std::sin(angle)} * arc.radius;
}

std::array<Vec2, 4> corners_of(const Rect& rect) {
  const auto [x, y, width, height] = rect;
  return {{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}};
}

}  // namespace

void Sketch::add_arc(std::vector<Stroke>& strokes, const Arc& arc, float half_width,
                     Colour colour) {
  constexpr int sides = 128;
  const auto corner = [&](int number) {
    return point_on(arc, arc.from + span_of(arc) * static_cast<float>(number) / sides);
  };
  for (int side = 0; side < sides; ++side)
    strokes.push_back({corner(side), corner(side + 1), half_width, colour});
}

void Sketch::add_polygon(std::span<const Vec2> corners, Colour colour) {
  for (std::size_t at = 2; at < corners.size(); ++at)
    fills.insert(fills.end(),
                 {{corners[0], colour}, {corners[at - 1], colour}, {corners[at], colour}});
}

/// Triangles have no smooth edges, so they get a thin line around them.
void Sketch::add_shape(const Shape& shape, Colour colour, const View& view) {
  const auto add_stroke = [&](Vec2 from, Vec2 to, float radius) {
    under_disks.push_back({from, to, std::max(radius * view.camera.scale(), view.pixel), colour});
  };
  const auto add_edged = [&](std::span<const Vec2> corners) {
    add_polygon(corners, colour);
    for (std::size_t at = 0; at < corners.size(); ++at)
      under_disks.push_back(
          {corners[at], corners[(at + 1) % corners.size()], view.pixel / 2, colour});
  };
  if (const auto* const rect = std::get_if<Rect>(&shape)) {
    add_edged(corners_of(*rect));
  } else if (const auto* const polygon = std::get_if<Polygon>(&shape)) {
    add_edged(polygon->points);
  } else if (const auto* const segment = std::get_if<Segment>(&shape)) {
    add_stroke(segment->start, segment->end, 0);
  } else if (const auto* const capsule = std::get_if<Capsule>(&shape)) {
    add_stroke(capsule->start, capsule->end, capsule->radius);
  } else if (const auto* const arc = std::get_if<Arc>(&shape)) {
    add_arc(under_disks, *arc, view.pixel, colour);
  } else {
    const Circle circle = bounding_circle(shape);
    add_stroke(circle.centre, circle.centre, circle.radius);
  }
}

void Sketch::add_mask(const PlacedMask& placed, Colour colour, const View& view) {
  runs_.clear();
  detail::Inspector::list_runs(placed, runs_);
  for (const Rect& run : runs_) add_polygon(corners_of(run), colour);
  if (!view.overlays.outlines) return;
  for (const std::vector<Vec2>& loop : placed.mask.outline()) {
    const auto corner = [&](std::size_t at) {
      return placed.corner + loop[at % loop.size()] * placed.pixel_size;
    };
    for (std::size_t at = 0; at < loop.size(); ++at)
      under_disks.push_back({corner(at), corner(at + 1), 0.7F * view.pixel, of_outlines});
  }
}

void Sketch::add_obstacles(const Space& obstacles, const View& view) {
  if (obstacles.size() == 0) return;
  for (const ColliderId id : obstacles.query(view.camera.visible())) {
    const Collider collider = obstacles.get(id);
    const Swatch& swatch = swatch_of(collider);
    if (const auto* const placed = std::get_if<PlacedMask>(&collider.shape)) {
      add_mask(*placed, swatch.colour, view);
      legend.add(swatch);
      continue;
    }
    if (!view.overlays.shapes) continue;
    const Shape shape = posed_shape(collider);
    add_shape(shape, swatch.colour, view);
    legend.add(swatch);

    // Without studs, a ring would not be seen to turn.
    const auto* const arc = std::get_if<Arc>(&shape);
    if (arc == nullptr || collider.angular_velocity == 0 || span_of(*arc) < whole_turn) continue;
    constexpr int studs = 18;
    const float radius = 4 * view.pixel;
    const Arc outside{arc->centre, arc->radius + radius / view.camera.scale()};
    for (int stud = 0; stud < studs; ++stud) {
      const Vec2 at =
          point_on(outside, collider.angle + whole_turn * static_cast<float>(stud) / studs);
      under_disks.push_back({at, at, radius, swatch.colour});
    }
  }
}

}  // namespace carom::sandbox
