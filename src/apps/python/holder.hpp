#pragma once

// What a world and a space have in common in Python: options, ids, queries and casts.

#include <functional>
#include <string>

#include "apps/python/access.hpp"
#include "apps/python/arrays.hpp"

namespace carom::python {

/// `Bound` has `read` and `write`, and holds things that are named by `Id`.
template <AnyId Id, class Bound>
void bind_ids(nb::class_<Bound>& bound) {
  bound.def("options", [](const Bound& self) { return self.read()->options(); })
      .def("size", [](const Bound& self) { return self.read()->size(); })
      .def("index_limit", [](const Bound& self) { return self.read()->index_limit(); })
      .def("ids",
           [](const Bound& self, Any layers) {
             return array_of(self.read()->ids(as<Layers>(layers, "layers")));
           })
      .def("contains",
           [](const Bound& self, const Given<IdNumber>& ids) {
             const Access own = self.read();
             return array_of(rows_of<Id>(ids), [&](Id id) { return own->contains(id); });
           })
      .def("contains_one",
           [](const Bound& self, Any id) { return self.read()->contains(as<Id>(id, "id")); })
      .def("id", [](const Bound& self, const Given<std::uint32_t>& indices) {
        const Access own = self.read();
        return array_of(rows_of<std::uint32_t>(indices),
                        [&](std::uint32_t index) { return own->id(index); });
      });
}

/// The searches that start from a `From`, under names that end in `suffix`.
template <AnyId Id, class From, class Bound>
void bind_searches(nb::class_<Bound>& bound, const std::string& suffix) {
  using Filter = std::function<bool(Id)>;
  bound
      .def(("query" + suffix).c_str(),
           [](const Bound& self, Any shape, Any layers, Any filter) {
             return array_of(self.read()->query(as<From>(shape, "shape"),
                                                as<Layers>(layers, "layers"),
                                                as<Filter>(filter, "filter")));
           })
      .def(("cast" + suffix).c_str(),
           [](const Bound& self, Any shape, Any motion, Any layers, Any filter) {
             return self.read()->cast(as<From>(shape, "shape"), as<Vec2>(motion, "motion"),
                                      as<Layers>(layers, "layers"), as<Filter>(filter, "filter"));
           })
      .def(("cast_all" + suffix).c_str(),
           [](const Bound& self, Any shape, Any motion, Any layers, Any filter) {
             return columns_of(
                 self.read()->cast_all(as<From>(shape, "shape"), as<Vec2>(motion, "motion"),
                                       as<Layers>(layers, "layers"), as<Filter>(filter, "filter")));
           });
}

}  // namespace carom::python
