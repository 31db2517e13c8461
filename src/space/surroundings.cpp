#include "space/surroundings.hpp"

#include <tuple>

#include "geometry/pieces.hpp"
#include "geometry/way_out.hpp"

namespace carom::detail::space {
namespace {

/// The flat side that lies across the normal, if there is one.
std::optional<std::pair<Vec2d, Vec2d>> side_across(const Convex& one, Vec2d normal) {
  if (one.kind == Convex::Kind::arc) return std::nullopt;
  if (one.kind == Convex::Kind::box)
    return normal.x == 0 || normal.y == 0 ? std::optional(std::pair(one.from, one.to))
                                          : std::nullopt;
  const std::uint32_t count = one.corner_count();
  for (std::uint32_t at = 0; at < count; ++at) {
    const Vec2d from = one.corner(at);
    const Vec2d to = one.corner((at + 1) % count);
    const bool is_near_side = !one.has_area() || dot(turned(to - from), normal) < 0;
    if (from != to && is_near_side && std::abs(dot(unit(to - from), normal)) < 0x1p-30)
      return std::pair(from, to);
  }
  return std::nullopt;
}

/// How far the part of it that takes part in the impact reaches from that point, in a direction.
double reach_of(const Convex& one, const Impact& impact, Vec2d direction) {
  const auto side = side_across(one, impact.normal);
  if (!side) return 0;
  return std::max(dot(side->first - impact.point, direction),
                  dot(side->second - impact.point, direction));
}

/// The body has been swept shrunk by `skin`.
Stop stop_of(const Convex& body, Vec2d motion, Blocker id, const Convex& piece,
             const Impact& impact, double skin) {
  const Vec2d normal = impact.normal;
  const double sunk =
      body.kind == Convex::Kind::box ? skin * (std::abs(normal.x) + std::abs(normal.y)) : skin;
  const double fraction = impact.fraction + sunk / dot(motion, normal);
  const Convex arrived = body.moved(motion * impact.fraction);
  const auto run = [&](Vec2d direction) {
    const double set_back = (impact.fraction - std::max(0.0, fraction)) * dot(motion, direction);
    return reach_of(piece, impact, direction) + reach_of(arrived, impact, -direction) + set_back;
  };
  return {id,
          normal,
          impact.point,
          fraction,
          !side_across(piece, normal),
          run(turned(normal)),
          run(-turned(normal))};
}

}  // namespace

Surroundings::Surroundings(const Colliders& colliders, const SlideOptions& options, ColliderId self,
                           const DiskSearch* disks, double skin)
    : colliders_(colliders),
      disks_(disks),
      wanted_{options.layers, options.filter, self},
      drops_through_(options.drop_through),
      skin_(skin) {}

void Surroundings::for_each_solid(const Convex& body, Vec2d motion, Visit visit) const {
  double limit = go_on;
  colliders_.search(tube_around(body, motion), wanted_.layers, [&](std::uint32_t index) {
    const Blocker id{colliders_.ids().id(index)};
    if (colliders_[index].sensor || (drops_through_ && is_one_way(id)) ||
        !wanted_.accepts(id.collider))
      return limit;
    for_each_piece(colliders_[index].shape, body.bounds(), motion,
                   [&](const Convex& piece) { return limit = visit(id, piece); });
    return limit;
  });
  if (disks_ == nullptr) return;
  (*disks_)(tube_around(body, motion),
            [&](ParticleId disk, const Convex& circle) { return visit({{}, disk}, circle); });
}

/// For a one-way collider, with the body where it meets it.
bool Surroundings::lets_through(const Convex& body, const Stop& stop) const {
  constexpr double sideways = 1e-3;
  if (dot(stop.normal, unit(one_way_of(stop.id))) < sideways) return true;

  // A circle that is half way through a platform must not land on the corner of its next tile.
  if (!stop.is_corner) return false;
  const Convex spot{Convex::Kind::circle, stop.point, stop.point, 2 * skin_};
  bool is_seam = false;
  for_each_solid(spot, {}, [&](Blocker id, const Convex& piece) {
    is_seam |= is_one_way(id) && overlaps(spot, piece, Touching::counts) &&
               contact(body, piece).depth > 3 * skin_;
    return go_on;
  });
  return is_seam;
}

std::optional<Stop> Surroundings::first_stop(const Convex& body, Vec2d motion) const {
  std::optional<Stop> first;
  double limit = go_on;
  const auto consider = [&](Blocker id, const Convex& piece) {
    double skin = skin_;
    std::optional<Impact> impact = sweep(body.shrunk(skin), motion, piece);
    if (impact && impact->fraction == 0 && piece.kind == Convex::Kind::arc &&
        dot(motion, impact->normal) >= 0) {
      // It leaves the arc here, but may meet it again.
      skin = 3 * skin_;
      impact = sweep(body.shrunk(skin), motion, piece);
    }
    if (!impact || impact->fraction > limit) return;

    // Corner meets corner at a seam, and either normal may come out. Looking deeper lets the tile
    // that the mover is on come first.
    const Convex deeper = body.shrunk(2 * skin_);
    if (skin == skin_ &&
        !sweep(deeper.moved(motion * impact->fraction), impact->normal * (-4 * skin_), piece)) {
      skin = 2 * skin_;
      impact = sweep(deeper, motion, piece);
      if (!impact || impact->fraction > limit) return;
    }
    if (dot(motion, impact->normal) >= 0 || (impact->fraction == 0 && is_one_way(id))) return;

    const Stop stop = stop_of(body, motion, id, piece, *impact, skin);
    const auto rank = [](const Stop& one) {
      return std::tuple(one.id, one.normal.x, one.normal.y);
    };
    if (first && impact->fraction == limit && rank(*first) <= rank(stop)) return;
    if (is_one_way(id) && lets_through(body.moved(motion * impact->fraction), stop)) return;
    first = stop;
    limit = impact->fraction;
  };
  for_each_solid(body, motion, [&](Blocker id, const Convex& piece) {
    consider(id, piece);
    return limit;
  });
  return first;
}

Vec2d Surroundings::way_out(const Convex& body, Vec2d preferred) const {
  const auto tangle = [&](Vec2d offset, FunctionRef<void(const Convex&, const Convex&)> visit) {
    const Convex there = body.moved(offset);
    for_each_solid(there, {}, [&](Blocker id, const Convex& piece) {
      // As deep as `first_stop` may let it sink.
      if (!is_one_way(id) && overlaps(there.shrunk(2 * skin_), piece, Touching::counts))
        visit(there, piece);
      return go_on;
    });
  };
  return geometry::way_out(tangle, skin_, preferred);
}

double Surroundings::rise_onto_one_way(const Convex& body, Vec2d up, double most) const {
  double rise = 0;
  for_each_solid(body, {}, [&](Blocker id, const Convex& piece) {
    if (dot(one_way_of(id), up) <= 0 || contact(body, piece).depth <= skin_) return go_on;
    const std::optional<Impact> landing =
        sweep(body.moved(up * (most + skin_)), up * -(most + skin_), piece);
    if (landing && landing->fraction > 0)
      rise = std::max(rise, (most + skin_) * (1 - landing->fraction));
    return go_on;
  });
  return rise;
}

bool Surroundings::is_inside(const Convex& body, Blocker id) const {
  bool is_found = false;
  const auto test = [&](const Convex& piece) {
    is_found |= contact(body, piece).depth > 0;
    return go_on;
  };
  if (id.collider != ColliderId()) {
    for_each_piece(colliders_[id.collider.index].shape, body.bounds(), {}, test);
  } else {
    (*disks_)(tube_around(body, {}), [&](ParticleId disk, const Convex& circle) {
      return disk == id.disk ? test(circle) : go_on;
    });
  }
  return is_found;
}

}  // namespace carom::detail::space
