#include "contacts/rod_tree.hpp"

#include <algorithm>
#include <span>

#include "motion/images.hpp"

namespace carom::detail {
namespace {

/// What hangs on a rod counts as at most this many times as heavy as the body that tugs it. More
/// would magnify what the substeps have left of the rod's stretching.
constexpr double most_inertia = 1024;

}  // namespace

RodTree::RodTree(const LinkList& links, const Bodies& bodies, const BodyPointers& all, Vec2 period,
                 float substep, std::uint32_t root)
    : root_mass_(all.starts[root].mass) {
  using namespace geometry;
  // A substep's velocities go with a rod's direction in its middle.
  const auto middle_of = [&](std::uint32_t body) {
    return all.centre(body) -
           Vec2d{all.motions[body].vx, all.motions[body].vy} * double{substep / 2};
  };
  const auto mass_of = [&](std::uint32_t body) {
    return double{all.starts[body].mass} / root_mass_;
  };
  // Until its turn comes below, a node has its inertia in the place of its mobility.
  nodes_[0] = {root, 0, nullptr, {}, {}, 0};
  for (std::uint32_t at = 0; at < count_; ++at) {
    const std::uint32_t body = nodes_[at].body;
    if (all.is_pinned(body)) continue;
    links.for_each_of(all.rows[body], [&](const LinkList::Entry& rod, std::uint32_t row) {
      const std::uint32_t other = bodies.of_row(row);
      if (!rod.link.is_rod() || !links.is_whole(rod) || count_ == most_bodies ||
          std::ranges::count(std::span(nodes_).first(count_), other, &Node::body) > 0) {
        return;
      }
      Vec2d offset = middle_of(other) - middle_of(body);
      offset = offset - nearest_shift(offset, period);
      if (offset != Vec2d{})
        nodes_[count_++] = {other, at, &rod, unit(offset), {mass_of(other), 0, mass_of(other)}, 0};
    });
  }

  for (std::uint32_t at = count_; at-- > 0;) {
    Node& node = nodes_[at];
    const auto [xx, xy, yy, turn] = node.mobility;
    const double scale = all.is_pinned(node.body) ? 0 : 1 / (xx * yy - xy * xy);
    node.mobility = {yy * scale, -xy * scale, xx * scale};
    if (at == 0) break;
    Node& parent = nodes_[node.parent];
    node.inertia = 1 / std::max(dot(node.along, applied(node.mobility, node.along)),
                                1 / (most_inertia * mass_of(parent.body)));
    parent.mobility.xx += node.inertia * node.along.x * node.along.x;
    parent.mobility.xy += node.inertia * node.along.x * node.along.y;
    parent.mobility.yy += node.inertia * node.along.y * node.along.y;
  }
}

void RodTree::pass_on(Vec2d change, FunctionRef<void(const Tug&)> visit) const {
  std::array<Vec2d, most_bodies> changes{change};
  for (std::uint32_t at = 1; at < count_; ++at) {
    const Node& node = nodes_[at];
    const double impulse = node.inertia * geometry::dot(node.along, changes[node.parent]);
    changes[at] = applied(node.mobility, node.along * impulse);
    visit({node.rod, node.body, changes[at], impulse * root_mass_});
  }
}

}  // namespace carom::detail
