#include "impacts/tile_disks.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "obstacles/obstacles.hpp"
#include "platform/dispatch.hpp"

namespace carom::detail {
namespace {

/// In diameters of the smaller disk: an overlap that lasting contacts take up in the next part.
constexpr float contact_overlap = 0.01F;

}  // namespace

void TileDisks::load(const PartStart& start, const FirstHits& first, const Window& window,
                     const Area& own, Outcome& outcome, Buffer<Prediction>& hits) {
  start_ = &start;
  kernel_ = &kernels<PathKernels>(start.simd);
  own_ = &own;
  outcome_ = &outcome;
  rows_.resize(window.size());
  disks_.reserve(window.size() + 16);
  disks_.resize(window.size());
  neighbours_.load(start, window);
  const DiskPointers& disks = start.disks;
  window.for_each_run({disks.x, disks.y, disks.vx, disks.vy, disks.radius, disks.mass},
                      [&](Range rows, std::uint32_t row) {
                        std::iota(&rows_[row], &rows_[row] + rows.size(), rows.begin);
                        kernel_->copy_disks(disks, bounds().from(row), rows, &disks_[row]);
                      });
  stamps_.assign(size() + 1, {});
  traits_.assign(size(), 0);
  normals_.resize(start.obstacles->has_solid() ? size() : 0);
  batches_ = 0;

  if (!start.layering->is_plain()) mark_filtered(window);
  first.pick(window, hits, statics_);
  if (start.constrained != nullptr || start.kinds->may_lose_disks() || first.has_too_large()) {
    load_traits();
    // Those of constrained disks were predicted without their contacts.
    hits.keep_if([&](const Prediction& hit) {
      return !is(hit.row, constrained | out) && !is(hit.other, constrained | out);
    });
    statics_.keep_if([&](const StaticHit& hit) { return !is(hit.row, constrained); });
  }
  add_statics(hits);
  if (start.constraints != nullptr) load_constrained(hits);
}

/// Marks the disks that may ignore others. Most disks share one tag, so the tag of any one disk is
/// a good guess at the usual one.
void TileDisks::mark_filtered(const Window& window) {
  const std::uint32_t* const tags = start_->disks.tag;
  const std::uint32_t usual = size() > 0 ? tags[rows_[size() / 2]] : 0;
  const Traits of_usual = start_->layering->meet(usual, usual) ? 0 : filtered;
  window.for_each_run({}, [&](Range rows, std::uint32_t first) {
    for (std::size_t at = 0; at < rows.size(); ++at)
      traits_[first + at] = tags[rows.begin + at] == usual ? of_usual : Traits{filtered};
  });
}

void TileDisks::load_traits() {
  for (std::uint32_t row = 0; row < size(); ++row) {
    const std::uint32_t in_world = rows_[row];
    if (start_->kind_of(in_world).removed_on_hit) traits_[row] |= fragile;
    if ((start_->disks.tag_of(in_world) & gone) != 0) traits_[row] |= out;
    if (start_->is_constrained(in_world)) {
      traits_[row] |= constrained;
    } else if (bounds().radius[row] == start_->part.largest_bound) {
      drop_as_too_fast(row);
    }
  }
}

void TileDisks::settle(float opening) {
  settled_ = batches_;
  opening_ = opening;
  outcome_sizes_ = outcome_->sizes();
  logged_ = 0;
}

void TileDisks::take(std::span<const Prediction> batch, Buffer<Prediction>& hits) {
  ++batches_;
  resolve_pairs(batch);
  for (std::size_t at = 0, left = batch.size() - pair_hits_.count; left > 0; ++at) {
    if (!batch[at].is_static()) continue;
    resolve_static(batch[at]);
    --left;
  }
  bound_queries();
  statics_.clear();
  predict_static(as_rows(), {queries_.row, queries_.count}, queries_.bounds(), statics_, nullptr);
  add_statics(hits);
  shorten_long_bounds();
  neighbours_.move(queries_);
  neighbours_.search(queries_, pairs_);
  predict_pairs(hits);
}

/// Each gets a bound around all the way that is left.
void TileDisks::bound_queries() {
  std::array<std::uint32_t, Queries::capacity> too_large;
  const std::uint32_t count =
      kernel_->bound(start_->part, disks_.data(), queries_, too_large.data());
  for (const std::uint32_t at : std::span(too_large).first(count))
    drop_as_too_fast(queries_.row[at]);
}

void TileDisks::move_queries() {
  bound_queries();
  neighbours_.move(queries_);
}

void TileDisks::add_statics(Buffer<Prediction>& hits) {
  for (const StaticHit& hit : statics_) {
    const bool is_at_wall = hit.other >= Prediction::first_wall;
    if (is(hit.row, is_at_wall ? out : out | wedged) || !is_in_time(hit.row, hit.time)) continue;
    if (!is_at_wall) normals_[hit.row] = hit.normal;
    hits.push_back({hit.time, hit.row, hit.other, batches_});
  }
}

void TileDisks::predict_pairs(Buffer<Prediction>& hits) {
  if (start_->constraints != nullptr) watch(pairs_);
  found_.predict(as_rows(), pairs_, opening_);
  hits.reserve(hits.size() + found_.hits.size());
  Prediction* next = hits.end();
  const Traits* const traits = traits_.data();
  const std::uint32_t batch = batches_;
  for (const PairHit& hit : found_.hits) {
    const auto [a, b] = hit.rows;
    if ((traits[a] | traits[b]) == 0 || counts(hit)) *next++ = {hit.time, a, b, batch};
  }
  hits.resize(static_cast<std::size_t>(next - hits.data()));
}

/// In a collapse, hits would go on without end, ever more gently. Once one is too slow to make more
/// than a contact's overlap by the part's end, it is left to the contacts of the next part.
bool TileDisks::counts(const PairHit& hit) const {
  const auto [a, b] = hit.rows;
  const DiskPointers& disks = start_->disks;
  const unsigned either = traits_[a] | traits_[b];
  if ((either & out) != 0 ||
      !start_->layering->meet(disks.tag_of(rows_[a]), disks.tag_of(rows_[b])))
    return false;
  if ((either & (constrained | collapsing)) == 0) return true;
  if (!is_in_time(hit)) return false;

  const Surface surface = start_->part.physics.surfaces.between(disks.material_of(rows_[a]),
                                                                disks.material_of(rows_[b]));
  if (is_listed(hit.rows)) return !is_left_to_contacts(hit, surface.restitution);
  if ((either & (collapsing | fragile)) != collapsing ||
      start_->is_elastic(surface.restitution, {rows_[a], rows_[b]}))
    return true;
  const float speed = std::abs(path(b).vx - path(a).vx) + std::abs(path(b).vy - path(a).vy) +
                      as_rows().growth(hit.rows);
  const float diameter = 2 * std::min(path(a).radius, path(b).radius);
  return speed * (start_->part.duration - hit.time) > contact_overlap * diameter;
}

/// A new bound reaches back to the opening, so the last search has found every such pair.
bool TileDisks::has_missed_a_hit() {
  const auto would_meet = [&](Pair pair, std::uint32_t row, const Undo& old) {
    const Path kept = std::exchange(disks_[row].path, old.disk.path);
    tried_.predict(as_rows(), {&pair, 1}, HUGE_VALF);
    const bool meet = std::ranges::any_of(tried_.hits, [&](const PairHit& hit) {
      return hit.time <= old.until &&
             (!is_listed(pair) || ((old.traits ^ traits_[row]) & (collapsing | out)) != 0 ||
              counts(hit));
    });
    disks_[row].path = kept;
    return meet;
  };
  for (const Pair pair : found_.flagged) {
    const auto [early, late] =
        path(pair.a).since < path(pair.b).since ? pair : Pair{pair.b, pair.a};
    if (path(late).since == path(early).since) continue;
    for (const Undo& old : std::span(log_).first(logged_)) {
      if (old.row == late && old.until > path(early).since && !is(early, out) &&
          would_meet(pair, late, old)) {
        return true;
      }
    }
  }
  return false;
}

void TileDisks::undo() {
  outcome_->cut_back(outcome_sizes_);
  queries_.count = 0;
  for (const Undo& old : std::span(log_).first(logged_)) {
    if (old.stamp.batch > settled_) continue;  // An earlier entry has that disk.
    disks_[old.row] = old.disk;
    stamps_[old.row] = old.stamp;
    traits_[old.row] = old.traits;
    if (!normals_.empty()) normals_[old.row] = old.normal;
    queries_.add(old.row);
    if (queries_.count < Queries::capacity) continue;
    move_queries();
    queries_.count = 0;
  }
  move_queries();
}

}  // namespace carom::detail
