#pragma once

#include <array>
#include <string_view>
#include <variant>

#include <carom/particle.hpp>

namespace carom::detail {

struct TableColumn {
  using Number = float& (*)(Particle&);
  using Bits = Layers Particle::*;
  using Flag = bool Particle::*;
  /// A material need not be a number.
  struct Label {};

  std::string_view name;
  /// Another name that is read as this one.
  std::string_view short_name;
  bool is_required;
  std::variant<Number, Label, Bits, Flag> field;
};

/// The columns of a table of particles, in the order in which they are written.
inline constexpr std::array<TableColumn, 12> table_columns{{
    {"x", "x", true, +[](Particle& one) -> float& { return one.position.x; }},
    {"y", "y", true, +[](Particle& one) -> float& { return one.position.y; }},
    {"vx", "vx", false, +[](Particle& one) -> float& { return one.velocity.x; }},
    {"vy", "vy", false, +[](Particle& one) -> float& { return one.velocity.y; }},
    {"radius", "r", true, +[](Particle& one) -> float& { return one.radius; }},
    {"mass", "m", false, +[](Particle& one) -> float& { return one.mass; }},
    {"spin", "spin", false, +[](Particle& one) -> float& { return one.spin; }},
    {"material", "material", false, TableColumn::Label{}},
    {"layer", "layer", false, &Particle::layer},
    {"collides_with", "collides_with", false, &Particle::collides_with},
    {"sensor", "sensor", false, &Particle::sensor},
    {"removed_on_hit", "removed_on_hit", false, &Particle::removed_on_hit},
}};

}  // namespace carom::detail
