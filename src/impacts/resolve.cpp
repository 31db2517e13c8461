// What a hit does to a tile's disks: new paths, and the few ways in which a disk leaves the loop.

#include <algorithm>
#include <array>
#include <cmath>

#include "impacts/history_lanes.hpp"
#include "impacts/tile_disks.hpp"
#include "impacts/true_motion.hpp"
#include "motion/walls.hpp"
#include "obstacles/obstacles.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {
namespace {

/// In radii a part. Beyond it, the rounding of a hit's time is a good share of a radius.
constexpr float fastest_to_trust = 0x1p14F;

float taxicab(Vec2 vector) { return std::abs(vector.x) + std::abs(vector.y); }

}  // namespace

/// Logs the disk as it is. The log must have room.
inline void TileDisks::end_path(std::uint32_t row, std::uint32_t partner, float time) {
  Stamp& stamp = stamps_[row];
  Undo& old = log_[logged_++];
  old.disk = disks_[row];
  old.stamp = stamp;
  old.row = row;
  old.until = time;
  old.traits = traits_[row];
  stamp.batch = batches_;
  stamp.partner = partner;
  if ((old.traits & constrained) != 0) [[unlikely]] {
    traits_[row] |= displaced;
    hit_rows_.push_back(row);
  }
  if (normals_.empty()) return;
  old.normal = normals_[row];
  const Path& own = path(row);
  if (taxicab({own.vx, own.vy}) * start_->part.duration > fastest_to_trust * own.radius)
    distrust_path(row, true);
}

CAROM_FLATTEN void TileDisks::resolve_pairs(std::span<const Prediction> batch) {
  std::uint32_t count = 0;
  for (const Prediction& hit : batch) {
    if (hit.is_static()) [[unlikely]]
      continue;
    const std::uint32_t a = std::min(hit.row, hit.other);
    const std::uint32_t b = std::max(hit.row, hit.other);
    queries_.set(2 * count, a, b);
    queries_.set(2 * count + 1, b, a);
    pair_hits_.may_recur[count] = ((traits_[a] | traits_[b]) & fragile) == 0 ? 1 : 0;
    pair_hits_.time[count++] = hit.time;
  }
  pair_hits_.count = count;
  queries_.count = 2 * count;
  log_.resize(logged_ + 2 * batch.size());
  if (count == 0) return;

  for (std::uint32_t at = count; at % 16 != 0; ++at) {
    pair_hits_.time[at] = pair_hits_.time[count - 1];
    pair_hits_.may_recur[at] = pair_hits_.may_recur[count - 1];
  }
  for (std::uint32_t at = 0; at < 2 * count; ++at)
    end_path(queries_.row[at], queries_.partner[at], pair_hits_.time[at / 2]);
  const Physics& physics = start_->part.physics;
  const DiskPointers& disks = start_->disks;
  const auto pair_at = [&](std::size_t at) {
    return Pair{queries_.row[2 * at], queries_.row[2 * at + 1]};
  };
  const auto surface_at = [&](std::size_t at) {
    return physics.surfaces.between(disks.material_of(rows_[pair_at(at).a]),
                                    disks.material_of(rows_[pair_at(at).b]));
  };
  pair_hits_.is_answered = physics.is_varied || physics.surfaces.has_rolling_friction;
  for (std::uint32_t at = 0; (disks.material != nullptr || pair_hits_.is_answered) && at < count;
       ++at) {
    pair_hits_.surfaces[at] = surface_at(at);
    if (pair_hits_.is_answered) answer_hit(as_rows(), pair_at(at), at, pair_hits_);
  }
  std::array<std::uint32_t, HitBatch::capacity> unusual;
  const std::uint32_t unusual_count =
      kernel_->resolve(start_->part, disks.material != nullptr, opening_, queries_, pair_hits_,
                       disks_.data(), unusual.data());
  for (std::uint32_t at = 0; start_->wants_hits && at < count; ++at) report(at);
  if (start_->loads != Loads::Detail::none) list_virials();
  for (const std::size_t at : std::span(unusual).first(unusual_count)) {
    const bool is_elastic = start_->is_elastic(surface_at(at).restitution,
                                               {rows_[pair_at(at).a], rows_[pair_at(at).b]});
    after_hit(queries_.row[2 * at], is_elastic);
    after_hit(queries_.row[2 * at + 1], is_elastic);
  }
}

/// A hit between disks is told by the owner of the first.
void TileDisks::report(std::size_t at) {
  if (!is_own(queries_.row[2 * at])) return;
  const std::uint32_t row = queries_.row[2 * at];
  const float time = pair_hits_.time[at];
  const float virial = pair_hits_.virial[at];
  const Vec2 offset{pair_hits_.offset_x[at], pair_hits_.offset_y[at]};
  const std::uint32_t other = queries_.partner[2 * at];
  const Path& own = path(row);
  const auto distance = static_cast<float>(geometry::length(geometry::widened(offset)));
  outcome_->reports.push_back({time, rows_[row], rows_[other],
                               own.at(time, start_->part.physics.gravity()), offset,
                               virial > 0 ? virial / distance : 0, own.radius, path(other).radius});
}

