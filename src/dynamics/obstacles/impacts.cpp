#include "dynamics/obstacles/impacts.hpp"

#include <algorithm>

#include "dynamics/contacts/members.hpp"
#include "dynamics/motion/impulse.hpp"
#include "dynamics/motion/wall_impacts.hpp"

namespace carom::detail {
namespace {

using namespace geometry;

/// In a wedge, or between a piston and a wall, hits come ever faster and do not end. A hit is a
/// rattle if the disk has come less than so many radii since its last. A piston speeds a disk up at
/// each, so there they start sooner, and count more.
struct Rattle {
  double longest_way;
  std::uint8_t weight;
};
constexpr Rattle on_fixed{0.01, 1};
constexpr Rattle on_moving{0.25, 8};
constexpr std::uint8_t most_rattles = 64;

/// In radii a step. One rattle on a piston at this speed is enough, in however many parts.
constexpr double fastest_rattle = 16;

/// Whether the disk stays in front of the plane that is nearest now or, if it `may_leave`, only
/// moves away from it. That is hard to predict, so this does not branch.
bool stays_clear(const Course& course, const Solid& solid, bool may_leave) {
  const Vec2d own = course.centre - solid.velocity * course.since;
  const Vec2d away = own - nearest_on_core(solid.hull, own);
  const double time = course.until - course.since;
  const double square = dot(away, away);
  // These are all times the distance.
  const double gap = square - (course.radius + solid.hull.radius) * std::sqrt(square);
  const double way = dot(course.velocity - solid.velocity, away) * time;
  const double fall =
      (dot(course.gravity, away) - std::abs(dot(course.gravity, away))) * time * time / 4;
  const double in_front = gap + (way + fall - std::abs(way + fall)) / 2;
  return std::max(in_front, may_leave ? way + 2 * fall : 0) > square * 0x1p-20;
}

/// The first that the disk starts in by more than the slack, and is not passing through.
std::optional<Bump> find_overlap(const Course& course, std::span<const Near> all, double slack) {
  for (const Near& near : all) {
    const Convex& hull = near.solid->hull;
    const Vec2d own = course.centre - near.offset(course.since);
    const Vec2d away = own - nearest_on_core(hull, own);
    const double reach = std::max(course.radius - slack, deep_within(course.radius)) + hull.radius;
    if (dot(away, away) >= reach * reach) continue;
    const Clearance clearance = near.clearance(course.centre, course.since);
    if (!near.solid->lets_through(clearance, course.radius))
      return Bump{course.since, clearance, near};
  }
  return std::nullopt;
}

std::optional<Bump> earliest(Course course, std::span<const Near> all, const Kind& kind) {
  std::optional<Bump> first = kind.removed_on_hit ? find_overlap(course, all, 0) : std::nullopt;
  if (first) return first;
  for (const Near& near : all) {
    const auto bump = first_bump(course, near, all);
    if (!bump || (first && bump->time >= first->time)) continue;
    first = bump;
    course.until = bump->time;
  }
  return first;
}

}  // namespace

void ObstacleImpacts::begin(const Step& step, const Part& part, const DiskPointers& disks,
                            std::size_t rows) {
  step_ = &step;
  part_ = &part;
  disks_ = disks;
  is_on_ = step.obstacles->has_solid();
  marks_.resize(is_on_ ? rows : 0);
  foreseen_.resize(marks_.size());
}

void ObstacleImpacts::clear(Range rows) {
  if (is_on_) std::fill_n(&marks_[rows.begin], rows.size(), Marks{});
}

Course ObstacleImpacts::course_of(const Path& path) const {
  const Course whole{
      {path.x, path.y}, {path.vx, path.vy}, widened(part_->physics.gravity()), 0, 0, 0};
  return {whole.centre_at(path.since), whole.velocity_at(path.since),   whole.gravity,  path.radius,
          part_->in_step(path.since),  part_->in_step(part_->duration), part_->duration};
}

std::span<Obstacles::Candidate> ObstacleImpacts::sift(std::span<Obstacles::Candidate> candidates,
                                                      const std::uint32_t* rows, const Path* paths,
                                                      bool may_overlap) const {
  for (const Obstacles::Candidate candidate : candidates)
    __builtin_prefetch(&paths[rows[candidate.at]]);
  const bool may_leave = !may_overlap && !step_->kinds->has_removed_on_hit();
  std::array<std::uint8_t, CircleBlock::capacity> is_kept;
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    const Obstacles::Candidate candidate = candidates[at];
    const Course course = course_of(paths[rows[candidate.at]]);
    const auto misses = [&](std::uint32_t index) {
      return stays_clear(course, (*step_->obstacles)[index], may_leave);
    };
    const auto [first, second] = candidate.few;
    bool is_clear = false;
    if (candidate.few.is_known()) [[likely]] {
      is_clear = misses(first);
      if (second != first) is_clear &= misses(second);
    }
    is_kept[at] = is_clear ? 0 : 1;
  }
  Obstacles::Candidate* kept = candidates.data();
  for (std::size_t at = 0; at < candidates.size(); ++at) {
    *kept = candidates[at];
    kept += is_kept[at];
  }
  for (const Obstacles::Candidate* one = candidates.data(); one != kept; ++one)
    prefetch(rows[one->at]);
  return {candidates.data(), kept};
}

