#include "world/checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include "disks/fields.hpp"
#include "grid/period.hpp"
#include "motion/physics.hpp"
#include "world/fields.hpp"
#include "world/scatter/new_disks.hpp"

namespace carom::detail {
namespace {

/// In a larger box, float32 positions are more than an eighth of a radius apart.
constexpr float most_radii_in_a_box = 0x1p20F;

std::optional<Fault> find_pairs_fault(const std::vector<MaterialPair>& pairs) {
  std::set<std::pair<Material, Material>> seen;
  for (const MaterialPair& pair : pairs) {
    const std::string which = join("the materials ", pair.between[0], " and ", pair.between[1]);
    if (const auto found = find_range_fault(pair)) {
      return Fault{"material_pairs", join(which, ": ", found->message)};
    }
    if (!seen.insert(std::minmax(pair.between[0], pair.between[1])).second) {
      return Fault{"material_pairs", join(which, " are listed twice: keep one")};
    }
  }
  return std::nullopt;
}

std::optional<Fault> find_names_fault(const std::vector<std::string>& names) {
  constexpr std::string_view key = "material_names";
  if (names.size() > max_materials) {
    return Fault{key, join("there are ", names.size(), " material names for 256 materials")};
  }
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (name->empty()) continue;
    const std::string which = join("the name of material ", name - names.begin());
    if (!is_material_name(*name)) return Fault{key, join(which, " must be ", material_name_rule)};
    if (std::find(names.begin(), name, *name) != name) {
      return Fault{key, join(which, " is ", *name, ", but an earlier one has that name")};
    }
  }
  return std::nullopt;
}

std::optional<Fault> find_axis_fault(std::string_view key, float centre, float radius,
                                     const Axis& axis) {
  if (axis.boundary == Boundary::open) return std::nullopt;

  if (axis.extent > most_radii_in_a_box * radius) {
    return fault("radius", radius, "float32 cannot resolve that in a box of size ", axis.extent,
                 ": the size may be at most 2^20 radii");
  }
  if (axis.boundary == Boundary::periodic) {
    if (radius <= largest_radius_in({axis.period, 0})) return std::nullopt;
    return fault("radius", radius, "a periodic box of size ", axis.extent,
                 " is too small for that: the size must be over 4 radii");
  }
  if (2 * radius > axis.extent) {
    return fault("radius", radius, "the disk must fit between walls ", axis.extent, " apart");
  }
  if (centre < 0 || centre > axis.extent) {
    return fault(key, centre, "the centre must lie inside the walls, from 0 to ", axis.extent);
  }
  return std::nullopt;
}

}  // namespace

bool is_material_name(std::string_view name) {
  constexpr std::size_t longest = 64;
  const auto is_letter = [](char one) {
    return (one >= 'a' && one <= 'z') || (one >= 'A' && one <= 'Z') ||
           static_cast<unsigned char>(one) > 127;
  };
  const auto may_follow = [&](char one) {
    return is_letter(one) || std::string_view("0123456789 _-.").find(one) != std::string_view::npos;
  };
  return !name.empty() && name.size() <= longest && is_letter(name.front()) && name.back() != ' ' &&
         std::all_of(name.begin(), name.end(), may_follow);
}

std::optional<Fault> find_fault(const WorldOptions& options) {
  if (auto found = find_range_fault(options)) return found;
  const Vec2 size = options.size;
  if (size != Vec2{} && !(size.x > 0 && size.y > 0)) {
    return fault("size", size, "both sides must be positive and finite");
  }
  if (size == Vec2{} &&
      (options.boundary.x == Boundary::periodic || options.boundary.y == Boundary::periodic)) {
    return fault("boundary", "periodic", "that needs a box: give the world a size");
  }
  if (options.max_pressure && size == Vec2{})
    return fault("max_pressure", *options.max_pressure,
                 "a pressure needs a box: give the world a size");
  for (std::size_t place = 0; place < options.sources.size(); ++place) {
    if (const auto found = find_fault(options.sources[place], options))
      return Fault{"sources", join("source ", place, ": ", found->message)};
  }
  if (auto found = find_pairs_fault(options.material_pairs)) return found;
  return find_names_fault(options.material_names);
}

std::optional<Fault> find_fault(const Particle& particle, const WorldOptions& options) {
  if (auto found = find_range_fault(particle)) return found;
  const Physics physics = physics_of(options);
  if (auto found = find_axis_fault("x", particle.position.x, particle.radius, physics.x))
    return found;
  return find_axis_fault("y", particle.position.y, particle.radius, physics.y);
}

std::optional<Fault> find_fault(const Source& source, const WorldOptions& options) {
  if (auto found = find_range_fault(source)) return found;
  return find_region_fault(disks_of(source), options);
}

std::optional<Fault> find_fault(const StoredLink& link, const WorldOptions& options) {
  if (options.solver == Solver::discrete)
    return fault("solver", "discrete", "only the continuous one can hold links");
  if (link.disks[0] == link.disks[1])
    return Fault{"between", join("the disk with index ", link.disks[0], " is linked to itself")};
  if (link.min_length > link.max_length)
    return fault("min_length", link.min_length, "must not be above max_length, ", link.max_length);
  // Any longer, it could not tell a disk from its periodic image.
  const Vec2 period = period_of(options);
  for (const float length : {period.x, period.y}) {
    if (length > 0 && 2 * link.max_length >= length)
      return fault("max_length", link.max_length, "must be under half of the period, ", length);
  }
  return std::nullopt;
}

void check_time_step(float dt) {
  if (!(dt >= 0 && std::isfinite(dt))) fail("dt is ", dt, ", but must be finite and not negative");
}

void check_fall(Vec2 gravity, float dt) {
  const float fall = (std::abs(gravity.x) + std::abs(gravity.y)) * dt * std::max(dt, 1.0F);
  if (dt > 0 && !(fall <= farthest_fall)) {
    fail("dt is ", dt, ", in which the gravity ", gravity, " takes a disk beyond float32's range");
  }
}

}  // namespace carom::detail