void TileDisks::list_virials() {
  Buffer<HitVirial>& virials = outcome_->virials;
  virials.reserve(virials.size() + queries_.count);
  HitVirial* next = virials.end();
  const auto add = [&](std::uint32_t query, std::uint32_t row, float share) {
    const std::uint32_t at = query / 2;
    const float scale = share * std::max(0.0F, start_->part.speed_left(pair_hits_.time[at]));
    *next = {row, virial_between(pair_hits_.offset_x[at], pair_hits_.offset_y[at],
                                 pair_hits_.virial[at] * scale, pair_hits_.twist[at] * scale)};
    next += is_own(queries_.row[query]) ? 1 : 0;
  };
  if (start_->loads == Loads::Detail::totals) {
    for (std::uint32_t query = 0; query < queries_.count; query += 2) add(query, 0, 1);
  } else {
    for (std::uint32_t query = 0; query < queries_.count; ++query) {
      const float radius = path(queries_.row[query]).radius;
      add(query, rows_[queries_.row[query]],
          radius / (radius + path(queries_.partner[query]).radius));
    }
  }
  virials.resize(static_cast<std::size_t>(next - virials.data()));
}

/// A hit on a wall or an obstacle in a collapse starts a contact, and so does not bounce. The disk
/// is wedged, unless its hits die down: those between another disk and a fixed side, with a loss.
CAROM_NOINLINE void TileDisks::resolve_static(const Prediction& predicted) {
  const auto [time, row, other, unused] = predicted;
  const StaticHit hit{time, row, other,
                      other >= Prediction::first_wall
                          ? normal_of_wall(other - Prediction::first_wall)
                          : normals_[row]};
  const Course course = true_course(as_rows(), row);
  StaticContact contact = contact_of(as_rows(), hit, course);
  Path& path = disks_[row].path;
  History& history = disks_[row].history;
  const bool was_on_disk = stamps_[row].partner != row;
  end_path(row, row, time);
  queries_.add(row);
  const Vec2 velocity = geometry::narrowed(course.velocity_at(time));
  count_hit<float>({path.vx, path.vy, path.radius, path.since, time,
                    taxicab(velocity - geometry::narrowed(contact.velocity)), 1},
                   opening_, history.digest, history.counts, history.trail);
  const std::uint32_t bounces = stamps_[row].static_hits++;

  const bool is_elastic =
      start_->is_elastic(static_cast<float>(contact.restitution), {rows_[row], rows_[row]});
  const bool is_collapsing = history.streak() >= collapse_streak && !contact.removes;
  const bool is_wedged =
      is_collapsing && (is_elastic || !was_on_disk || contact.velocity != Vec2d{});
  if (is_collapsing) contact.restitution = contact.kick = contact.temperature = 0;
  if (contact.removes) traits_[row] |= fragile;
  if (is_wedged) traits_[row] |= is_elastic ? wedged | limited : wedged;
  if (is_wedged && contact.velocity != Vec2d{}) traits_[row] |= ploughed;
  const Vec2 centre = geometry::narrowed(course.centre_at(time));
  const Exchange given = detail::resolve_static(as_rows(), hit, course, contact, bounces, path);
  if ((start_->wants_hits || contact.removes) && is_own(row)) {
    outcome_->reports.push_back({time, rows_[row], other, centre, hit.normal,
                                 static_cast<float>(geometry::dot(given.impulse, contact.normal))});
  }
  const Part& part = start_->part;
  if ((start_->loads != Loads::Detail::none || part.physics.thermal != nullptr) && is_own(row)) {
    outcome_->bounces.push_back(
        {rows_[row], other,
         geometry::narrowed(contact.normal * (contact.removes ? 0 : course.radius_at(time))),
         given.at_pace(std::max(0.0F, part.speed_left(time)))});
  }
  if (is_wedged) distrust_path(row, false);
  after_hit(row, is_elastic);
}

/// A disk leaves the loop if the hit has removed it, or was the last that it may have.
CAROM_NOINLINE void TileDisks::after_hit(std::uint32_t row, bool is_elastic) {
  const History& history = disks_[row].history;
  Path& path = disks_[row].path;
  // Contacts would take the energy of elastic hits, however close those come.
  if (history.streak() >= collapse_streak && !is_elastic) traits_[row] |= collapsing;
  if (!is(row, fragile)) {
    if (history.own_hits() < most_own_hits) return;
    traits_[row] |= limited;
    distrust_path(row, false);
    const Vec2 gravity = start_->part.physics.gravity();
    if (is_own(row) && !is(row, constrained)) {
      outcome_->stalls.push_back({rows_[row], path.at(path.since, gravity),
                                  Vec2{path.vx, path.vy} + gravity * path.since});
    }
  }
  traits_[row] |= out;
  path.x += std::exchange(path.vx, 0.0F) * path.since;
  path.y += std::exchange(path.vy, 0.0F) * path.since;
}

/// It would meet other disks in several periodic images, or beyond float32's range. So it flies on,
/// and meets none.
void TileDisks::drop_as_too_fast(std::uint32_t row) {
  if (is(row, out)) return;
  traits_[row] |= out | limited | too_fast;
  distrust_path(row, true);
}

/// Has `Depenetration` go over the disk's way, from the start of the path that it is on.
CAROM_NOINLINE void TileDisks::distrust_path(std::uint32_t row, bool bounces) {
  if (is(row, unsure) || !start_->obstacles->has_solid()) return;
  traits_[row] |= unsure;
  if (!is_own(row)) return;
  const Part& part = start_->part;
  const Path& own = path(row);
  const float until = is(row, constrained) ? constraints().substep_of(row).until : part.duration;
  outcome_->unsure.push_back(
      {rows_[row], own.at(own.since, part.physics.gravity()), own.since, until, bounces});
}

}  // namespace carom::detail
