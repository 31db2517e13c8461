#pragma once

// The extension module carom._core. The package beside it has the signatures and the docstrings.

#include <cstddef>
#include <span>
#include <vector>

#include <nanobind/nanobind.h>

namespace carom::python {

void bind_shapes(nanobind::module_& module);
void bind_pairs(nanobind::module_& module);
void bind_space(nanobind::module_& module);
void bind_world(nanobind::module_& module);
void bind_measure(nanobind::module_& module);
void bind_files(nanobind::module_& module);

inline nanobind::bytes to_bytes(const std::vector<std::byte>& bytes) {
  return nanobind::bytes(bytes.data(), bytes.size());
}

inline std::span<const std::byte> span_of(const nanobind::bytes& bytes) {
  return {static_cast<const std::byte*>(bytes.data()), bytes.size()};
}

}  // namespace carom::python
