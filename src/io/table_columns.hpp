#pragma once

#include <array>
#include <string_view>

#include <carom/particle.hpp>

namespace carom::detail {

struct TableColumn {
  std::string_view name;
  /// Another name that is read as this one.
  std::string_view short_name;
  bool is_required;
  /// Null for the material, which need not be a number.
  float& (*field)(Particle&);
};

/// The columns of a table of particles, in the order in which they are written.
inline constexpr std::array<TableColumn, 8> table_columns{{
    {"x", "x", true, [](Particle& one) -> float& { return one.position.x; }},
    {"y", "y", true, [](Particle& one) -> float& { return one.position.y; }},
    {"vx", "vx", false, [](Particle& one) -> float& { return one.velocity.x; }},
    {"vy", "vy", false, [](Particle& one) -> float& { return one.velocity.y; }},
    {"radius", "r", true, [](Particle& one) -> float& { return one.radius; }},
    {"mass", "m", false, [](Particle& one) -> float& { return one.mass; }},
    {"spin", "spin", false, [](Particle& one) -> float& { return one.spin; }},
    {"material", "material", false, nullptr},
}};

}  // namespace carom::detail
