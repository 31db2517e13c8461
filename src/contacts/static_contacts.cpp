// Finding the walls and obstacles near a body, and getting it out of them.

#include "contacts/static_contacts.hpp"

#include <algorithm>
#include <cmath>

#include "motion/walls.hpp"
#include "obstacles/way_out.hpp"

namespace carom::detail {

using namespace geometry;

Walls walls_of(const Physics& physics) {
  constexpr double far = 1e100;
  const std::array<Box, ContactMemory::walls> boxes{{{{-far, -far}, {0, far}},
                                                     {{physics.x.extent, -far}, {far, far}},
                                                     {{-far, -far}, {far, 0}},
                                                     {{-far, physics.y.extent}, {far, far}}}};
  Walls walls;
  for (std::size_t side = 0; side < walls.size(); ++side) {
    walls[side].hull = Convex::of(boxes[side]);
    walls[side].material = physics.surfaces.of_walls;
  }
  return walls;
}

void StaticContacts::find(const Surroundings& around, const Substepping& cohort, Range bodies,
                          const ContactMemory& last) {
  around_ = &around;
  cohort_ = &cohort;
  bodies_ = bodies;
  places_.assign(bodies.size(), none);
  holders_.clear();
  contacts_.clear();

  const BodyPointers& all = cohort.bodies;
  const double time = around.part->in_step(0);
  const auto circle_of = [&](std::size_t body) {
    const Start& start = all.starts[body];
    return Ball{start.x + all.skin_x[body], start.y + all.skin_y[body],
                start.radius + all.skin_radius[body]};
  };
  const Obstacles& obstacles = *around.stage->obstacles;
  if (obstacles.has_solid()) {
    obstacles.for_each_near(around.stage->executor.simd(), bodies, circle_of,
                            [&](std::uint32_t body, Few few) { hold_skin(body, time, few); });
  }
  for (std::uint32_t body = bodies.begin; body < bodies.end; ++body) {
    const Ball circle = circle_of(body);
    const auto reaches = [&](const Axis& axis, float centre) {
      return axis.boundary == Boundary::walls &&
             std::min(centre, axis.extent - centre) <= circle.radius;
    };
    if ((reaches(cohort.physics.x, circle.x) || reaches(cohort.physics.y, circle.y)) &&
        places_[body - bodies.begin] == none) {
      hold_skin(body, time, unknown);
    }
  }
  for (Holder& holder : holders_) {
    load_warm_start(holder, last);
    find_way_out(holder);
  }
}

/// The time is in the step.
double StaticContacts::radius_at(std::uint32_t body, double time) const {
  const BodyPointers& all = cohort_->bodies;
  const Part& part = *around_->part;
  return double{all.starts[body].radius} -
         double{all.growth_of(body)} * (part.in_step(part.duration) - time);
}

StaticContacts::Holder* StaticContacts::hold_skin(std::uint32_t body, double time, Few few) {
  const BodyPointers& all = cohort_->bodies;
  const Start& start = all.starts[body];
  return hold(body, Vec2d{start.x, start.y} + Vec2d{all.skin_x[body], all.skin_y[body]},
              all.skin_radius[body], time, few);
}

/// Gives the body all contacts that it can reach from that circle, in the rest of the part. Returns
/// null if it has never had any.
StaticContacts::Holder* StaticContacts::hold(std::uint32_t body, Vec2d middle, double range,
                                             double time, Few few) {
  const BodyPointers& all = cohort_->bodies;
  const Kind& kind = (*around_->stage->kinds)[around_->disks.tag_of(all.rows[body])];
  if (kind.pinned || kind.removed_on_hit) return nullptr;
  const Part& part = *around_->part;
  const Vec2d centre = all.centre(body);
  const double radius = all.starts[body].radius;
  std::uint32_t& place = places_[body - bodies_.begin];
  Holder holder = place == none ? Holder{body, {}, {}, 0, {}} : holders_[place];

  const auto first = static_cast<std::uint32_t>(contacts_.size());
  for (std::uint32_t at = holder.contacts.begin; at < holder.contacts.end; ++at) {
    Contact contact = contacts_[at];
    contact.room = 0;
    if (contact.normal + contact.normal_sum > 0 || contact.was_touching)
      contacts_.push_back(contact);
  }
  const std::size_t kept = contacts_.size() - first;
  const Course circle{middle, {}, {}, range + radius, time, part.in_step(part.duration)};
  const auto add = [&](const Near& near, std::uint32_t side) {
    const auto is_it = [&](const Contact& old) {
      return old.near.solid == near.solid && old.near.shift == near.shift;
    };
    const Vec2d own = middle - near.shift;
    const Vec2d away = own - nearest_on_core(near.solid->hull, own);
    const double reach = circle.radius + near.solid->hull.radius;
    const bool is_far = near.solid->moves() || near.solid->terrain != nullptr
                            ? !comes_within(circle, near)
                            : dot(away, away) > reach * reach;
    if (is_far || std::ranges::any_of(std::span(contacts_).subspan(first, kept), is_it)) return;
    const Clearance clearance = near.clearance(centre, time);
    contacts_.push_back({near, side, clearance, clearance.distance - radius_at(body, time)});
    holder.fastest = std::max(holder.fastest, (near.solid->moves() ? near.solid->top_speed() : 0) +
                                                  double{all.growth_of(body)});
  };
  for (std::uint32_t side = 0; side < ContactMemory::walls; ++side) {
    if (has_wall(part.physics, side) &&
        distance_to_wall(part.physics, side, middle) <= circle.radius)
      add({&around_->walls[side], {}, side}, side);
  }
  if (const Stage& stage = *around_->stage; stage.obstacles->has_solid()) {
    Nearby nearby(*stage.obstacles);
    for (const Near& near : nearby.find(circle.bounds(), kind, few))
      add(near, ContactMemory::side_of_obstacle(near.index));
  }

  holder.contacts = {first, static_cast<std::uint32_t>(contacts_.size())};
  holder.middle = middle;
  holder.range = range;
  holder.centre = centre;
  if (place != none) return &(holders_[place] = holder);
  if (holder.contacts.empty()) return nullptr;
  place = static_cast<std::uint32_t>(holders_.size());
  holders_.push_back(holder);
  return &holders_[place];
}

/// The contact that takes over the force of that partner, if any: the nearest one with the same
/// wall or obstacle, and if it can be, with about the same normal.
StaticContacts::Contact* StaticContacts::find_heir(const Holder& holder, std::uint32_t partner) {
  const std::uint32_t side = ContactMemory::side_of_partner(partner);
  const double widest = double{parted_gap} * double{cohort_->bodies.starts[holder.body].radius};
  const auto rank = [&](const Contact& contact) {
    return std::pair(!points_near(contact.clearance.normal, side - contact.side), contact.room);
  };
  Contact* heir = nullptr;
  for (Contact& contact : own(holder)) {
    const std::uint32_t sides = contact.side < ContactMemory::walls ? 1 : sectors;
    if (side - contact.side >= sides || contact.room >= widest || !contact.is_fresh) continue;
    if (heir == nullptr || rank(contact) < rank(*heir)) heir = &contact;
  }
  return heir;
}

void StaticContacts::load_warm_start(Holder& holder, const ContactMemory& last) {
  const BodyPointers& all = cohort_->bodies;
  const std::uint32_t place = all.places[holder.body];
  const double radius = all.starts[holder.body].radius;
  const Vec2d velocity{all.motions[holder.body].vx, all.motions[holder.body].vy};
  ContactMemory::Forces left =
      place == ContactMemory::none ? ContactMemory::Forces{} : last.forces[place];
  const std::size_t count = left.count();
  const auto lasts = [&](const Contact& contact, double normal) {
    // A body that is held has the velocity of the last substep's middle, and a swerve has gone on.
    const double lag =
        pull_on(holder, contact, velocity, around_->part->in_step(0)) * cohort_->duration / 2;
    return dot(velocity - contact.clearance.velocity, contact.clearance.normal) -
               std::max(0.0, lag) <
           2 * normal + double{all.growth_of(holder.body)};
  };
  for (std::size_t at = 0; at < count; ++at) {
    Contact* const contact = find_heir(holder, left.partner[at]);
    const double normal = left.force[at + 1].normal * cohort_->duration;
    if (contact == nullptr || normal == 0 || !lasts(*contact, normal)) continue;
    contact->normal = normal;
    if (all.surface_speeds != nullptr) {
      contact->tangent = left.force[at + 1].tangent * cohort_->duration;
      contact->rolling = left.force[at + 1].rolling * cohort_->duration;
    }
    contact->is_fresh = false;
    left.force[at + 1] = {};
  }
  for (Contact& contact : own(holder)) {
    contact.was_touching =
        contact.room <= 0 && !contact.near.solid->lets_through(contact.clearance, radius);
  }

  // A body that has passed from one tile to the next takes its force along.
  Contact& nearest = *std::ranges::min_element(own(holder), {}, &Contact::room);
  const Solid& solid = *nearest.near.solid;
  if (nearest.room >= double{parted_gap} * radius || solid.lets_through(nearest.clearance, radius))
    return;
  for (std::size_t at = 0; at < count && nearest.normal == 0; ++at) {
    const std::uint32_t side = ContactMemory::side_of_partner(left.partner[at]);
    const double normal = left.force[at + 1].normal * cohort_->duration;
    if (left.partner[at] >= most_indices && side >= ContactMemory::walls &&
        dot(velocity - nearest.clearance.velocity, nearest.clearance.normal) < 2 * normal)
      nearest.normal = normal;
  }
}

/// Measures the contacts that the body can reach by going that far in that time.
void StaticContacts::list_close(Holder& holder, double reach, double time, double duration) {
  const Vec2d centre = cohort_->bodies.centre(holder.body);
  const double radius = radius_at(holder.body, time);
  const Vec2d off = centre - holder.middle;
  if (reach > holder.range || dot(off, off) > (holder.range - reach) * (holder.range - reach))
    hold(holder.body, centre, 2 * reach + double{skin_slack} * radius, time, unknown);

  const Vec2d moved = centre - std::exchange(holder.centre, centre);
  const double closer = std::abs(moved.x) + std::abs(moved.y) + holder.fastest * duration;
  close_.clear();
  for (Contact& contact : own(holder)) {
    contact.room -= closer;
    if (contact.room > reach && contact.normal == 0) continue;
    contact.clearance = contact.near.clearance(centre, time);
    contact.room = contact.clearance.distance - radius;
    // The event loop takes each disk that touches a sink.
    if (contact.room <= reach || contact.normal > 0)
      close_.push_back({&contact, contact.near.solid->removes ? State::impact : State::open});
  }
  if (close_.size() > 1) {
    std::ranges::sort(close_, {},
                      [](const Close& one) { return std::pair(one.contact->room, one.contact); });
  }
  close_obstacles_.clear();
  for (const Close& close : close_) close_obstacles_.push_back(close.contact->near);
  enforced_.clear();
  planes_.clear();
}

/// A one-way obstacle goes on holding a disk that it held, however that grows.
bool StaticContacts::is_solid_to(const Holder& holder, const Contact& contact, Vec2d velocity,
                                 double time) const {
  const Solid& solid = *contact.near.solid;
  const Clearance& clearance = contact.clearance;
  if (solid.removes) return false;
  if (!solid.is_one_way()) return solid.terrain == nullptr;
  if (contact.normal > 0) return clearance.distance > 0 && solid.faces(clearance.normal);
  const double radius = cohort_->bodies.starts[holder.body].radius;
  return !solid.lets_through(clearance, radius) &&
         solid.stops(clearance.normal, velocity - clearance.velocity) &&
         !passes_through(contact.near, clearance, close_obstacles_, holder.centre, radius, time);
}

/// An enforced contact that hides this one, or null.
StaticContacts::Contact* StaticContacts::find_front(const Holder& holder, const Contact& contact,
                                                    double time) const {
  const double radius = cohort_->bodies.starts[holder.body].radius;
  for (Contact* const front : enforced_) {
    if (hides(front->near, front->clearance, contact.near, holder.centre, radius, time) ||
        hides_joint(front->near, front->clearance, contact.near, contact.clearance, holder.centre,
                    radius, time))
      return front;
  }
  return nullptr;
}

Surface StaticContacts::surface_of(const Holder& holder, const Contact& contact) const {
  return cohort_->physics.surfaces.at_obstacle(cohort_->bodies.material_of(holder.body),
                                               contact.near.solid->material);
}

void StaticContacts::undo_overlap(float most_radii) {
  const BodyPointers& all = cohort_->bodies;
  const double time = around_->part->in_step(around_->part->duration);
  // Each is put back where the last substep left it, and then moved by what may be of the shift.
  const auto take_back = [&](std::uint32_t body) {
    Motion& motion = all.motions[body];
    const Vec2d shift = Vec2d{motion.x, motion.y} - Vec2d{all.carry_x[body], all.carry_y[body]};
    motion.x = all.carry_x[body];
    motion.y = all.carry_y[body];
    const double most = most_radii * all.starts[body].radius;
    return dot(shift, shift) > most * most ? unit(shift) * most : shift;
  };
  const auto move = [&](std::uint32_t body, Vec2d shift) {
    all.motions[body].x += static_cast<float>(shift.x);
    all.motions[body].y += static_cast<float>(shift.y);
  };
  for (std::uint32_t body = bodies_.begin; body < bodies_.end; ++body) {
    const std::uint32_t place = places_[body - bodies_.begin];
    const Motion& motion = all.motions[body];
    if (place == none && motion.x == all.carry_x[body] && motion.y == all.carry_y[body]) continue;
    const Vec2d wanted = take_back(body);
    const double most = most_radii * all.starts[body].radius;
    const Vec2d off = Vec2d{motion.x - all.skin_x[body], motion.y - all.skin_y[body]} + wanted;
    const double skin = all.skin_radius[body];
    Holder* holder = place != none ? &holders_[place] : nullptr;
    if (holder == nullptr && dot(off, off) > skin * skin)
      holder = hold(body, all.centre(body), most, time, unknown);
    move(body, holder != nullptr ? shift_out(*holder, wanted, most, time) : wanted);
  }
}

/// For a body whose centre starts the part inside a fixed obstacle.
void StaticContacts::find_way_out(Holder& holder) {
  const BodyPointers& all = cohort_->bodies;
  const Stage& stage = *around_->stage;
  const auto is_inside = [](const Contact& contact) {
    return contact.clearance.distance <= 0 && !contact.near.solid->removes;
  };
  if (!stage.obstacles->has_solid() || std::ranges::none_of(own(holder), is_inside)) return;
  Nearby nearby(*stage.obstacles);
  const DiskAt disk{holder.centre, all.starts[holder.body].radius,
                    (*stage.kinds)[around_->disks.tag_of(all.rows[holder.body])],
                    around_->part->in_step(0)};
  if (const auto normal = find_burial(disk, nearby)) {
    holder.way_out =
        detail::find_way_out(disk, *normal, cohort_->physics, nearby).value_or(Vec2d{});
    holder.is_crushed = *holder.way_out == Vec2d{};
  }
}

/// The shift that is nearest to the one `wanted`, leads out of the obstacles, and is at most so
/// long.
Vec2d StaticContacts::shift_out(Holder& holder, Vec2d wanted, double most, double time) {
  const auto up_to = [](Vec2d shift, double longest) {
    return dot(shift, shift) > longest * longest ? unit(shift) * longest : shift;
  };
  if (holder.way_out) return up_to(*holder.way_out, most);
  const Motion& motion = cohort_->bodies.motions[holder.body];
  const double radius = cohort_->bodies.starts[holder.body].radius;
  const double slack = slack_at(holder.centre, radius);
  // No substep takes a body into a fixed obstacle.
  if (wanted == Vec2d{} && holder.fastest == 0 &&
      std::ranges::none_of(own(holder), [&](const Contact& contact) {
        return contact.clearance.distance - radius < -slack;
      })) {
    return {};
  }
  double reach = length(wanted);
  list_close(holder, reach, time, cohort_->duration);
  if (close_.empty()) return wanted;
  if (const double depth = -close_[0].contact->room; depth > slack) {
    // In a wedge, the way out is longer than the overlap is deep.
    reach = std::min(most, reach + 8 * depth);
    list_close(holder, reach, time, 0);
  }
  if (reach == 0) return {};

  for (const Close& close : close_) {
    Contact& contact = *close.contact;
    const Solid& solid = *contact.near.solid;
    const Vec2d velocity{motion.vx, motion.vy};
    if (!is_solid_to(holder, contact, contact.clearance.velocity - contact.clearance.normal,
                     time) ||
        find_front(holder, contact, time) != nullptr) {
      continue;
    }
    const bool is_emerging = solid.is_one_way() && contact.normal == 0 &&
                             dot(velocity - contact.clearance.velocity, widened(solid.one_way)) > 0;
    enforced_.push_back(&contact);
    planes_.push_back({contact.clearance.normal, contact.room < -slack && !is_emerging
                                                     ? -contact.room
                                                     : std::min(0.0, -contact.room)});
  }
  std::optional<Vec2d> shift = project(wanted, planes_);
  // With no room, it stays as deep as it is: first in what moves, and then in all.
  for (const bool only_moving : {true, false}) {
    if (shift) break;
    for (std::size_t at = 0; at < planes_.size(); ++at) {
      const Contact& contact = *enforced_[at];
      if (only_moving && !contact.near.solid->moves()) continue;
      planes_[at].least = only_moving ? -reach : std::min(planes_[at].least, 0.0);
      holder.is_crushed |= contact.room < -deep * radius;
    }
    shift = project(wanted, planes_);
  }
  return up_to(shift.value_or(Vec2d{}), reach);
}

}  // namespace carom::detail
