// A body's static contacts in one substep.

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "contacts/static_contacts.hpp"
#include "motion/thermal_walls.hpp"
#include "motion/walls.hpp"
#include "response/plane.hpp"
#include "response/response.hpp"
#include "response/rule.hpp"

namespace carom::detail {

using namespace geometry;

namespace {

/// A moving obstacle gives way where a disk could only get clear of it at over this many times its
/// speed. So a crush makes no bullets.
constexpr double fastest_escape = 4;

/// The direction of a positive tangent impulse.
Vec2d tangent_of(const StaticContacts::Contact& contact) {
  return -turned(contact.clearance.normal);
}

}  // namespace

Vec2d StaticContacts::impulse_of(const Contact& contact) {
  return contact.clearance.normal * contact.normal + tangent_of(contact) * contact.tangent;
}

float StaticContacts::temperature_of(const Contact& contact) const {
  return contact.side < ContactMemory::walls ? temperature_of_wall(cohort_->physics, contact.side)
                                             : contact.near.solid->temperature;
}

double StaticContacts::turn_by(const Holder& holder, const Contact& contact) const {
  return 2 * (contact.tangent - contact.rolling) * double{cohort_->bodies.turns(holder.body)};
}

/// The work done at the contact by the obstacle, and by the body if it grows or is a motor. The aim
/// counts as the surface's own speed, or it would be damped as a rebound.
double StaticContacts::work_of(const Holder& holder, const Contact& contact) const {
  const BodyPointers& all = cohort_->bodies;
  const double own = all.surface_speeds != nullptr && all.turns(holder.body) == 0
                         ? all.surface_speeds[holder.body]
                         : 0;
  return dot(impulse_of(contact), contact.clearance.velocity) +
         contact.normal * (contact.aim + double{all.growth_of(holder.body)}) -
         (contact.tangent - contact.rolling) * own -
         contact.rolling * contact.near.solid->spin() * double{all.starts[holder.body].radius};
}

double StaticContacts::solve_friction(const Holder& holder, Contact& contact, double normal_impulse,
                                      Vec2d velocity, double& surface_speed) const {
  const Surface surface = surface_of(holder, contact);
  const double turns = cohort_->bodies.turns(holder.body);
  const double slip =
      -dot(velocity - contact.clearance.velocity, tangent_of(contact)) - surface_speed;
  const double radius = cohort_->bodies.starts[holder.body].radius;
  const Solid& solid = *contact.near.solid;
  const double most_tangent = double{surface.friction} * normal_impulse;
  const double most_rolling =
      surface.rolling_friction > 0
          ? double{surface.rolling_friction} * solid.rolling_share(radius) * normal_impulse
          : 0;

  // Each of the two undoes some of the other. So this first finds the torque that holds with the
  // tangent impulse that stops the slip, and then what is left for each.
  const double rolling_speed = surface_speed - solid.spin() * radius;
  const double to_hold = slip + rolling_speed;
  double rolling = lanes::within(contact.rolling + to_hold + rolling_speed / 2, most_rolling);
  double tangent = contact.tangent + grip(slip + 2 * turns * (rolling - contact.rolling), turns);
  const auto [rise, keeps_support] = holder.unfelt_rise;
  if (const Vec2 pull = cohort_->pull_of(holder.body); rise > 0 && pull != Vec2{}) {
    const double down = dot(tangent_of(contact), unit(widened(pull)));
    const double against_rise =
        tangent - (keeps_support && contact.tangent * down < 0 ? contact.tangent : 0);
    if (against_rise * down > 0)
      tangent -= lanes::within(grip(rise * down, turns), std::abs(against_rise));
  }
  tangent = lanes::within(tangent, most_tangent);
  const double change = tangent - contact.tangent;
  rolling = lanes::within(contact.rolling + turns * change + rolling_speed / 2, most_rolling);

  surface_speed -= turn_by(holder, contact);
  contact.tangent = tangent;
  contact.rolling = rolling;
  surface_speed += turn_by(holder, contact);
  return change;
}

void StaticContacts::warm_up() {
  const BodyPointers& all = cohort_->bodies;
  for (Holder& holder : holders_) {
    for (const Contact& contact : own(holder)) {
      if (contact.normal == 0) continue;
      const Vec2d impulse = impulse_of(contact);
      all.motions[holder.body].vx += static_cast<float>(impulse.x);
      all.motions[holder.body].vy += static_cast<float>(impulse.y);
      if (all.surface_speeds != nullptr)
        all.surface_speeds[holder.body] += static_cast<float>(turn_by(holder, contact));
      holder.impulse = holder.impulse + impulse;
      holder.work += work_of(holder, contact);
      holder.turn += turn_by(holder, contact);
    }
  }
}

void StaticContacts::solve(float time, Buffer<std::uint32_t>& impacts) {
  for (Holder& holder : holders_) {
    if (!lean_on_wall(holder) && solve(holder, around_->part->in_step(time)))
      impacts.push_back(cohort_->bodies.rows[holder.body]);
  }
}

bool StaticContacts::solve_displaced(std::uint32_t body, float time,
                                     Buffer<std::uint32_t>& impacts) {
  if (places_[body - bodies_.begin] != none) return false;
  const double now = around_->part->in_step(time);
  Holder* const holder = hold_skin(body, now, unknown);
  if (holder != nullptr && solve(*holder, now)) impacts.push_back(cohort_->bodies.rows[body]);
  return holder != nullptr;
}

/// What `solve` comes to for a body that goes on leaning on one wall, as most do, at a fifth of the
/// cost. Returns false, and changes nothing, for any other.
bool StaticContacts::lean_on_wall(Holder& holder) {
  if (holder.contacts.size() != 1) return false;
  Contact& contact = contacts_[holder.contacts.begin];
  if (contact.side >= ContactMemory::walls || contact.normal == 0 || holder.fastest > 0 ||
      temperature_of(contact) > 0)
    return false;
  const BodyPointers& all = cohort_->bodies;
  const std::uint32_t body = holder.body;
  Motion& motion = all.motions[body];
  const double substep = cohort_->duration;
  const double scale = all.scale[body];
  const Vec2d normal = contact.clearance.normal;
  const Vec2d centre = all.centre(body);
  const double gap =
      distance_to_wall(cohort_->physics, contact.side, centre) - double{all.starts[body].radius};
  const Vec2d warm{motion.vx, motion.vy};
  const double change = (gap > 0 ? -gap / substep : 0) - dot(warm, normal);
  const double normal_impulse = contact.normal * scale + change;
  const double approach = -dot({all.carry_x[body], all.carry_y[body]}, normal);
  if (normal_impulse <= 0 ||
      std::min(approach, -dot(warm, normal)) > slowest_bounce(holder, normal))
    return false;

  const std::pair friction(contact.tangent, contact.rolling);
  double surface_speed = 0;
  Vec2d velocity = warm + normal * change;
  if (all.surface_speeds != nullptr) {
    surface_speed = all.surface_speeds[body];
    contact.tangent *= scale;
    contact.rolling *= scale;
    velocity = velocity + tangent_of(contact) *
                              solve_friction(holder, contact, normal_impulse, warm, surface_speed);
  }
  const Vec2d off = centre + velocity * substep - holder.middle;
  if (dot(off, off) > holder.range * holder.range) {
    std::tie(contact.tangent, contact.rolling) = friction;
    return false;
  }

  contact.normal = normal_impulse;
  contact.normal_sum += normal_impulse;
  holder.impulse = impulse_of(contact);
  holder.turn = turn_by(holder, contact);
  contact.impulse_sum = contact.impulse_sum + holder.impulse;
  if (all.turns(body) == 0) holder.work = work_of(holder, contact);
  motion.vx = static_cast<float>(velocity.x);
  motion.vy = static_cast<float>(velocity.y);
  if (all.surface_speeds != nullptr) all.surface_speeds[body] = static_cast<float>(surface_speed);
  return true;
}

double StaticContacts::pull_on(const Holder& holder, const Contact& contact, Vec2d velocity,
                               double time) const {
  return contact.near.pull(contact.clearance, holder.centre, velocity,
                           cohort_->bodies.starts[holder.body].radius, time);
}

/// The speed of the shortest hop on a plane with that normal.
double StaticContacts::slowest_bounce(const Holder& holder, Vec2d normal, double swerving) const {
  return std::max(0.0, -dot(widened(cohort_->pull_of(holder.body)), normal) - swerving) *
         double{cohort_->duration} * (shortest_constrained_hop / 2);
}

/// Returns whether the body may have an impact.
bool StaticContacts::solve(Holder& holder, double time) {
  const BodyPointers& all = cohort_->bodies;
  const std::uint32_t body = holder.body;
  Motion& motion = all.motions[body];
  const double substep = cohort_->duration;
  const double scale = all.scale[body];

  // It starts from the velocity that it would have without these contacts.
  const Vec2d warm{motion.vx, motion.vy};
  Vec2d loose = warm;
  double surface_speed = all.surface_speeds == nullptr ? 0 : all.surface_speeds[body];
  for (Contact& contact : own(holder)) {
    if (contact.normal == 0) continue;
    loose = loose - impulse_of(contact) * scale;
    contact.tangent *= scale;
    contact.rolling *= scale;
    surface_speed -= turn_by(holder, contact);
  }
  if (holder.way_out)
    loose = Vec2d{all.carry_x[body], all.carry_y[body]} - widened(cohort_->pull_of(body)) * substep;
  const double speed = std::abs(loose.x) + std::abs(loose.y) + std::abs(surface_speed);
  list_close(holder, (speed + (fastest_escape + 1) * holder.fastest) * substep, time, substep);

  Vec2d velocity = loose;
  const auto with_friction = [&] {
    Vec2d sum = loose;
    for (const Contact* const contact : enforced_)
      sum = sum + tangent_of(*contact) * contact->tangent;
    return sum;
  };
  const auto settle = [&] {
    while (enforce_more(holder, velocity, warm, time))
      velocity = project_velocity(holder, with_friction());
  };
  if (holder.way_out) {
    // It waits to be moved out, and gains no speed by that. Only walls stop it.
    if (*holder.way_out == Vec2d{}) velocity = {};
    for (const Close& close : close_) {
      if (close.contact->side >= ContactMemory::walls) continue;
      const Vec2d normal = close.contact->clearance.normal;
      const double least = -std::max(0.0, close.contact->room) / substep;
      velocity = velocity + normal * std::max(0.0, least - dot(velocity, normal));
    }
    all.carry_x[body] = narrowed(velocity).x;
    all.carry_y[body] = narrowed(velocity).y;
  } else {
    settle();
  }

  if (all.surface_speeds != nullptr && !enforced_.empty()) {
    for (const Contact* const contact : enforced_) surface_speed += turn_by(holder, *contact);
    for (std::size_t at = 0; at < enforced_.size(); ++at) {
      Contact& contact = *enforced_[at];
      velocity =
          velocity + tangent_of(contact) * solve_friction(holder, contact, planes_[at].multiplier,
                                                          velocity, surface_speed);
    }
    if (close_.size() > 1) {
      velocity = project_velocity(holder, with_friction());
      const std::size_t known = enforced_.size();
      settle();
      for (std::size_t at = known; at < enforced_.size(); ++at)
        surface_speed += turn_by(holder, *enforced_[at]);
    }
  }

  motion.vx = static_cast<float>(velocity.x);
  motion.vy = static_cast<float>(velocity.y);
  if (all.surface_speeds != nullptr) all.surface_speeds[body] = static_cast<float>(surface_speed);
  return keep_impulses(holder, velocity);
}

/// Of a body that leaves the substep's contacts at that velocity. Returns whether it may have an
/// impact.
bool StaticContacts::keep_impulses(Holder& holder, Vec2d velocity) {
  const double substep = cohort_->duration;
  const double radius = cohort_->bodies.starts[holder.body].radius;
  bool has_impact = false;
  for (const auto& [contact, state] : close_) {
    has_impact |= state == State::impact;
    contact->normal = 0;
    if (state != State::enforced) contact->tangent = contact->rolling = 0;
    const Solid& solid = *contact->near.solid;
    if (!solid.moves() || solid.is_one_way() || state == State::impact || state == State::open)
      continue;
    const double gap =
        contact->room +
        dot(velocity - contact->clearance.velocity, contact->clearance.normal) * substep;
    holder.is_crushed |= state == State::enforced && gap < -deep * radius && gap < contact->room;
  }
  holder.impulse = {};
  holder.work = holder.turn = 0;
  for (std::size_t at = 0; at < enforced_.size(); ++at) {
    Contact& contact = *enforced_[at];
    // A tangent impulse must be taken back in the next substep, whatever became of the normal one.
    contact.normal = std::max(planes_[at].multiplier,
                              (std::abs(contact.tangent) + std::abs(contact.rolling)) * 0x1p-40);
    contact.normal_sum += contact.normal;
    contact.impulse_sum = contact.impulse_sum + impulse_of(contact);
    holder.impulse = holder.impulse + impulse_of(contact);
    holder.work += work_of(holder, contact);
    holder.turn += turn_by(holder, contact);
  }
  return has_impact;
}

/// Enforces the contacts that the body touches, or would run into at that velocity. Returns whether
/// there were any more.
bool StaticContacts::enforce_more(Holder& holder, Vec2d velocity, Vec2d warm, double time) {
  const double radius = cohort_->bodies.starts[holder.body].radius;
  const double substep = cohort_->duration;
  const std::size_t known = enforced_.size();
  const double growth = cohort_->bodies.growth_of(holder.body);
  for (auto& [own, state] : close_) {
    if (state != State::open) continue;
    Contact& contact = *own;
    const Solid& solid = *contact.near.solid;
    const Vec2d normal = contact.clearance.normal;
    // On a curve, it aims at where the surface is at the substep's end. A mere projection would
    // lose energy.
    if (!solid.keeps_behind_planes())
      contact.aim =
          contact.near.aim(contact.clearance, holder.centre, velocity, radius, time, substep);
    double of_obstacle = dot(contact.clearance.velocity, normal) + contact.aim;
    // A moving obstacle does not push a disk that it has crushed.
    if (contact.room < -deep * radius && !solid.is_one_way())
      of_obstacle = std::min(0.0, of_obstacle);
    const double least = of_obstacle + growth - std::max(0.0, contact.room) / substep;
    const bool touches = contact.normal > 0 || contact.room <= slack_at(holder.centre, radius);
    if (!touches && dot(velocity, normal) >= least) continue;
    if (Contact* const front = find_front(holder, contact, time)) {
      // A body that passes from one tile to the next takes its contact along.
      if (front->normal == 0 && contact.normal > 0) {
        front->tangent += std::exchange(contact.tangent, 0.0);
        front->rolling += std::exchange(contact.rolling, 0.0);
        front->is_fresh = false;
      }
      state = State::ignored;
      continue;
    }
    if (!is_solid_to(holder, contact, velocity, time) ||
        (!touches && !first_bump({holder.centre,
                                  velocity,
                                  {},
                                  radius_at(holder.body, time),
                                  time,
                                  time + substep,
                                  0,
                                  growth},
                                 contact.near, {}))) {
      continue;
    }
    if (is_impact(holder, contact, warm, time)) {
      state = State::impact;
      continue;
    }
    state = State::enforced;
    enforced_.push_back(&contact);
    planes_.push_back({normal, least});
  }
  return enforced_.size() > known;
}

/// Only a speed that the body had before this substep's contacts counts.
bool StaticContacts::is_impact(const Holder& holder, const Contact& contact, Vec2d warm,
                               double time) const {
  const BodyPointers& all = cohort_->bodies;
  const Vec2d normal = contact.clearance.normal;
  const Vec2d free{all.carry_x[holder.body], all.carry_y[holder.body]};
  const auto approach = static_cast<float>(dot(contact.clearance.velocity, normal) -
                                           std::max(dot(free, normal), dot(warm, normal))) +
                        all.growth_of(holder.body);
  const Vec2 gravity = cohort_->pull_of(holder.body);
  const double swerving = pull_on(holder, contact, free, time);
  const float pull = std::max(0.0F, static_cast<float>(-dot(widened(gravity), normal) - swerving));
  const float radius = all.starts[holder.body].radius;
  const Firmness& firmness = all.firmness[holder.body];
  const float pressing = pull + beyond_weight<float>({gravity.x, gravity.y, firmness.load});
  // A kick is a rebound like any other: one that would not lift the disk, with all that it bears,
  // leaves a contact. So does one whose hop would be over before the island's top has felt it.
  // A thermal wall counts as a kick of its mean speed.
  const float temperature = temperature_of(contact);
  const double kick =
      contact.near.solid->kick() +
      (temperature > 0 ? thermal_speed(temperature, all.starts[holder.body].mass) : 0);
  const float crossing = firmness.load > 0 ? firmness.crossing_time : 0;
  const float layers = crossing / (2 * firmness.stiffness_time);
  const bool is_kicked = kick > slowest_bounce(holder, normal, swerving) &&
                         kick > double{layers * pull * crossing / 2} &&
                         kick * kick * double{std::max(pull, length(gravity))} >=
                             double{2 * lowest_rebound * pressing * pressing * radius};
  if (double{approach} <= (is_kicked ? 0 : slowest_bounce(holder, normal, swerving)) ||
      all.is_collapsing[holder.body] != 0 || contact.clearance.distance < deep_within(radius)) {
    return false;
  }
  return is_kicked || approach > slowest_impact(pressing, surface_of(holder, contact).restitution,
                                                cohort_->drag_of(holder.body),
                                                contact.normal > 0 ||
                                                    contact.room < double{touching_gap * radius},
                                                radius, firmness.fastest_contact * radius);
}

Vec2d StaticContacts::project_velocity(const Holder& holder, Vec2d velocity) {
  std::optional<Vec2d> result = project(velocity, planes_);
  // The aim along a curve adds a little speed. Between two that nearly face, it would add any.
  const double most = holder.fastest > 0 ? std::max(length(velocity) + holder.fastest,
                                                    fastest_escape * holder.fastest)
                                         : 2 * length(velocity);
  if (!result || dot(*result, *result) > most * most) {
    for (HalfPlane& plane : planes_) plane.least = std::min(plane.least, 0.0);
    result = project(velocity, planes_);
  }
  return result.value_or(Vec2d{});
}

}  // namespace carom::detail
