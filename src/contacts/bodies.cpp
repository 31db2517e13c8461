#include "contacts/bodies.hpp"

#include <algorithm>
#include <cmath>

#include "contacts/brake_lanes.hpp"
#include "motion/dither.hpp"
#include "platform/fail.hpp"

namespace carom::detail {
namespace {

/// A body's circle is centred on the middle of its way. It is larger than the disk by this many
/// radii, and by this share of the way, which counts up to so many radii.
constexpr float skin = 0.025F;
constexpr float way_share = 0.75F;
constexpr float longest_way = 4;

/// A body may stick out of its circle by this many radii before the contacts are listed anew.
constexpr float leash_slack = 0.25F;

/// A strip is some lines of cells thick, so that few contacts lie between two.
std::uint32_t rows_of_a_strip(std::size_t bodies) {
  return std::max(Bodies::fewest_in_a_strip,
                  static_cast<std::uint32_t>(8 * std::sqrt(static_cast<double>(bodies))));
}

}  // namespace

void Bodies::sort(const Step& step, const Part& part, float duration,
                  std::span<const std::uint32_t> rows, const Columns& disks) {
  member_rows_ = rows;
  unsorted_.resize(rows.size());
  midways_.resize(rows.size());
  const Vec2 fall = part.physics.gravity() * (duration / 2);
  step.executor.for_each_piece(rows.size(), [&](Range piece) {
    for (std::uint32_t at = piece.begin; at < piece.end; ++at) {
      const std::uint32_t row = rows[at];
      const float radius = disks.radius[row];
      Vec2 way = (Vec2{disks.vx[row], disks.vy[row]} + fall) * duration;
      float length = std::sqrt(way.x * way.x + way.y * way.y);
      if (length > longest_way * radius) {
        way = way * (longest_way * radius / length);
        length = longest_way * radius;
      }
      midways_[at] = way * 0.5F;
      unsorted_.set(at,
                    {disks.x[row] + midways_[at].x, disks.y[row] + midways_[at].y,
                     std::min(radius + skin * radius + way_share * length, part.largest_bound)});
    }
  });
  const auto count = static_cast<std::uint32_t>(rows.size());
  const auto tag_of = [&](std::uint32_t member) { return disks.tag[rows[member]]; };
  if (sorted_.sort(step.executor, unsorted_.view(), count, step.search.period,
                   std::numeric_limits<float>::max(),
                   step.layering->classes(step.executor, count, tag_of, classes_))) {
    fail("a contact in this step takes a disk beyond float32's range");
  }
  // Always by the grid: the order of the pairs bears on the bits.
  find_pairs(step.executor, sorted_.grid(), sorted_.circles(),
             {.max_pairs = step.search.max_pairs,
              .period = step.search.period,
              .strip_rows = rows_of_a_strip(count)},
             strips_);
  step.layering->sift(step.executor, strips_,
                      [&](std::uint32_t body) { return tag_of(sorted_.origins()[body]); });
}

void Bodies::resize(const Columns& disks, bool has_friction) {
  const std::size_t all = blank(strips_.size()) + 1;
  rows_.resize(size());
  places_.resize(size());
  since_.resize(size());
  lingering_.resize(size());
  free_vx_.resize(size());
  free_vy_.resize(size());
  free_rims_.resize(has_friction ? size() : 0);
  leashes_.resize(size());
  starts_.resize(all);
  motions_.resize(all);
  loads_.resize(all);
  index_.resize(all);
  rims_.resize(has_friction ? all : 0);
  materials_.resize(disks.has.material ? all : 0);

  for (std::size_t number = 0; number <= strips_.size(); ++number) {
    const std::uint32_t body = blank(number);
    starts_[body] = {.x = 0, .y = 0, .radius = 1e-21F, .mass = 1};
    motions_[body] = {};
    loads_[body] = 0;
    index_[body] = 0;
    if (!rims_.empty()) rims_[body] = 0;
    if (!materials_.empty()) materials_[body] = 0;
  }
}

// A substep changes velocities first, and positions then. A free body thus has the velocity of the
// substep's middle, so it starts the part half a substep's fall behind, and catches up at the end.

void Bodies::load(const Step& step, float substep, bool starts_part, const Columns& disks,
                  const ContactMemory& last, const float* since) {
  resize(disks, step.physics.surfaces.has_friction);
  assign(step.executor, places_by_index_, step.index_limit, ContactMemory::none);
  step.executor.for_each_piece(last.disks.size(), [&](Range piece) {
    for (std::uint32_t at = piece.begin; at < piece.end; ++at)
      places_by_index_[last.disks[at].index] = at;
  });

  const Vec2 fall = step.physics.gravity() * substep;
  step.executor.for_each(strips_.size(), [&](std::size_t number) {
    for (std::uint32_t body = strips_[number].rows.begin; body < strips_[number].rows.end; ++body) {
      const std::uint32_t member = sorted_.origins()[body];
      const std::uint32_t row = rows_[body] = member_rows_[member];
      const std::uint32_t place = places_by_index_[index_[body] = disks.index[row]];
      const bool is_held = place != ContactMemory::none && last.disks[place].load > 0;
      loads_[body] = is_held ? last.disks[place].load : 0;
      lingering_[body] = place != ContactMemory::none ? last.disks[place].lingering : 0;
      places_[body] = is_held ? place : ContactMemory::none;
      since_[body] = starts_part ? 0 : since[row];

      const float radius = disks.radius[row];
      const Vec2 velocity =
          Vec2{disks.vx[row], disks.vy[row]} + (starts_part && !is_held ? fall * 0.5F : fall);
      starts_[body] = {disks.x[row], disks.y[row], radius, disks.mass[row]};
      motions_[body] = {0, 0, velocity.x, velocity.y};
      free_vx_[body] = velocity.x;
      free_vy_[body] = velocity.y;
      leashes_.set(body, {midways_[member].x, midways_[member].y,
                          unsorted_.radius[member] - radius + leash_slack * radius});
      if (!rims_.empty()) rims_[body] = free_rims_[body] = disks.spin[row] * radius;
      if (!materials_.empty()) materials_[body] = disks.material[row];
    }
  });
}

void Bodies::store(const Step& step, float substep, Brake brake, bool ends_part,
                   const ContactMemory& next, Columns& disks, float* since) const {
  const Vec2 late_fall = step.physics.gravity() * (ends_part ? substep / 2 : 0);
  step.executor.for_each(strips_.size(), [&](std::size_t number) {
    for (std::uint32_t body = strips_[number].rows.begin; body < strips_[number].rows.end; ++body) {
      const std::uint32_t row = rows_[body];
      auto [x, y, vx, vy] = motions_[body];
      Vec2 free{free_vx_[body], free_vy_[body]};
      apply(brake, vx, vy, &free.x, &free.y);
      const Vec2 fall = next.disks[body].load > 0 ? Vec2{} : late_fall;
      disks.x[row] = dithered_sum(starts_[body].x, x + vx * substep, step.physics.x.dither);
      disks.y[row] = dithered_sum(starts_[body].y, y + vy * substep, step.physics.y.dither);
      disks.vx[row] = vx + fall.x;
      disks.vy[row] = vy + fall.y;
      if (!rims_.empty()) disks.spin[row] = rims_[body] / starts_[body].radius;
      since[row] = since_[body];
    }
  });
}

BodyPointers Bodies::pointers() {
  return {.starts = starts_.data(),
          .motions = motions_.data(),
          .rims = rims_.empty() ? nullptr : rims_.data(),
          .free_vx = free_vx_.data(),
          .free_vy = free_vy_.data(),
          .free_rims = free_rims_.data(),
          .leash_x = leashes_.x.data(),
          .leash_y = leashes_.y.data(),
          .leash = leashes_.radius.data(),
          .loads = loads_.data(),
          .lingering = lingering_.data(),
          .since = since_.data(),
          .index = index_.data(),
          .rows = rows_.data(),
          .materials = materials_.empty() ? nullptr : materials_.data()};
}

}  // namespace carom::detail
