#include "apps/python/arrays.hpp"
#include "apps/python/bindings.hpp"

namespace carom::python {

void bind_pairs(nb::module_& module) {
  // It keeps the interpreter's lock: the arrays are the caller's, and must not change meanwhile.
  nb::class_<PairFinder>(module, "PairFinder")
      .def(nb::init<>())
      .def("find", [](PairFinder& finder, const Given<float>& x, const Given<float>& y,
                      const Given<float>& radius, const nb::dict& options) {
        finder.set_options(updated(PairFinderOptions(), options));
        return array_of(finder.find({x.data(), x.size()}, {y.data(), y.size()},
                                    {radius.data(), radius.size()}));
      });
}

}  // namespace carom::python
