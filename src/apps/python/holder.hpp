#pragma once

// What a world and a space have in common in Python: ids, queries and casts.

#include "apps/python/pickling.hpp"

namespace carom::python {

/// What `get` makes of each number of an array, in the same shape.
template <class T>
nb::object for_each_in(const nb::object& array, const auto& get) {
  return columns_of(rows_of<T>(array), get).attr("reshape")(array.attr("shape"));
}

template <class T, AnyId Id>
void bind_ids(Class<T>& bound) {
  bound.def("__len__()", "", &T::size);
  bound.def("__bool__()", "True, even when it is empty.", [](Bound<T>*) { return true; });
  bound.def("__contains__(id)", "",
            [](const T& self, std::optional<Id> id) { return id && self.contains(*id); });
  bound.property("options", "A copy of the options.", &T::options);
  bound.property("index_limit",
                 "Above every index that has been handed out: the length for your own arrays.",
                 &T::index_limit);
  bound.def("ids(layers=ALL_LAYERS)", "All that have any of the layers, in order of index.",
            &T::ids);
  bound.def("contains(ids)", "Whether the id names something that is still here. 0 names nothing.",
            [](const T& self, One<Id> id) { return self.contains(id); });
  bound.def("contains(ids: AnyIds) -> Flags", "Or each of many.",
            [](const T& self, const nb::object& ids) {
              return for_each_in<Id>(call_helper("_arrays", "id_array", ids),
                                     [&](Id id) { return self.contains(id); });
            });
  bound.def("id(indices)", "The id that has the index now. It is an error if none has.",
            [](const T& self, const One<nb::object>& index) {
              return self.id(Passed<std::uint32_t>::take(index, "indices"));
            });
  bound.def("id(indices: ArrayLike) -> Ids", "Or each of many.",
            [](const T& self, const nb::object& given) {
              const nb::object indices =
                  call_helper("_arrays", "converted", "indices", given, "Words");
              return for_each_in<std::uint32_t>(
                  indices, [&](std::uint32_t index) { return self.id(index); });
            });
}

/// The searches that start from a shape, or from `One` of the things that it holds.
template <class T, AnyId Id, class From>
void bind_searches(Class<T>& bound) {
  using Test = const std::function<bool(Id)>&;
  bound.def("query(shape, layers=ALL_LAYERS, *, filter=None)",
            "All others that overlap it, in order of index. `filter` is called with each id, and "
            "may search but not change.",
            [](const T& self, const From& from, Layers layers, Test test) {
              return self.query(from, layers, test);
            });
  bound.def("cast(shape, motion, layers=ALL_LAYERS, *, filter=None)",
            "The first that it would hit. A point makes a ray.",
            [](const T& self, const From& from, Vec2 motion, Layers layers, Test test) {
              return self.cast(from, motion, layers, test);
            });
  bound.def("cast_all(shape, motion, layers=ALL_LAYERS, *, filter=None)",
            "All that it would hit, in order.",
            [](const T& self, const From& from, Vec2 motion, Layers layers, Test test) {
              return self.cast_all(from, motion, layers, test);
            });
}

}  // namespace carom::python
