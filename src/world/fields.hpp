#pragma once

// The fields of a world's options. platform/field.hpp explains a row.

#include <carom/scatter.hpp>
#include <carom/world.hpp>

#include "platform/field.hpp"

namespace carom::detail {

inline constexpr Limits restitutions{0, 1, "from 0 to 1"};
/// 100 is far beyond any real surface, and so as good as infinite.
inline constexpr Limits frictions{0, 100, "from 0 to 100"};
inline constexpr Limits positive{std::numeric_limits<float>::denorm_min(), largest_float,
                                 "finite and positive"};
inline constexpr Limits at_least_one{1, largest_float, "at least 1"};

// clang-format off
template <>
inline constexpr std::tuple fields_of<WorldOptions>{
    Field{"size", &WorldOptions::size,
          "a box from (0, 0), or (0, 0) for an unbounded plane", finite, Role::physics},
    Field{"boundary", &WorldOptions::boundary,
          "'walls', 'periodic' or 'open'; or one for each axis", finite, Role::physics},
    Field{"gravity", &WorldOptions::gravity, "an acceleration", finite, Role::physics},
    Field{"restitution", &WorldOptions::restitution,
          "the speed at which disks part, over that at which they met", restitutions, Role::physics},
    Field{"wall_restitution", &WorldOptions::wall_restitution,
          "the same at walls and obstacles; None follows `restitution`", restitutions, Role::physics},
    Field{"friction", &WorldOptions::friction, "Coulomb's coefficient", frictions, Role::physics},
    Field{"drag", &WorldOptions::drag, "velocity and spin fall as exp(-drag * time)", not_negative, Role::physics},
    Field{"solver", &WorldOptions::solver, "or 'discrete', which is faster and less accurate", finite, Role::physics},
    Field{"material_pairs", &WorldOptions::material_pairs,
          "exceptions to restitution and friction", finite, Role::physics},
    Field{"wall_material", &WorldOptions::wall_material, "for those pairs", material_numbers, Role::physics},
    Field{"material_names", &WorldOptions::material_names, "by material, what files call it"},
    Field{"report_hits", &WorldOptions::report_hits, "the layers whose hits are in `events`", layer_bits},
    Field{"report_sensors", &WorldOptions::report_sensors, "the same for sensors", layer_bits},
    Field{"broadphase", &WorldOptions::broadphase, "or 'brute', which tests every pair"},
    Field{"threads", &WorldOptions::threads, "the most to use; 0 for all", finite, Role::machine},
    Field{"simd", &WorldOptions::simd, "or one of `simd_levels()`", finite, Role::machine},
    Field{"max_pairs", &WorldOptions::max_pairs, "a step that finds more is refused; 0 suits the count"},
    Field{"sleep", &WorldOptions::sleep, "piles at rest stop costing time", finite, Role::physics},
    Field{"max_substeps", &WorldOptions::max_substeps,
          "bounds the work of a pile in a step, and may leave it soft", at_least_one, Role::physics},
    Field{"rolling_friction", &WorldOptions::rolling_friction,
          "the most torque against rolling, over normal force times rolling radius", frictions, Role::physics},
    Field{"track_angles", &WorldOptions::track_angles, "each disk's `angle` follows its spin", finite, Role::physics},
};

template <>
inline constexpr std::tuple fields_of<MaterialPair>{
    Field{"between", &MaterialPair::between, "two materials, in either order", material_numbers},
    Field{"restitution", &MaterialPair::restitution, "None stands for the world's", restitutions},
    Field{"friction", &MaterialPair::friction, "likewise", frictions},
    Field{"rolling_friction", &MaterialPair::rolling_friction, "likewise", frictions},
};

/// A `use` is the field of each disk that gets the value.
template <>
inline constexpr std::tuple fields_of<ScatterOptions>{
    Field{"count", &ScatterOptions::count},
    Field{"radius", &ScatterOptions::radius, "a number, or an even spread (min, max)", positive},
    Field{"speed", &ScatterOptions::speed, "likewise; the direction is random", not_negative},
    Field{"density", &ScatterOptions::density, "likewise; mass over area", positive},
    Field{"mass", &ScatterOptions::mass, "likewise; it overrides the density", positive},
    Field{"region", &ScatterOptions::region, "a rectangle that holds each whole disk; None for the box"},
    Field{"seed", &ScatterOptions::seed, "one gives the same disks everywhere, and in a scene file"},
    Field{"material", &ScatterOptions::material, "of each disk", material_numbers, &Particle::material},
    Field{"layer", &ScatterOptions::layer, "of each disk", layer_bits, &Particle::layer},
    Field{"collides_with", &ScatterOptions::collides_with, "of each disk", layer_bits, &Particle::collides_with},
    Field{"sensor", &ScatterOptions::sensor, "for each disk", finite, &Particle::sensor},
    Field{"removed_on_hit", &ScatterOptions::removed_on_hit, "for each disk", finite, &Particle::removed_on_hit},
    Field{"gravity_scale", &ScatterOptions::gravity_scale, "of each disk", finite, &Particle::gravity_scale},
    Field{"drag", &ScatterOptions::drag, "of each disk", not_negative, &Particle::drag},
    Field{"force", &ScatterOptions::force, "on each disk", finite, &Particle::force},
    Field{"pinned", &ScatterOptions::pinned, "for each disk", finite, &Particle::pinned},
    Field{"fixed_rotation", &ScatterOptions::fixed_rotation, "for each disk", finite, &Particle::fixed_rotation},
    Field{"angle", &ScatterOptions::angle, "of each disk", finite, &Particle::angle},
};
// clang-format on

}  // namespace carom::detail
