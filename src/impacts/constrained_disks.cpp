// How a tile that is the whole world follows the disks that lasting contacts act on.
//
// Their paths end with each substep, and so do their predictions. The contacts name the listed
// pairs that may have an impact in the next. Any other pair that a search has found is *watched*:
// predicted again whenever one of its disks begins a substep.

#include <algorithm>

#include "geometry/convex.hpp"
#include "impacts/tile_disks.hpp"
#include "motion/images.hpp"

namespace carom::detail {

void TileDisks::load_constrained(Buffer<Prediction>& hits) {
  if (watched_.size() < constraints().cohort_count()) watched_.resize(constraints().cohort_count());
  for (Watched& watched : watched_) {
    watched.pairs.clear();
    watched.crowded = Queries::capacity;
  }
  hit_rows_.clear();
  const auto list = [&](bool of_constrained) {
    list_rows_if(
        size(), [&](std::uint32_t row) { return is(row, constrained) == of_constrained; },
        unbound_);
  };
  list(true);
  for (const std::uint32_t row : unbound_) {
    disks_[row].path.since = Substep{}.since;
    if (start_->part.physics.is_varied && constraints().has_rods(row)) traits_[row] |= on_rods;
  }
  move_bounds(unbound_, nullptr);
  // Either side finds the same pairs with the other, so the smaller one looks.
  if (2 * unbound_.size() > size()) list(false);
  move_bounds(unbound_, &hits);
  unbound_.clear();
}

/// Gives the constrained ones the contacts' bounds. With `hits`, all then search, and predict.
void TileDisks::move_bounds(std::span<const std::uint32_t> rows, Buffer<Prediction>* hits) {
  for (; !rows.empty(); rows = rows.subspan(queries_.count)) {
    queries_.count =
        static_cast<std::uint32_t>(std::min<std::size_t>(rows.size(), Queries::capacity));
    for (std::uint32_t at = 0; at < queries_.count; ++at) {
      const std::uint32_t row = queries_.row[at] = queries_.partner[at] = rows[at];
      const Ball bound = is(row, constrained) ? constraints().bound_of(row) : bounds().at(row);
      queries_.x[at] = bound.x;
      queries_.y[at] = bound.y;
      queries_.radius[at] = bound.radius;
      queries_.home_x[at] = history(row).home_x;
      queries_.home_y[at] = history(row).home_y;
    }
    neighbours_.move(queries_);
    if (hits == nullptr) continue;
    neighbours_.search(queries_, pairs_);
    pairs_.keep_if([&](Pair pair) {
      return (is(pair.a, constrained) || is(pair.b, constrained)) && needs_watching(pair) &&
             !is_listed(pair);
    });
    predict_pairs(*hits);
  }
}

bool TileDisks::is_listed(Pair pair) const {
  return is(pair.a, constrained) && is(pair.b, constrained) && constraints().are_listed(pair);
}

/// Two that have stayed within their skins can touch only if they are listed.
bool TileDisks::needs_watching(Pair pair) const {
  return !is(pair.a, constrained) || !is(pair.b, constrained) || is(pair.a, displaced) ||
         is(pair.b, displaced);
}

/// Paths are fetched only when a prediction needs them, which most never do.
void TileDisks::update_path(std::uint32_t row) {
  if (is(row, constrained) && path(row).since < constraints().substep_of(row).since)
    disks_[row].path = constraints().path_of(row);
}

void TileDisks::watch(std::span<const Pair> pairs) {
  for (const Pair pair : pairs) {
    if (!is(pair.a, constrained) && !is(pair.b, constrained)) continue;
    update_path(pair.a);
    update_path(pair.b);
    if (is_listed(pair)) continue;
    const std::uint32_t first = constraints().cohort_of(is(pair.a, constrained) ? pair.a : pair.b);
    const std::uint32_t second = is(pair.b, constrained) ? constraints().cohort_of(pair.b) : first;
    watched_[first].pairs.push_back(pair);
    if (second != first) watched_[second].pairs.push_back(pair);
  }
}

/// A pair whose bounds have come apart will be found again if they come back.
void TileDisks::tidy(Watched& watched) const {
  Buffer<Pair>& pairs = watched.pairs;
  pairs.keep_if([&](Pair pair) {
    const Ball a = bounds().at(pair.a);
    const Ball b = bounds().at(pair.b);
    const Vec2 offset = nearest_offset({b.x - a.x, b.y - a.y}, start_->part.physics.period());
    return offset.x * offset.x + offset.y * offset.y <=
           (a.radius + b.radius) * (a.radius + b.radius);
  });
  const auto key = [](Pair pair) { return std::uint64_t{pair.a} << 32U | pair.b; };
  std::ranges::sort(pairs, {}, key);
  pairs.resize(pairs.size() - std::ranges::unique(pairs, {}, key).size());
  watched.crowded = 2 * pairs.size() + Queries::capacity;
}

void TileDisks::begin_substep(std::uint32_t cohort, const Handover& handover,
                              Buffer<Prediction>& hits) {
  opening_ = HUGE_VALF;
  for (const std::uint32_t row : handover.displaced) {
    traits_[row] |= displaced;
    unbound_.push_back(row);
  }
  move_bounds(unbound_, &hits);
  unbound_.clear();

  const auto predict = [&](std::span<const Pair> pairs, bool are_impacts) {
    for (const Pair pair : pairs) {
      update_path(pair.a);
      update_path(pair.b);
    }
    found_.predict(as_rows(), pairs, opening_);
    for (const PairHit& hit : found_.hits) {
      const auto [a, b] = hit.rows;
      if (are_impacts ? is_in_time(hit) && !is(a, out) && !is(b, out)
                      : needs_watching(hit.rows) && counts(hit)) {
        hits.push_back({hit.time, a, b, batches_});
      }
    }
  };
  predict(handover.pairs, true);
  if (watched_[cohort].pairs.size() > watched_[cohort].crowded) tidy(watched_[cohort]);
  predict(watched_[cohort].pairs, false);

  statics_.clear();
  for (const std::uint32_t row : handover.at_obstacles) {
    update_path(row);
    predict_static(as_rows(), {&row, 1}, bounds().from(row), statics_, nullptr);
  }
  add_statics(hits);
}

void TileDisks::end_substep(std::uint32_t cohort, Buffer<HitDisk>& hit_disks) {
  hit_rows_.keep_if([&](std::uint32_t row) {
    if (constraints().cohort_of(row) != cohort) return true;
    unbound_.push_back(row);
    return false;
  });
  std::ranges::sort(unbound_);
  unbound_.resize(unbound_.size() - std::ranges::unique(unbound_).size());

  ++batches_;
  const Vec2d gravity = geometry::widened(start_->part.physics.gravity());
  // One whose hits were undone needs only its bound back.
  unbound_.keep_if([&](std::uint32_t row) {
    const Path& own = path(row);
    const Substep substep = constraints().substep_of(row);
    stamps_[row].batch = batches_;
    if (own.since <= substep.since) return true;
    const double time = substep.until;
    const Vec2d velocity{own.vx, own.vy};
    hit_disks.push_back({row, Vec2d{own.x, own.y} + (velocity + gravity * (time / 2)) * time,
                         velocity + gravity * time, own.spin, is(row, collapsing | wedged | out),
                         is(row, fragile)});
    traits_[row] &= static_cast<Traits>(~(wedged | unsure));
    return false;
  });
}

bool TileDisks::is_in_time(std::uint32_t row, float time) const {
  return !is(row, constrained) || time <= constraints().substep_of(row).until;
}

/// For a pair that is listed.
bool TileDisks::is_left_to_contacts(const PairHit& hit, float restitution) const {
  const Path& a = path(hit.rows.a);
  const Path& b = path(hit.rows.b);
  const Vec2 velocity{b.vx - a.vx, b.vy - a.vy};
  const Vec2 offset = nearest_offset(Vec2{b.x - a.x, b.y - a.y} + velocity * hit.time,
                                     start_->part.physics.period());
  const float growth = as_rows().growth(hit.rows);
  const float touch = a.radius + b.radius - growth * (start_->part.duration - hit.time);
  const Vec2 normal = offset / touch;
  const float radius = std::min(a.radius, b.radius);
  const float approach = growth - (velocity.x * normal.x + velocity.y * normal.y);
  const float gap = approach * (hit.time - std::max(a.since, b.since));
  return constraints().takes({hit.rows, normal, approach, restitution,
                              (touch - length(offset)) / radius, gap < no_gap * radius,
                              is(hit.rows.a, collapsing) || is(hit.rows.b, collapsing),
                              start_->is_elastic(restitution, hit.rows)});
}

}  // namespace carom::detail
