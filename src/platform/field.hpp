#pragma once

// A public struct lists its fields once, in a table. Checks, hashes, snapshots, files and the other
// languages all walk that table. A field's type and default are those in the struct.

#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

namespace carom::detail {

/// What each number in a value must lie within.
struct Limits {
  float least;
  float most;
  /// Follows "must be".
  std::string_view rule;

  friend constexpr bool operator==(const Limits&, const Limits&) = default;
};

inline constexpr float largest_float = std::numeric_limits<float>::max();
inline constexpr Limits finite{-largest_float, largest_float, "finite"};
inline constexpr Limits not_negative{0, largest_float, "finite, and not negative"};
/// Files have their own ways to write these two.
inline constexpr Limits layer_bits{0, largest_float, "a set of 32 bits"};
inline constexpr Limits material_numbers{0, 255, "from 0 to 255"};

/// A row of a table.
template <class Owner, class Value, class Use = std::monostate>
struct Field {
  using Type = Value;

  constexpr Field(const char* its_name, Value Owner::* its_member, const char* its_meaning = "",
                  Limits its_limits = finite, Use its_use = {})
      : name(its_name),
        member(its_member),
        meaning(its_meaning),
        limits(its_limits),
        use(its_use) {}

  /// The same in every language and file.
  const char* name;
  Value Owner::* member;
  /// For Python's help.
  const char* meaning;
  Limits limits;
  /// Each table says what this is.
  Use use;
};

/// The `use` of an option.
enum class Role : unsigned char {
  physics,  ///< It is a key of scene files, and a change wakes the sleepers.
  other,    ///< Snapshots hold it too.
  machine,  ///< It belongs to the machine, and is not stored.
};

/// A tuple of `Field`s, in the order of the struct in <carom/carom.h>.
template <class T>
inline constexpr std::monostate fields_of;

template <class T>
concept Record = !std::is_same_v<decltype(fields_of<T>), const std::monostate>;

template <Record T, class Visit>
constexpr void for_each_field(const Visit& visit) {
  std::apply([&](const auto&... field) { (visit(field), ...); }, fields_of<T>);
}

template <class T>
concept FixedList = requires(T list) { list.fill(list[0]); };

template <class T>
concept Optional = requires(T value) { value.has_value(); };

constexpr bool has_role(const auto& field, Role role) {
  if constexpr (std::is_same_v<decltype(field.use), Role>) return field.use == role;
  return role == Role::other;
}

}  // namespace carom::detail
