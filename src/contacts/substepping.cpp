#include "contacts/substepping.hpp"

#include <algorithm>

#include "contacts/kernels.hpp"
#include "geometry/convex.hpp"
#include "motion/drag.hpp"
#include "obstacles/solid.hpp"
#include "platform/binary_digits.hpp"
#include "response/rule.hpp"

namespace carom::detail {
namespace {

/// gravity × depth × (stiffness time / radius)². It gives a pile a mean overlap of 0.4% of a
/// radius.
constexpr double sag = 0.009;
/// In radii: an island counts as this much deeper than it is.
constexpr double least_depth = 4;

/// In radii: the overlap at which a lasting load makes the contacts stiffer.
constexpr double most_overlap = 0.047;
/// The same for the mean, which friction can lock in above what the weight would give.
constexpr double most_mean_overlap = 0.0045;
/// The same for the stretch of rigid links, over their lengths, as a mean that is weighted by
/// itself.
constexpr double most_stretch = 0.006;
/// Each change of stiffness makes a pile settle anew. So contacts stiffen by more than they must,
/// and soften only by a good deal.
constexpr double stiffening = 0.93;
constexpr double softening = 1.5;
/// Support that is further than this factor from the weight has another cause.
constexpr double most_sway = 3;

/// In stiffness times. A contact damps only if it resists a sudden load more than a lasting one,
/// which holds below 1.22. Near that, the order of the sweep can keep a soft mode swinging. Heavy
/// disks on light ones have the softest, and were measured to rest at these shorter substeps. So
/// were hubs, where a sweep mends less with each further spoke.
double longest_substep_of(const Census& census) {
  const double disparity =
      std::clamp(double{census.most_mass} / double{census.least_mass} / 8, 1.0, 256.0);
  return 1.1 / std::max(std::sqrt(std::sqrt(disparity)), census.most_spokes / 12.0);
}

/// In radii a substep. An impact at this speed overlaps by about as much.
constexpr double most_travel = 0.1;

/// In radii a substep. Contacts lag behind growth, and a packing that jams has no room to undo the
/// overlap of that. Below this, its area fraction was measured not to change.
constexpr double most_growth = 0x1p-16;

/// In radians: how far the fastest swing of any springs may go in a substep.
constexpr double most_swing = 0.5;

/// Contacts may push disks apart at the speed that counts as no rebound, plus this share of the
/// island's top speed. With too little, any tremor costs a deep pile its forces.
constexpr double parting_share = 0.02;

/// An island is *calm* while no disk is faster than this times sqrt(gravity r). It sleeps after so
/// many times sqrt(r / gravity) of that, if it has slowed to half its speed in the meantime, or is
/// within its leeway of rest: some grain in a large pile is always rolling in its cage.
constexpr float calm_speed = 0x1p-7F;
constexpr double calm_times = 6;

/// A few disks are cheap, and their paths are what people look at. So they may be this share as far
/// off as a thousand, whose hits are chaotic anyway.
double leeway_of(const Census& census) { return std::min(1.0, std::sqrt(census.count / 1024.0)); }

/// The mean pressure over the weight of a unit of volume. That is the height of the centre of mass
/// above the lowest point, and more where the pulls lead together.
double depth_of(const Census& census, double gravity) {
  if (gravity == 0) return 0;
  const Vec2d pull = census.force / census.mass;
  const Vec2d centre = census.moment / census.mass;
  const Vec2d lowest{pull.x > 0 ? census.bounds.max_x : census.bounds.min_x,
                     pull.y > 0 ? census.bounds.max_y : census.bounds.min_y};
  const double inward = std::abs(census.virial / census.mass - geometry::dot(pull, centre));
  return (std::max(0.0, geometry::dot(pull, lowest - centre)) + inward / 2) / gravity;
}

/// Infinite without gravity.
double stiffness_time_for_weight(const Census& census, double gravity) {
  if (gravity == 0) return HUGE_VAL;
  const double radius = census.radii / census.count;
  // A few boulders weigh on many grains.
  const double top_heaviness =
      census.mass * census.count / (census.roots_of_mass * census.roots_of_mass);
  return std::sqrt(sag / gravity /
                   (depth_of(census, gravity) * top_heaviness / (radius * radius) +
                    least_depth / double{census.least_radius}));
}

/// A stretch is hard to undo, so links do not wait for their forces to show. They are stiff enough
/// for the weight of their island on a level bridge, and to stop its strongest disk. That is for
/// the few links that people look at: where there are a thousand disks, most bear on something
/// else.
double stiffness_time_for_links(const Census& census, double gravity) {
  // One link alone is solved exactly in each substep.
  if (census.least_length == HUGE_VALF || census.link_ends <= 2 || leeway_of(census) == 1)
    return HUGE_VAL;
  const double care = 1 - leeway_of(census);
  const double stretch = most_stretch * double{census.least_length};
  const double for_weight = census.mass * gravity / std::sqrt(8 * most_stretch) / stretch;
  const double as_one =
      census.is_pushed ? 0 : geometry::dot(census.momentum, census.momentum) / census.mass;
  const double shock = std::clamp(census.twice_energy - as_one, 0.0, census.speed_square_by_mass);
  const double for_shock = shock / (census.link_ends * 2 * stretch * stretch);
  return std::sqrt(double{census.least_mass} /
                   (double{link_softness} * care * (for_weight + for_shock)));
}

/// A load that neither the weight nor the motion explains comes from a crush. Stiffer contacts
/// would only raise it.
double most_strain_of(const Census& census) {
  const double radius = census.least_radius;
  const double most_force =
      census.mass * (4 * census.gravity() + census.speed_square / (most_travel * radius)) +
      4 * double{census.spring_force};
  return most_force / (double{census.least_mass} * radius);
}

void adapt_stiffness(Island& island, const Outturn& outturn) {
  const Census& census = island.census;
  const double gravity = census.gravity();
  const double overlap = most_overlap + double{island.travel} / 2;
  // Each of the two means, as the highest strain that would ask for the same stiffness.
  const double of_contacts = outturn.strains / std::max(1.0, outturn.contacts) * overlap /
                             (most_mean_overlap + double{island.travel} / 2);
  const double of_links = outturn.link_squares > 0
                              ? outturn.link_squares / outturn.link_strains *
                                    double{link_softness} * most_overlap / (2 * most_stretch)
                              : 0;
  const double strain =
      std::min(std::max({double{outturn.strain}, of_contacts, of_links}), most_strain_of(census));
  const auto time_for = [&](double its_strain) {
    return its_strain > 0 ? std::sqrt(2 * overlap / its_strain) : HUGE_VAL;
  };
  const double longest = std::min(stiffness_time_for_weight(census, gravity),
                                  stiffness_time_for_links(census, gravity));
  const double time = island.stiffness_time;
  // While an island sways, its forces are more or less than those that last.
  const double sway = std::clamp(outturn.borne, 1 / most_sway, most_sway);
  const double most = std::min(longest, time_for(strain / std::max(sway, 1.0)));
  const double wanted = std::min(longest, time_for(strain / std::min(sway, 1.0)));
  if (most < time) {
    island.stiffness_time = static_cast<float>(most * stiffening);
  } else if (wanted > time * softening) {
    island.stiffness_time = static_cast<float>(std::min(wanted * stiffening, 2 * time));
  }
}

}  // namespace

void choose_substeps(Island& island, float duration, std::uint32_t most) {
  // Pinned disks alone go as one that nothing pulls.
  if (island.census.count == 0)
    island.census += {.count = 1,
                      .most_radius = island.census.least_radius,
                      .least_mass = 1,
                      .most_mass = 1,
                      .radii = island.census.least_radius,
                      .mass = 1,
                      .roots_of_mass = 1,
                      .calm_time = 0};
  const Census& census = island.census;
  const double gravity = census.gravity();
  double time = census.stiffness_time;
  const double for_weight = stiffness_time_for_weight(census, gravity);
  const double longest = std::min(for_weight, stiffness_time_for_links(census, gravity));
  if (longest < time) time = longest * stiffening;

  // A heavy disk that lands on light ones sinks as far as one of theirs with the same energy would.
  const double radius = census.least_radius;
  const bool has_company = census.count > 1 || census.is_pushed;
  const double speed = has_company ? std::sqrt(census.speed_square) : 0;
  const double by_energy =
      has_company ? std::sqrt(census.speed_square_by_mass / double{census.least_mass}) : 0;
  const double for_speed =
      (speed / most_travel + (by_energy - speed) / std::min(1.0, 2 * leeway_of(census))) / radius;

  const double for_rates = std::max(double{std::max(census.spring_rate, 2 * census.swing_rate)} /
                                        std::min(most_swing, leeway_of(census)),
                                    double{census.drag} / gentle_decay);
  const double longest_substep = longest_substep_of(census);
  constexpr double rounding = 1 - 0x1p-20;
  const double wanted = std::ceil(double{duration} *
                                  std::max({1 / (time * longest_substep), for_speed, for_rates,
                                            double{census.growth_to_jam} / radius / most_growth}) *
                                  rounding);

  island.demand = wanted / most;
  const auto count = static_cast<std::uint32_t>(std::clamp<double>(wanted, 1, most));
  // Islands with the same number of substeps are solved together, so few numbers should occur.
  island.substeps = std::min(most, round_up_to_digits(count, 4));
  const double substep = double{duration} / island.substeps;
  island.softness = static_cast<float>(1 / std::max(1.0, double{census.spring_rate} * substep));
  // Without gravity, there is no pile whose shape would change with the substep.
  island.stiffness_time =
      static_cast<float>(std::max(gravity > 0 ? time : 0, substep / longest_substep));
  const double slowest_rebound =
      std::sqrt(2 * double{lowest_rebound} * gravity * census.radii / census.count);
  island.slowest_rebound = static_cast<float>(slowest_rebound);
  island.parting_speed = static_cast<float>(slowest_rebound + parting_share * speed);
  island.rebound_time = census.rebound_time;
  island.travel = static_cast<float>(speed * substep / radius);
  island.crossing_time = gravity > 0
                             ? static_cast<float>(2 * for_weight * depth_of(census, gravity) /
                                                  (census.radii / census.count))
                             : 0;
}

void note_rise(Island& island, double speed) {
  // A rise at this many times the slowest rebound comes from a crash, and dies down over so many
  // crossing times.
  constexpr float of_a_crash = 3;
  constexpr float crossings = 8;
  if (speed > double{of_a_crash * island.slowest_rebound})
    island.rebound_time = crossings * island.crossing_time;
  island.unfelt_rise = {speed, island.rebound_time > 0};
}

bool is_surprised(const Island& island, float speed, float substep) {
  return !island.is_limited() &&
         double{speed * substep} > 4 * most_travel * double{island.census.least_radius};
}

float fastest_contact(const Island& island) {
  // A bound on the substeps would spare little, if each had thousands of impacts.
  if (island.is_limited() && leeway_of(island.census) == 1) return no_speed_limit;
  return static_cast<float>(5 * most_travel * leeway_of(island.census));
}

void conclude(Island& island, const Outturn& outturn, float duration) {
  const Census& census = island.census;
  const double gravity = census.gravity();
  // Overlap that the caller has made bears next to no force.
  const double by_force =
      double{outturn.strain * island.stiffness_time * island.stiffness_time} / 2;
  island.is_squeezed =
      outturn.is_driven && by_force > deep / 2 && double{outturn.strain} > most_strain_of(census);
  // A patch has the stiffness of the pile around it.
  if (!outturn.is_anchored) adapt_stiffness(island, outturn);

  island.rebound_time = std::max(0.0F, island.rebound_time - duration);
  const auto speed = static_cast<float>(std::sqrt(double{outturn.speed_square} / gravity));
  const bool is_calm = gravity > 0 && speed < calm_speed;
  island.calm_speed = census.calm_time > 0 ? census.calm_speed : std::min(calm_speed, speed);
  island.calm_time = is_calm ? census.calm_time + duration : 0;
  if (!is_calm) return;
  if (double{island.calm_time} > calm_times * std::sqrt(double{census.most_radius} / gravity)) {
    island.is_at_rest =
        speed <= island.calm_speed / 2 || double{speed} <= double{calm_speed} * leeway_of(census);
    if (!island.is_at_rest) island.calm_time = 0;
  }
}

}  // namespace carom::detail
