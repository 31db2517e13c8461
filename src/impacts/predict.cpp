#include "impacts/predict.hpp"

#include <algorithm>
#include <array>

#include "motion/images.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// A disk that is removed on a hit, and starts inside another, hits that at once, whichever way it
/// moves.
void add_point_blank(Rows rows, Pair pair, Buffer<PairHit>& hits) {
  const PartStart& start = *rows.start;
  const Path a = rows.path(pair.a);
  const Path b = rows.path(pair.b);
  const float since = std::max(a.since, b.since);
  const auto [x, y] =
      nearest_offset(Vec2{b.x - a.x, b.y - a.y} + Vec2{b.vx - a.vx, b.vy - a.vy} * since,
                     start.part.physics.period());
  const float time = since + tick * start.part.duration;
  const float reach = a.radius + b.radius - rows.growth(pair) * (start.part.duration - since);
  if (x * x + y * y < reach * reach && time <= start.part.duration) {
    hits.push_back({time, pair});
  }
}

}  // namespace

void PairPredictions::predict(Rows rows, std::span<const Pair> pairs, float opening) {
  const PartStart& start = *rows.start;
  const bool is_first = rows.disks == nullptr;
  const auto& kernel = kernels<PathKernels>(start.simd);
  hits.clear();
  flagged.clear();
  // A stretch at a time, so that the room follows the hits, and not the pairs.
  constexpr std::size_t most_at_once = 1024;
  for (std::size_t done = 0; done < pairs.size(); done += most_at_once) {
    const std::size_t count = std::min(most_at_once, pairs.size() - done);
    hits.reserve(hits.size() + count);
    flagged.reserve(flagged.size() + count);
    const PairOutput room{hits.end(), flagged.end()};
    const bool grow = start.disks.growth_rate != nullptr;
    std::array<float, most_at_once> growths;
    for (std::size_t at = 0; grow && at < count; ++at) growths[at] = rows.growth(pairs[done + at]);
    const PairInput some{&pairs[done], grow ? growths.data() : nullptr, count};
    const PairOutput ends = is_first ? kernel.predict_first(start.part, start.disks, some, room)
                                     : kernel.predict(start.part, rows.disks, opening, some, room);
    hits.resize(static_cast<std::size_t>(ends.hits - hits.data()));
    flagged.resize(static_cast<std::size_t>(ends.flagged - flagged.data()));
  }
  if (!start.kinds->has_removed_on_hit()) return;

  const auto is_fragile = [&](Pair pair) {
    return rows.kind(pair.a).removed_on_hit || rows.kind(pair.b).removed_on_hit;
  };
  for (const Pair pair : pairs) {
    if (is_fragile(pair)) add_point_blank(rows, pair, hits);
  }
  if (is_first) flagged.keep_if([&](Pair pair) { return !is_fragile(pair); });
}

}  // namespace carom::detail
