#include "apps/sandbox/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "world/inspector.hpp"

namespace carom::sandbox {
namespace {

constexpr Swatch of_cells{{100, 116, 139, 70}, "grid cell"};
constexpr Swatch of_periodic_edges{{45, 212, 191}, "periodic edge"};
constexpr Swatch of_rods{{15, 23, 42}, "rod"};
constexpr Swatch of_ropes{{146, 64, 14}, "rope"};
constexpr Swatch of_springs{{22, 163, 74}, "spring"};
constexpr Swatch of_contacts{{30, 27, 75, 235}, "contact, thicker if stronger"};
constexpr Swatch of_hits{{239, 68, 68}, "hit"};
constexpr Colour of_brush{249, 115, 22, 220};

const Swatch& swatch_of(const Link& link) {
  if (link.stiffness || link.damping) return of_springs;
  return link.min_length == link.max_length ? of_rods : of_ropes;
}

/// 0 unless the disk crosses an end of the period.
float shift_to_image(float centre, float radius, float period) {
  if (centre < radius) return period;
  return centre > period - radius ? -period : 0;
}

/// Calls `visit` with each multiple of `pitch` from `from` to `to`.
template <class Visit>
void for_each_multiple(float pitch, float from, float to, const Visit& visit) {
  const float first = std::ceil(from / pitch) * pitch;
  // Far from the origin, rounding may leave nothing of the pitch.
  constexpr float most = 10'000;
  const auto count =
      static_cast<int>(std::max(0.0F, std::min(most, std::floor((to - first) / pitch) + 1)));
  for (int number = 0; number < count; ++number) visit(first + static_cast<float>(number) * pitch);
}

}  // namespace

void Sketch::draw(const Simulation& simulation, const Plots& plots, const View& view) {
  const World& world = simulation.world();
  fills.clear();
  under_disks.clear();
  disks.clear();
  over_disks.clear();
  over_all.clear();
  legend = {};
  const bool needs_loads = view.overlays.contacts || view.colouring == Colouring::force;
  if (needs_loads &&
      std::exchange(revision_of_loads_, simulation.revision()) != simulation.revision())
    loads_.measure(world);

  colour_disks(world, view.colouring, plots, loads_, colours_, legend);
  add_disks(simulation, view);
  if (view.overlays.cells && can_show_cells(world, view.camera, view.pixel)) add_cells(world, view);
  add_obstacles(world.obstacles(), view);
  if (view.overlays.contacts) add_contacts(world, view);
  if (view.overlays.links) add_links(world, view);
  add_periodic_edges(world, view);
}

/// A disk that crosses a periodic edge is drawn on both sides.
void Sketch::add_disks(const Simulation& simulation, const View& view) {
  const ConstParticleSpans all = simulation.world().particles();
  const std::span<const float> angles = simulation.angles();
  has_spokes = view.overlays.spin && !all.spin.empty();
  const Vec2 period = detail::Inspector::period(simulation.world());
  const Vec2 middle = view.camera.centre();
  const Vec2 half = view.camera.canvas() / (2 * view.camera.scale());
  for (std::size_t row = 0; row < all.size(); ++row) {
    const float radius = all.radius[row];
    const float angle = all.index[row] < angles.size() ? angles[all.index[row]] : 0;
    const auto add = [&](float x, float y) {
      if (std::abs(x - middle.x) < half.x + radius && std::abs(y - middle.y) < half.y + radius)
        disks.push_back({{x, y}, radius, angle, colours_[row]});
    };
    const float x = all.x[row];
    const float y = all.y[row];
    add(x, y);
    const Vec2 shift{shift_to_image(x, radius, period.x), shift_to_image(y, radius, period.y)};
    if (shift.x != 0) add(x + shift.x, y);
    if (shift.y != 0) add(x, y + shift.y);
    if (shift.x != 0 && shift.y != 0) add(x + shift.x, y + shift.y);
  }
}

void Sketch::add_ring(const Circle& circle, float pixel) {
  add_arc(over_all, {circle.centre, circle.radius}, pixel, of_brush);
}

bool Sketch::can_show_cells(const World& world, const Camera& camera, float pixel) {
  // In thin lines. Finer cells would only grey the picture.
  constexpr float narrowest = 4;
  return detail::Inspector::cell_side(world) * camera.scale() >= narrowest * pixel;
}

void Sketch::add_cells(const World& world, const View& view) {
  const float side = detail::Inspector::cell_side(world);
  const Rect seen = view.camera.visible();
  const Vec2 low{seen.x, seen.y};
  const Vec2 high = low + Vec2{seen.width, seen.height};
  for_each_multiple(side, low.x, high.x, [&](float x) {
    under_disks.push_back({{x, low.y}, {x, high.y}, view.pixel / 2, of_cells.colour});
  });
  for_each_multiple(side, low.y, high.y, [&](float y) {
    under_disks.push_back({{low.x, y}, {high.x, y}, view.pixel / 2, of_cells.colour});
  });
  legend.add(of_cells);
}

void Sketch::add_periodic_edges(const World& world, const View& view) {
  const Vec2 period = detail::Inspector::period(world);
  const Vec2 size = world.options().size;
  const Rect seen = view.camera.visible();
  const float thin = view.pixel / view.camera.scale();
  const auto add_edges = [&](Vec2 along, Vec2 across, float from, float to) {
    const Vec2 outward = normalized(across) * (3 * thin);
    for_each_multiple(
        20 * thin, std::max(from, 0.0F), std::min(to, dot(size, along)), [&](float at) {
          const float end = std::min(at + 10 * thin, dot(size, along));
          for (const Vec2 edge : {-outward, across + outward})
            over_all.push_back(
                {edge + along * at, edge + along * end, 2 * view.pixel, of_periodic_edges.colour});
        });
    legend.add(of_periodic_edges);
  };
  if (period.x > 0) add_edges({0, 1}, {period.x, 0}, seen.y, seen.y + seen.height);
  if (period.y > 0) add_edges({1, 0}, {0, period.y}, seen.x, seen.x + seen.width);
}

void Sketch::add_line_between(const World& world, Stroke line) {
  const Vec2 period = detail::Inspector::period(world);
  const auto shift_along = [](float way, float length) {
    return length > 0 ? length * std::round(way / length) : 0;
  };
  const Vec2 way = line.to - line.from;
  const Vec2 shift{shift_along(way.x, period.x), shift_along(way.y, period.y)};
  over_disks.push_back({line.from, line.to - shift, line.half_width, line.colour});
  if (shift != Vec2{})
    over_disks.push_back({line.from + shift, line.to, line.half_width, line.colour});
}

void Sketch::add_links(const World& world, const View& view) {
  for (const LinkId id : world.links()) {
    const Link link = world.get_link(id);
    const Particle first = world.get(link.first);
    const Particle second = world.get(link.second);
    const Swatch& swatch = swatch_of(link);
    const float radius = std::min(first.radius, second.radius) * view.camera.scale();
    const float half_width =
        std::max(view.pixel / 2, radius * (&swatch == &of_springs ? 0.08F : 0.2F));
    add_line_between(world, {first.position, second.position, half_width, swatch.colour});
    legend.add(swatch);
  }
}

/// A line for each lasting contact, and a dot for each hit of the last step.
void Sketch::add_contacts(const World& world, const View& view) {
  const ConstParticleSpans all = world.particles();
  std::vector<Circle> by_index(world.index_limit());
  for (std::size_t row = 0; row < all.size(); ++row)
    by_index[all.index[row]] = {{all.x[row], all.y[row]}, all.radius[row]};
  for (const LastingContact& contact : loads_.contacts) {
    const Circle& first = by_index[contact.first.index];
    const Vec2 to = contact.second.is_particle() ? by_index[contact.second.particle.index].centre
                                                 : contact.point;
    const float strength = std::min(0.6F, 1.3F * contact.normal_force / loads_.top);
    add_line_between(world, {first.centre, to, strength * first.radius * view.camera.scale(),
                             of_contacts.colour});
  }
  for (const HitEvent& hit : world.events().hits)
    over_disks.push_back({hit.point, hit.point, 1.5F * view.pixel, of_hits.colour});
  if (!loads_.contacts.empty()) legend.add(of_contacts);
  legend.add(of_hits);
}

}  // namespace carom::sandbox
