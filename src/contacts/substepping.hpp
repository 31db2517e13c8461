#pragma once

// How stiff an island's contacts are, and how short its substeps. Both follow from its own disks,
// and neither from dt. docs/contacts.md has the equations.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include <carom/vec2.hpp>

#include "contacts/warm_start_scale.hpp"
#include "grid/lattice.hpp"
#include "platform/range.hpp"

namespace carom::detail {

/// What an island's disks add up to, as a part begins. Pinned ones count only for the least radius.
struct Census {
  std::uint32_t count = 0;
  float least_radius = HUGE_VALF;
  float most_radius = 0;
  float least_mass = HUGE_VALF;
  float most_mass = 0;
  double radii = 0;
  double mass = 0;
  double roots_of_mass = 0;
  /// Sums of the mass times the pull, its size, the position, and the product of the two.
  Vec2d force = {};
  double pulls = 0;
  Vec2d moment = {};
  double virial = 0;
  Bounds bounds = {};
  /// The most of a speed's square, and of that times mass.
  double speed_square = 0;
  double speed_square_by_mass = 0;
  /// The sums of mass times velocity, and times its square.
  Vec2d momentum = {};
  double twice_energy = 0;
  /// Whether a moving obstacle or growth is to give one of them that speed, or a pinned disk is in
  /// their way.
  bool is_pushed = false;
  /// The ends that links have on them, and of rigid ones the most on one disk and the least length.
  std::uint32_t link_ends = 0;
  std::uint32_t most_spokes = 0;
  float least_length = HUGE_VALF;
  /// The fastest that a link turns, or the hollow of an arc turns a velocity.
  float swing_rate = 0;
  /// Bounds on how fast springs and drag change a velocity, and the strongest force of a spring.
  float spring_rate = 0;
  float drag = 0;
  float spring_force = 0;
  /// The fastest growth, in a world with `max_pressure`.
  float growth_to_jam = 0;

  /// Of what its disks remember from their last islands: the least of these three,
  float stiffness_time = HUGE_VALF;
  float calm_time = HUGE_VALF;
  float calm_speed = HUGE_VALF;
  /// and the most of this.
  float rebound_time = 0;

  [[nodiscard]] bool has_links() const { return link_ends > 0; }
  /// The mass, in that of the heaviest.
  [[nodiscard]] double weights() const { return mass / double{most_mass}; }
  /// The mean size of the pull: gravity, for most.
  [[nodiscard]] double gravity() const { return mass > 0 ? pulls / mass : 0; }

  Census& operator+=(const Census& more) {
    count += more.count;
    least_radius = std::min(least_radius, more.least_radius);
    most_radius = std::max(most_radius, more.most_radius);
    least_mass = std::min(least_mass, more.least_mass);
    most_mass = std::max(most_mass, more.most_mass);
    radii += more.radii;
    mass += more.mass;
    roots_of_mass += more.roots_of_mass;
    force = force + more.force;
    pulls += more.pulls;
    moment = moment + more.moment;
    virial += more.virial;
    bounds.include(more.bounds);
    speed_square = std::max(speed_square, more.speed_square);
    speed_square_by_mass = std::max(speed_square_by_mass, more.speed_square_by_mass);
    momentum = momentum + more.momentum;
    twice_energy += more.twice_energy;
    is_pushed |= more.is_pushed;
    link_ends += more.link_ends;
    most_spokes = std::max(most_spokes, more.most_spokes);
    least_length = std::min(least_length, more.least_length);
    swing_rate = std::max(swing_rate, more.swing_rate);
    spring_rate = std::max(spring_rate, more.spring_rate);
    drag = std::max(drag, more.drag);
    spring_force = std::max(spring_force, more.spring_force);
    growth_to_jam = std::max(growth_to_jam, more.growth_to_jam);
    stiffness_time = std::min(stiffness_time, more.stiffness_time);
    calm_time = std::min(calm_time, more.calm_time);
    calm_speed = std::min(calm_speed, more.calm_speed);
    rebound_time = std::max(rebound_time, more.rebound_time);
    return *this;
  }
};

/// A connected set of constrained disks. Walls and obstacles do not connect.
struct Island {
  Range bodies;
  /// Its pieces, among those of all slices.
  Range pieces;
  Census census;

