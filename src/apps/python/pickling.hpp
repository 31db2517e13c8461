#pragma once

#include "apps/python/define.hpp"

namespace carom::python {

/// Pickles of the protocols 0 and 1 make their object by `object.__new__`, which knows nothing of
/// nanobind. This lets it make those of the class and its subclasses.
inline void allow_plain_new(nb::handle type) {
  static constexpr auto allocate = [](nb::handle own) {
    reinterpret_cast<PyTypeObject*>(own.ptr())->tp_alloc = [](PyTypeObject* its,
                                                              Py_ssize_t /*items*/) noexcept {
      return nb::inst_alloc(its).release().ptr();
    };
  };
  allocate(type);
  type.attr("__new__") = nb::cpp_function(
      [](nb::handle own, const nb::args&, const nb::kwargs&) { return nb::inst_alloc(own); });
  type.attr("__init_subclass__") = nb::builtins()["classmethod"](nb::cpp_function(allocate));
}

/// The state is the dict that `save` gives, with the attributes that a subclass has added. Users
/// keep pickles, so its keys stay.
template <class T>
void bind_pickling(Binder<nb::class_<T>>& bound, auto save, auto load) {
  allow_plain_new(bound.scope);
  bound.def("_carom_state() -> dict[str, Any]", "", save);
  bound.scope.def("__getstate__",
                  [](nb::handle self) { return call_helper("_types", "state_of", self); });
  bound.scope.def("__setstate__", [load](nb::pointer_and_handle<T> self, const nb::dict& state) {
    for (const auto [name, value] : nb::dict(state["attributes"])) nb::setattr(self.h, name, value);
    new (self.p) T(load(state));
  });
}

/// That of a world or a space. It has no `simd`, which the next CPU may lack.
inline nb::dict state_of(const Bytes& snapshot, int threads) {
  nb::dict state;
  state["snapshot"] = to_python(snapshot);
  state["threads"] = threads;
  return state;
}

template <class T>
T saved(const nb::dict& state, const char* key) {
  return Passed<T>::take(nb::object(state[key]), key);
}

}  // namespace carom::python
