#pragma once

// The library's values as Python's: tuples, strings, and instances of the package's own classes.

#include <array>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "apps/python/ids.hpp"
#include "apps/python/interpreter.hpp"
#include "apps/python/records.hpp"

namespace carom::python {

inline nb::object class_named(const char* name) { return nb::module_::import_("carom").attr(name); }

template <Record T>
nb::handle class_of() {
  // No guard around the import, which may let another thread in. It is never released.
  static constinit PyObject* known = nullptr;
  if (known == nullptr) known = class_named(Layout<T>::name).release().ptr();
  return known;
}

template <class T>
concept Couple = std::same_as<T, Vec2> || std::same_as<T, Vec2d> || std::same_as<T, Pixel> ||
                 std::same_as<T, Boundaries>;

template <class T>
nb::object to_python(const T& value) {
  if constexpr (Record<T>) {
    nb::dict fields;
    for_each_field<T>(
        [&](const char* name, auto member) { fields[name] = to_python(value.*member); });
    return construct(class_of<T>(), fields);
  } else if constexpr (Couple<T>) {
    return nb::make_tuple(to_python(value.x), to_python(value.y));
  } else if constexpr (AnyId<T>) {
    return nb::int_(packed(value));
  } else if constexpr (std::is_enum_v<T>) {
    return nb::cast(name(value));
  } else if constexpr (std::same_as<T, Shape>) {
    return std::visit([](const auto& own) { return to_python(own); }, value);
  } else if constexpr (std::same_as<T, Mask>) {
    return call(class_named("Mask").attr("_around"), nb::make_tuple(Mask(value)));
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_python(*value) : nb::none();
  } else if constexpr (std::ranges::range<T> && !std::convertible_to<T, std::string>) {
    nb::list items;
    for (const auto& item : value) items.append(to_python(item));
    return nb::tuple(items);
  } else {
    return nb::cast(value);
  }
}

/// Lets a bound function return a `T`.
template <class T>
struct ResultCaster {
  static nb::handle from_cpp(const T& value, nb::rv_policy, nb::detail::cleanup_list*) noexcept {
    try {
      return to_python(value).release();
    } catch (nb::python_error& error) {
      error.restore();
    } catch (...) {
      PyErr_NoMemory();
    }
    return {};
  }
};

}  // namespace carom::python

// Each `Name` is the type that the stubs give.
// NOLINTBEGIN(readability-identifier-naming)
namespace nanobind::detail {

template <carom::python::Record T>
struct type_caster<T> : carom::python::ResultCaster<T> {
  static constexpr auto Name = const_name("carom.") + const_name(carom::python::Layout<T>::name);
};

template <carom::python::AnyId T>
struct type_caster<T> : carom::python::ResultCaster<T> {
  static constexpr auto Name = const_name("int");
};

template <carom::python::Couple T>
struct type_caster<T> : carom::python::ResultCaster<T> {
  static constexpr auto Name =
      const_name<std::same_as<T, carom::Pixel>>("tuple[int, int]", "tuple[float, float]");
};

template <>
struct type_caster<carom::Shape> : carom::python::ResultCaster<carom::Shape> {
  static constexpr auto Name = const_name("carom.Shape");
};

}  // namespace nanobind::detail
// NOLINTEND(readability-identifier-naming)
