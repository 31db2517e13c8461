#pragma once

// Where another thread can get the interpreter's lock.
//
// If the interpreter exits meanwhile, Python before 3.14 ends a daemon thread by unwinding its
// stack, which would release our objects without the lock. Such a thread waits here for the process
// to end.

#include <chrono>
#include <string>
#include <thread>

#include <nanobind/nanobind.h>

namespace carom::python {

namespace nb = nanobind;

/// `call` is of Python's C interface, which throws nothing else.
template <class Call>
auto unless_exiting(const Call& call) noexcept {
  try {
    return call();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

/// `keywords` is a dict, if anything.
inline nb::object call(nb::handle function, const nb::tuple& arguments, nb::handle keywords = {}) {
  PyObject* const result = unless_exiting(
      [&] { return PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr()); });
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

/// Calls a function in one of the package's modules.
nb::object call_helper(const char* module, const char* function, const auto&... arguments) {
  const nb::object own =
      nb::module_::import_((std::string("carom.") + module).c_str()).attr(function);
  return call(own, nb::make_tuple(arguments...));
}

/// Other threads run while this lives.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() {
    unless_exiting([&] { PyEval_RestoreThread(thread_); });
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

}  // namespace carom::python
