#pragma once

// Many values at once, as NumPy arrays. The package has brought those that come in to the right
// type, and made them contiguous.

#include <bit>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include <nanobind/ndarray.h>

#include "apps/python/arguments.hpp"
#include "apps/python/results.hpp"

namespace carom::python {

template <class Number>
using Given = nb::ndarray<const Number, nb::c_contig, nb::device::cpu>;
template <class Number>
using Array = nb::ndarray<nb::numpy, Number>;

/// How a value lies in a row of an array.
template <class T>
struct Row {
  using Number = T;
  static constexpr std::size_t width = 1;
  static void write(T value, Number* row) { *row = value; }
};

template <AnyId Id>
struct Row<Id> {
  using Number = IdNumber;
  static constexpr std::size_t width = 1;
  static void write(Id id, Number* row) { *row = packed(id); }
};

template <class T, class Part>
struct RowOfTwo {
  using Number = Part;
  static constexpr std::size_t width = 2;
  static void write(T value, Number* row) {
    const auto [first, second] = value;
    Row<std::remove_const_t<decltype(first)>>::write(first, row);
    Row<std::remove_const_t<decltype(second)>>::write(second, row + 1);
  }
};
template <>
struct Row<Vec2> : RowOfTwo<Vec2, float> {};
template <>
struct Row<Vec2d> : RowOfTwo<Vec2d, double> {};
template <>
struct Row<ColliderPair> : RowOfTwo<ColliderPair, IdNumber> {};

/// NumPy's own type for indices.
template <>
struct Row<Pair> {
  using Number = std::int64_t;
  static constexpr std::size_t width = 2;
  static void write(Pair pair, Number* row) {
    row[0] = pair.a;
    row[1] = pair.b;
  }
};

/// Keeps `owned` alive for as long as Python holds the result.
template <class T>
nb::capsule capsule_of(std::shared_ptr<T> owned) {
  auto held = std::make_unique<std::shared_ptr<T>>(std::move(owned));
  nb::capsule capsule(held.get(),
                      [](void* own) noexcept { delete static_cast<std::shared_ptr<T>*>(own); });
  static_cast<void>(held.release());  // NOLINT(bugprone-unused-return-value): the capsule has it.
  return capsule;
}

/// A new array, with a row for what `get` makes of each item.
template <class Items, class Get = std::identity>
auto array_of(const Items& items, const Get& get = {}) {
  using Own = Row<std::remove_cvref_t<decltype(get(*items.begin()))>>;
  using Number = Own::Number;
  const std::array shape{static_cast<std::size_t>(std::ranges::size(items)), Own::width};
  const std::shared_ptr<Number[]> numbers(new Number[shape[0] * shape[1]]);
  Number* row = numbers.get();
  for (const auto& item : items) Own::write(get(item), std::exchange(row, row + Own::width));
  return Array<Number>(numbers.get(), Own::width == 1 ? 1 : 2, shape.data(), capsule_of(numbers));
}

template <class Items, class Get>
nb::object columns_of(const Items& items, const Get& get) {
  using T = std::remove_cvref_t<decltype(get(*items.begin()))>;
  if constexpr (Record<T>) {
    nb::dict columns;
    for_each_field<T>([&](const char* name, auto member) {
      columns[name] = columns_of(items, [&](const auto& item) { return get(item).*member; });
    });
    return construct(class_named(plural<T>), columns);
  } else {
    return nb::cast(array_of(items, get));
  }
}

/// Records, as an instance of their `plural` class.
template <Record T>
nb::object columns_of(const std::vector<T>& records) {
  return columns_of(records, std::identity());
}

/// The array's rows, each of which is one `T` in memory.
template <class T, class Number>
std::vector<T> rows_of(const Given<Number>& array) {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(Number) == 0);
  static_assert(std::endian::native == std::endian::little, "an id's index is its low half");
  std::vector<T> rows(array.nbytes() / sizeof(T));
  if (!rows.empty())
    std::memcpy(static_cast<void*>(rows.data()), array.data(), rows.size() * sizeof(T));
  return rows;
}

/// Sets the fields that `columns` has arrays for.
template <Record T>
void fill(std::vector<T>& records, const nb::dict& columns) {
  for_each_given<T>(columns,
                    [&]<class Value>(const char* name, Value T::* member, nb::handle column) {
                      const auto array = nb::cast<Given<typename Row<Value>::Number>>(column);
                      if (array.nbytes() != records.size() * sizeof(Value)) {
                        Argument{column, name}.refuse_value("as long as the others");
                      }
                      for (std::size_t row = 0; row < records.size(); ++row) {
                        std::memcpy(static_cast<void*>(&(records[row].*member)),
                                    array.data() + row * Row<Value>::width, sizeof(Value));
                      }
                    });
}

}  // namespace carom::python