std::optional<Hit> ObstacleImpacts::foresee(std::uint32_t row, const Path& path, bool may_last,
                                            Few few, Nearby& nearby) {
  const Course course = course_of(path);
  const std::span<const Near> all = nearby.find(course.bounds(), kind_at(row), few);

  const Hit lasting{Hit::stuck, {row, row}, 0};
  may_last = may_last && may_join(*part_, path);
  if (may_last && find_overlap(course, all, slack_at(course.centre, course.radius))) return lasting;
  const auto bump = earliest(course, all, kind_at(row));
  if (!bump || marks_[row].rattles >= most_rattles) return std::nullopt;

  const Solid& solid = *bump->near.solid;
  const Vec2d velocity = course.velocity_at(bump->time) - solid.velocity;
  const Vec2d normal = bump->clearance.normal;
  const Surface surface =
      part_->physics.surfaces.at_obstacle(disks_.material_of(row), solid.material);
  if (may_last && double{surface.restitution} * dot(velocity, normal) >
                      dot(course.gravity, normal) * double{part_->dt} / 2) {
    return lasting;
  }
  const double speed = std::abs(velocity.x) + std::abs(velocity.y);
  const float time = std::min(
      std::max(path.since, static_cast<float>(bump->time - part_->in_step(0))), part_->duration);
  marks_[row].has_hit = true;
  foreseen_[row] = {time, {path.vx, path.vy}, narrowed(normal), bump->near.index};
  return Hit{time, {row, row}, 2 * path.radius / static_cast<float>(speed)};
}

bool ObstacleImpacts::bounce(const Hit& hit, Path& path, Journal::Writer& writer, Doubts& doubts) {
  const std::uint32_t row = hit.rows.a;
  const Course course = course_of(path);
  const std::uint32_t obstacle = foreseen_[row].obstacle;
  const Solid& solid = (*step_->obstacles)[obstacle];
  // The same error in the normal's length, at every hit on one side, would make the energy drift.
  const Vec2d rounded = widened(foreseen_[row].normal);
  const Vec2d normal = rounded * ((3 - dot(rounded, rounded)) / 2);
  const double time = part_->in_step(hit.time);
  const Vec2d velocity = course.velocity_at(time) - solid.velocity;

  const Rattle rattle = solid.moves() ? on_moving : on_fixed;
  const Vec2d way = velocity * ((time - course.since) / course.radius);
  std::uint8_t& rattles = marks_[row].rattles;
  if (dot(way, way) < rattle.longest_way * rattle.longest_way) {
    const bool runs_away =
        solid.moves() && length(velocity) * double{part_->dt} > fastest_rattle * course.radius;
    rattles = runs_away ? most_rattles : static_cast<std::uint8_t>(rattles + rattle.weight);
  }
  const bool is_rattling = rattles >= most_rattles;

  const Surface surface =
      part_->physics.surfaces.at_obstacle(disks_.material_of(row), solid.material);
  const double arrival = std::max(0.0, -dot(velocity, normal));
  const double push = arrival + leaving_speed(arrival, is_rattling ? 0 : surface.restitution,
                                              dot(course.gravity, normal), part_->duration);
  Vec2d change = normal * push;
  if (surface.friction > 0) {
    change = change + widened(friction_at_wall(narrowed(change), narrowed(velocity), path.radius,
                                               surface.friction, disks_.spin[row]));
  }

  const Vec2 start = narrowed(Vec2d{path.x, path.y} - change * double{hit.time});
  const Vec2 leaving = narrowed(Vec2d{path.vx, path.vy} + change);
  path = {start.x, start.y, leaving.x, leaving.y, path.radius, path.mass, hit.time, path.key};
  const Vec2 centre = narrowed(course.centre_at(time));
  if (step_->journal->wants_hits()) {
    writer.against(row, Who::obstacle + obstacle, path.since, centre, narrowed(normal),
                   static_cast<float>(push));
  }
  if (is_rattling) doubt({row, centre, path.since, part_->duration, false}, doubts);
  return !is_rattling;
}

void ObstacleImpacts::doubt(std::uint32_t row, const Path& path, Doubts& doubts) {
  doubt({row, narrowed(course_of(path).centre), path.since, part_->duration, true}, doubts);
}

void ObstacleImpacts::doubt(const Guard::Way& way, Doubts& doubts) {
  if (!std::exchange(marks_[way.row].is_doubted, true)) doubts.push_back(way);
}

}  // namespace carom::detail
