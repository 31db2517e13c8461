#include <cstring>
#include <system_error>

#include "apps/python/bindings.hpp"
#include "apps/python/results.hpp"

namespace carom::python {
namespace {

/// A message may quote a file, in any encoding.
nb::object message_of(const std::exception& error) {
  const char* const text = error.what();
  return nb::steal(
      PyUnicode_DecodeUTF8(text, static_cast<Py_ssize_t>(std::strlen(text)), "backslashreplace"));
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetObject(class_named("Error").ptr(), message_of(error).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  }
}

}  // namespace
}  // namespace carom::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace carom::python;
  // It would count the classes that `class_of` keeps.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);

  module.def("version", &carom::version);
  module.def("default_threads", &carom::default_threads);
  module.def("simd_levels", [] { return to_python(carom::simd_levels()); });
  bind_shapes(module);
  bind_pairs(module);
  bind_space(module);
  bind_world(module);
  bind_measure(module);
  bind_files(module);
}
