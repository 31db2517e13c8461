#pragma once

// Values under names, so that a later release can add some and still read what an earlier one
// stored. docs/format.md has the encoding.

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "platform/archive.hpp"
#include "platform/field.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail {

class SectionSaver {
 public:
  explicit SectionSaver(Saver& saver) : saver_(saver) {}

  /// A section with all that `save` writes.
  void with(std::string_view tag, FunctionRef<void(Saver&)> save);
  template <class... Values>
  void operator()(std::string_view tag, const Values&... values) {
    with(tag, [&](Saver& saver) { saver(values...); });
  }
  void finish();

 private:
  Saver& saver_;
};

/// Reads sections in any order. One that is missing leaves its values as they are, so those must
/// start as their defaults.
class SectionLoader {
 public:
  /// Takes the sections from `loader`, up to their end.
  explicit SectionLoader(Loader& loader);

  [[nodiscard]] bool has(std::string_view tag) const;
  /// Calls `load` if there is such a section. It must read all of it.
  void with(std::string_view tag, FunctionRef<void(Loader&)> load);
  template <class... Values>
  void operator()(std::string_view tag, Values&... values) {
    with(tag, [&](Loader& loader) { loader(values...); });
  }
  /// Throws `Error` for a section that has not been read: it would be lost.
  void finish() const;

 private:
  struct Section {
    std::string_view tag;
    std::span<const std::byte> content;
    bool is_read = false;
  };
  std::vector<Section> sections_;
};

/// Calls `list(section)`, which in turn calls `section(tag, values...)` for each of a group.
void sections(Saver& saver, const auto& list) {
  SectionSaver section(saver);
  list(section);
  section.finish();
}

void sections(Loader& loader, const auto& list) {
  SectionLoader section(loader);
  list(section);
  section.finish();
}

/// A group with a section for each field, but for those that belong to the machine.
template <class T>
void sections_of(auto& archive, T& record) {
  sections(archive, [&](auto& section) {
    for_each_field<std::remove_const_t<T>>([&](const auto& field) {
      auto& value = record.*field.member;
      if (has_role(field, Role::machine)) return;
      if constexpr (FixedList<std::remove_cvref_t<decltype(value)>>) {
        std::apply([&](auto&... items) { section(field.name, items...); }, value);
      } else {
        section(field.name, value);
      }
    });
  });
}

}  // namespace carom::detail
