#include "contacts/neighbour_list.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grid/period.hpp"
#include "motion/forcing.hpp"
#include "platform/fail.hpp"

namespace carom::detail {

Ball skin_for(Vec2 velocity, float radius, float duration) {
  // The skin's radius is a constant plus a share of the disk's way, which is capped. In radii:
  constexpr float least_skin = 0.025F;
  constexpr float way_share = 0.75F;
  constexpr float longest_way = 4;

  Vec2 way = velocity * duration;
  float distance = std::sqrt(way.x * way.x + way.y * way.y);
  if (distance > longest_way * radius) {
    way = way * (longest_way * radius / distance);
    distance = longest_way * radius;
  }
  return {way.x / 2, way.y / 2, least_skin * radius + way_share * distance};
}

void NeighbourList::build(const Stage& stage, const Part& part, std::span<const std::uint32_t> rows,
                          const Columns& disks, const ExpectedVelocities& velocities,
                          const LinkList& links, const Anchors& anchors) {
  period_ = stage.search.period;
  skins_.resize(rows.size());
  circles_.resize(rows.size());
  stage.executor.for_each_piece(rows.size(), [&](Range piece) {
    for (std::uint32_t at = piece.begin; at < piece.end; ++at) {
      const std::uint32_t row = rows[at];
      const float radius = disks.radius[row];
      const Vec2 fall = forcing_of(part.physics, disks, row).pull * (part.duration / 2);
      Ball skin = skin_for(velocities[row] + fall, radius, part.duration);
      // A wide skin joins all anchors of a patch into its island, so they fall asleep with it.
      if (anchors.has(disks.index[row])) skin.radius += radius;
      skin.radius = std::min(skin.radius, part.largest_bound - radius);
      skins_[at] = skin;
      circles_.set(at, {disks.x[row] + skin.x, disks.y[row] + skin.y, radius + skin.radius});
    }
  });

  const auto count = static_cast<std::uint32_t>(rows.size());
  const auto tag_of = [&](std::uint32_t at) { return disks.tag[rows[at]]; };
  if (sorted_.sort(stage.executor, circles_.view(), count, period_,
                   std::numeric_limits<float>::max(),
                   stage.layering->classes(stage.executor, count, tag_of, classes_))) {
    fail("a contact in this step takes a disk beyond float32's range");
  }
  rows_.resize(count);
  stage.executor.for_each_piece(count, [&](Range piece) {
    for (std::size_t entry = piece.begin; entry < piece.end; ++entry)
      rows_[entry] = rows[sorted_.origins()[entry]];
  });
  // Always by the grid: the order of the pairs bears on the bits.
  find_pairs(stage.executor, sorted_.grid(), sorted_.circles(),
             {.max_pairs = stage.search.max_pairs, .period = period_, .strip_rows = 1024}, strips_);
  stage.layering->sift(stage.executor, strips_,
                       [&](std::uint32_t entry) { return tag_of(sorted_.origins()[entry]); });
  if (links.empty()) return;

  entries_.resize(disks.size());
  // Only a link makes a constrained disk of one that a hit removes.
  const auto is_fragile = [&](std::uint32_t its_row) {
    return stage.kinds->has_removed_on_hit() && (*stage.kinds)[disks.tag[its_row]].removed_on_hit;
  };
  stage.executor.for_each_piece(size(), [&](Range piece) {
    for (std::uint32_t entry = piece.begin; entry < piece.end; ++entry)
      entries_[row(entry)] = entry;
  });
  stage.executor.for_each(strips_.size(), [&](std::size_t number) {
    strips_[number].pairs.keep_if([&](Pair pair) {
      const Pair both{row(pair.a), row(pair.b)};
      return !links.joins(both) && !is_fragile(both.a) && !is_fragile(both.b);
    });
  });
}

void NeighbourList::drop_pairs_among(const Executor& executor, const Anchors& anchors,
                                     const Columns& disks) {
  executor.for_each(anchors.empty() ? 0 : strips_.size(), [&](std::size_t number) {
    strips_[number].pairs.keep_if([&](Pair pair) {
      return !anchors.has(disks.index[row(pair.a)]) || !anchors.has(disks.index[row(pair.b)]);
    });
  });
}

bool NeighbourList::has(Pair entries) const {
  const Ball a = sorted_.circles().at(entries.a);
  const Ball b = sorted_.circles().at(entries.b);
  const auto [x, y] = nearest_image({b.x - a.x, b.y - a.y}, period_);
  const float reach = (a.radius + b.radius) * (1 - 0x1p-12F);
  return x * x + y * y < reach * reach;
}

}  // namespace carom::detail
