#pragma once

// Python's values as the library's. nanobind could only say that a call has the wrong arguments:
// these raise a TypeError or an Error that names the argument and its value.

#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include "apps/python/ids.hpp"
#include "apps/python/interpreter.hpp"
#include "apps/python/records.hpp"

namespace carom::python {

/// A value, and what the caller knows it by.
struct Argument {
  nb::handle value;
  std::string_view name;

  /// Each is worded as "name is value, but must be ...".
  [[noreturn]] void refuse_type(std::string_view wanted) const;
  [[noreturn]] void refuse_value(std::string_view wanted) const;

  /// Those of a sequence, or nothing for anything else, such as a string.
  [[nodiscard]] std::optional<nb::tuple> items() const;
  [[nodiscard]] std::uint64_t whole_number(std::uint64_t most) const;
  [[nodiscard]] IdNumber id_number() const;
};

void read(Argument from, float& number);
void read(Argument from, int& number);
void read(Argument from, bool& flag);
void read(Argument from, std::string& text);
void read(Argument from, Vec2& vector);
void read(Argument from, Pixel& pixel);
void read(Argument from, Rect& rect);
void read(Argument from, Mask& mask);
void read(Argument from, Shape& shape);
void read(Argument from, Uniform& range);
void read(Argument from, Boundaries& boundaries);
void read(Argument from, std::array<Material, 2>& materials);
void read(Argument from, MaterialPair& pair);

template <std::unsigned_integral Number>
void read(Argument from, Number& number) {
  number = static_cast<Number>(from.whole_number(std::numeric_limits<Number>::max()));
}

template <AnyId Id>
void read(Argument from, Id& id) {
  id = unpacked<Id>(from.id_number());
}

template <class Enum>
  requires std::is_enum_v<Enum>
void read(Argument from, Enum& choice) {
  std::string given;
  read(from, given);
  std::string known;
  for (std::uint8_t number = 0; name(Enum{number}) != "unknown"; ++number) {
    choice = Enum{number};
    if (name(choice) == given) return;
    known.append(number == 0 ? "one of '" : ", '").append(name(choice)).append("'");
  }
  from.refuse_value(known);
}

/// A filter. It must not outlive the call that it was given to.
template <AnyId... Ids>
void read(Argument from, std::function<bool(Ids...)>& filter) {
  if (from.value.is_none()) return;
  if (PyCallable_Check(from.value.ptr()) == 0) from.refuse_type("a function");
  filter = [test = from.value](Ids... ids) {
    return static_cast<bool>(nb::bool_(call(test, nb::make_tuple(packed(ids)...))));
  };
}

template <class T>
void read(Argument from, std::optional<T>& value) {
  if (from.value.is_none()) return value.reset();
  read(from, value.emplace(T{0}));
}

template <class T>
void read(Argument from, std::vector<T>& values) {
  const std::optional items = from.items();
  if (!items) from.refuse_type("a list");
  values.clear();
  for (const nb::handle item : *items) read({item, from.name}, values.emplace_back());
}

/// A bound function's argument, for `as`. nanobind would refuse None for a plain handle.
using Any = std::optional<nb::handle>;

template <class T>
T as(Any value, std::string_view name) {
  T result{};
  read({value.value_or(Py_None), name}, result);
  return result;
}

/// Raises a TypeError for a key that is not among those.
void check_keywords(const nb::dict& keywords, std::span<const char* const> known);

/// Calls `visit` with the name, the member and the value of each field that is among the keywords.
template <Record T, class Visit>
void for_each_given(const nb::dict& keywords, const Visit& visit) {
  const auto names = [](auto... field) { return std::array{field.name...}; };
  check_keywords(keywords, std::apply(names, Layout<T>::fields));
  for_each_field<T>([&](const char* name, auto member) {
    if (keywords.contains(name)) visit(name, member, nb::object(keywords[name]));
  });
}

/// The record, with the fields that the keywords name changed.
template <Record T>
T updated(T record, const nb::dict& keywords) {
  for_each_given<T>(keywords, [&](const char* name, auto member, nb::handle value) {
    read({value, name}, record.*member);
  });
  return record;
}

}  // namespace carom::python