  /// At rest, a contact overlaps by as much as its force would move the disks in this time.
  float stiffness_time = 0;
  std::uint32_t substeps = 1;

  /// The substeps that it wants, over those that it may have.
  double demand = 0;
  [[nodiscard]] bool is_limited() const { return demand > 1; }
  /// If it is limited, its springs are slowed by this factor, lest they blow up.
  float softness = 1;
  /// How far two of its disks may move on each other in a substep, in the least radius.
  float travel = 0;
  /// How long it takes for a support to be felt at its top.
  float crossing_time = 0;
  /// The speed of the lowest hop that is followed.
  float slowest_rebound = 0;
  /// How fast its contacts may push disks apart, by the energy that they hold.
  float parting_speed = 0;
  /// In the substep at hand.
  UnfeltRise unfelt_rise = {};
  /// For how much longer it may be rising out of a crash.
  float rebound_time = 0;

  /// How long it has been all but still, and its top speed as that began, over sqrt(gravity r).
  float calm_time = 0;
  float calm_speed = 0;
  /// Whether it has ended the part ready to sleep.
  bool is_at_rest = false;
  /// Whether a moving obstacle presses its disks deep into each other, for lack of room.
  bool is_squeezed = false;
};

/// The most substeps in a part, whatever the options allow.
inline constexpr std::uint32_t most_substeps = 4096;

/// Sets the island's substeps, its stiffness and what follows from them, for a part of that
/// duration. It gets no more than `most` substeps.
void choose_substeps(Island& island, float duration, std::uint32_t most);

/// Sets `unfelt_rise` from the speed at which the island rises. Call it before each substep, in a
/// world with friction.
void note_rise(Island& island, double speed);

/// Whether a hit that gives one of its linked disks that speed makes its substeps far too long.
bool is_surprised(const Island& island, float speed, float substep);

/// As `fastest_contact`, it means that the contacts take every hit that is not elastic.
inline constexpr float no_speed_limit = std::numeric_limits<float>::infinity();

/// In radii a substep: the fastest hit that the island's contacts may take.
float fastest_contact(const Island& island);

/// What is kept of each body while its forces are gathered. `count` is the number of forces that
/// it keeps, and the rest are as in `Outturn`.
struct Gathered {
  std::uint32_t count;
  float strain;
  float strains;
  float link_strains;
  float link_squares;
};

/// How an island has ended a part.
struct Outturn {
  /// The highest mean force of a contact, as an acceleration over the smaller radius.
  float strain = 0;
  /// The square of the top speed, over the radius.
  float speed_square = 0;
  /// The multiple of its weight that its forces bear.
  double borne = 0;
  /// The sum of those strains over the contacts between disks, and the number of all contacts.
  double strains = 0;
  double contacts = 0;
  /// The sums over the rigid links of that strain, with half the length for the radius, and of its
  /// square.
  double link_strains = 0;
  double link_squares = 0;
  bool is_anchored = false;
  /// Whether a moving obstacle bears on it.
  bool is_driven = false;

  Outturn& operator+=(const Outturn& more) {
    strain = std::max(strain, more.strain);
    speed_square = std::max(speed_square, more.speed_square);
    strains += more.strains;
    contacts += more.contacts;
    link_strains += more.link_strains;
    link_squares += more.link_squares;
    is_anchored |= more.is_anchored;
    is_driven |= more.is_driven;
    return *this;
  }
};

/// Sets the stiffness for the island's next part, and whether it is squeezed, calm or ready to
/// sleep.
void conclude(Island& island, const Outturn& outturn, float duration);

}  // namespace carom::detail
