// `Profile`: means by slab, along one axis of the box.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <carom/measure.hpp>

#include "events/loads.hpp"
#include "measure/bins.hpp"
#include "measure/motion.hpp"
#include "motion/physics.hpp"
#include "platform/fail.hpp"
#include "world/inspector.hpp"

namespace carom {
namespace {

using detail::Virial;

/// The C library's differs between platforms. Each halving of the angle shortens the series.
double arcsine(double sine) {
  double tangent = sine / (1 + std::sqrt(1 - sine * sine));
  for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  const double square = tangent * tangent;
  return 8 * tangent *
         (1 - square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7 - square / 9))));
}

/// The share of a disk's area that lies below a line, which is that many radii above its centre.
double share_below(double radii) {
  if (std::abs(radii) >= 1) return radii > 0 ? 1 : 0;
  return 0.5 + (radii * std::sqrt(1 - radii * radii) + arcsine(radii)) * std::numbers::inv_pi;
}

/// Calls `visit(bin, share)` for the slabs that a disk lies in. Its centre and radius are in slabs.
void for_each_slab(double centre, double radius, std::int64_t bins, bool is_periodic,
                   const auto& visit) {
  const double margin = is_periodic ? static_cast<double>(bins) : 0;
  const auto edge = [&](double place) {
    return static_cast<std::int64_t>(
        std::clamp(place, -margin, static_cast<double>(bins) + margin));
  };
  const std::int64_t first = edge(std::floor(centre - radius));
  const std::int64_t end = edge(std::floor(centre + radius) + 1);
  double below = share_below((static_cast<double>(first) - centre) / radius);
  for (std::int64_t bin = first; bin < end; ++bin) {
    const double next = share_below((static_cast<double>(bin + 1) - centre) / radius);
    visit(static_cast<std::size_t>(bin >= 0 && bin < bins ? bin : (bin + bins) % bins),
          next - below);
    below = next;
  }
}

}  // namespace

std::string_view name(ProfileAxis axis) {
  switch (axis) {
    case ProfileAxis::x: return "x";
    case ProfileAxis::y: return "y";
  }
  return "unknown";
}

Profile::Profile(ProfileAxis axis, std::size_t bins) : axis_(axis) {
  if (name(axis) == "unknown")
    detail::fail("axis is ", static_cast<int>(axis), ", but must be x or y");
  detail::check_bins(bins);
  sums_.resize(bins);
}

void Profile::watch(const World& world) {
  if (world.options().size == Vec2{}) detail::fail("a profile needs a box: give the world a size");
  detail::Inspector::watch(world, true);
}

void Profile::record(const World& world) {
  watch(world);
  const detail::Physics physics = detail::physics_of(world.options());
  const detail::Axis& along = axis_ == ProfileAxis::x ? physics.x : physics.y;
  length_ = along.extent;
  const detail::Loads* const loads = detail::Inspector::loads(world);
  if (loads == nullptr || loads->detail() != detail::Loads::Detail::by_disk) return;

  const double time = world.statistics().duration;
  const double per_length = static_cast<double>(bins()) / length_;
  const double per_area = static_cast<double>(bins()) / physics.area();
  const ConstParticleSpans all = world.particles();
  const std::span<const float> centres = axis_ == ProfileAxis::x ? all.x : all.y;
  time_ += time;
  for (std::size_t row = 0; row < all.size(); ++row) {
    const double radius = all.radius[row];
    const double mass = all.mass[row];
    const Vec2d velocity{all.vx[row], all.vy[row]};
    const Virial virial =
        all.index[row] < loads->by_disk().size() ? loads->by_disk()[all.index[row]] : Virial{};
    const auto add = [&](std::size_t bin, double share) {
      Sums& sums = sums_[bin];
      const double weight = share * per_area * time;
      sums.disks += weight;
      sums.area += weight * std::numbers::pi * radius * radius;
      sums.mass += weight * mass;
      sums.momentum = sums.momentum + velocity * (weight * mass);
      detail::add(sums.kinetic, detail::virial_of(velocity, velocity * (weight * mass)));
      detail::add(sums.virial, virial * (share * per_area));
    };
    for_each_slab(double{centres[row]} * per_length, radius * per_length,
                  static_cast<std::int64_t>(bins()), along.period > 0, add);
  }
}

std::vector<Slab> Profile::slabs() const {
  std::vector<Slab> all(bins());
  for (std::size_t bin = 0; bin < bins(); ++bin) {
    const double position =
        (static_cast<double>(bin) + 0.5) * length_ / static_cast<double>(bins());
    all[bin].position = position;
    if (time_ == 0) continue;
    const auto& [disks, area, mass, momentum, kinetic, virial] = sums_[bin];
    const detail::TotalMotion motion{disks, mass, momentum, {kinetic.xx, kinetic.xy, kinetic.yy}};
    const Vec2d velocity = motion.velocity();
    Stress stress = virial;
    detail::add(stress, motion.flux_about(velocity));
    all[bin] = {position,
                area / time_,
                velocity.x,
                velocity.y,
                motion.temperature_about(velocity),
                stress.xx / time_,
                stress.xy / time_,
                stress.yy / time_};
  }
  return all;
}

}  // namespace carom
