#pragma once

// A struct's fields as the keys of a scene file.

#include <algorithm>

#include "io/toml_section.hpp"

namespace carom::detail {

inline void refuse_any(const TomlSection& section, const std::optional<Fault>& found) {
  if (found) section.refuse(found->key, found->message);
}

/// The key must be there.
template <class T>
void read_key(const TomlSection& section, const auto& field, MaterialLabels& labels, T& value) {
  if constexpr (Optional<T>) {
    read_key(section, field, labels, value.emplace(typename T::value_type{0}));
  } else if constexpr (FixedList<T>) {
    section.read_materials(field.name, labels, value);
  } else if constexpr (std::is_same_v<T, std::uint32_t>) {
    if (field.limits == material_numbers)
      return section.read_materials(field.name, labels, {&value, 1});
    std::uint64_t count = field.limits == layer_bits ? section.layers(field.name) : 0;
    section.read(field.name, count);
    value = static_cast<T>(std::min<std::uint64_t>(count, ~T{0}));
  } else {
    section.read(field.name, value);
  }
}

inline constexpr auto any_field = [](const auto& /*field*/) { return true; };

/// Sets the fields of `record` that `is_key` accepts and the section has, and checks their limits.
/// Refuses a key that is neither one of those nor among `others`. Lists, shapes, ids and tables are
/// left out.
template <Record T, class IsKey = decltype(any_field)>
void read_keys(const TomlSection& section, T& record, MaterialLabels& labels,
               std::vector<std::string_view> others = {}, const IsKey& is_key = {}) {
  const auto for_each_key = [&](const auto& visit) {
    for_each_field<T>([&]<class Row, class Type = Row::Type>(const Row& field) {
      if constexpr (!std::is_same_v<Type, int> && !std::is_same_v<Type, Oscillation> &&
                    !std::is_same_v<Type, ParticleId> && std::is_trivially_copyable_v<Type>) {
        if (is_key(field)) visit(field, record.*field.member);
      }
    });
  };
  for_each_key([&](const auto& field, auto& /*value*/) { others.push_back(field.name); });
  section.allow_only(others);
  for_each_key([&](const auto& field, auto& value) {
    if (!section.has(field.name)) return;
    read_key(section, field, labels, value);
    refuse_any(section, find_value_fault(field, value));
  });
}

}  // namespace carom::detail
