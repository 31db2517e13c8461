#include "apps/python/arrays.hpp"
#include "apps/python/bindings.hpp"

namespace carom::python {
namespace {

Mask mask_from_alpha(const Given<std::uint8_t>& alpha, int width, int height, Any threshold) {
  return Mask::from_alpha({alpha.data(), alpha.size()}, width, height,
                          {.threshold = as<int>(threshold, "threshold")});
}

/// Row by row.
Array<std::uint8_t> pixels_of(const Mask& mask) {
  std::vector<std::uint8_t> pixels;
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) pixels.push_back(mask.at({x, y}) ? 1 : 0);
  }
  return array_of(pixels);
}

nb::list outline_of(const Mask& mask) {
  nb::list loops;
  for (const std::vector<Vec2>& loop : mask.outline()) loops.append(array_of(loop));
  return loops;
}

template <auto test>
auto against(const Mask& mask, Any other, Any offset) {
  return (mask.*test)(as<Mask>(other, "other"), as<Pixel>(offset, "offset"));
}

}  // namespace

void bind_shapes(nb::module_& module) {
  nb::class_<Mask>(module, "Mask")
      .def_static("from_alpha", mask_from_alpha)
      .def("width", &Mask::width)
      .def("height", &Mask::height)
      .def("at", [](const Mask& mask, Any pixel) { return mask.at(as<Pixel>(pixel, "pixel")); })
      .def("count", &Mask::count)
      .def("bounds", &Mask::bounds)
      .def("pixels", pixels_of)
      .def("outline", outline_of)
      .def("overlaps", against<&Mask::overlaps>)
      .def("first_overlap", against<&Mask::first_overlap>)
      .def("overlap_area", against<&Mask::overlap_area>)
      .def("equals", [](const Mask& mask, const Mask& other) { return mask == other; });

  module.def("overlaps", [](Any first, Any second, Any touching) {
    return overlaps(as<Shape>(first, "first"), as<Shape>(second, "second"),
                    as<Touching>(touching, "touching"));
  });
  module.def("contact", [](Any first, Any second, Any touching) {
    return contact(as<Shape>(first, "first"), as<Shape>(second, "second"),
                   as<Touching>(touching, "touching"));
  });
  module.def("sweep", [](Any moving, Any motion, Any other) {
    return sweep(as<Shape>(moving, "moving"), as<Vec2>(motion, "motion"),
                 as<Shape>(other, "other"));
  });
  module.def("position_of", [](Any shape) { return position_of(as<Shape>(shape, "shape")); });
  module.def("bounding_rect", [](Any shape) { return bounding_rect(as<Shape>(shape, "shape")); });
  module.def("bounding_circle",
             [](Any shape) { return bounding_circle(as<Shape>(shape, "shape")); });
  module.def("moved", [](Any shape, Any offset) {
    return to_python(moved(as<Shape>(shape, "shape"), as<Vec2>(offset, "offset")));
  });
  module.def("scaled", [](Any shape, Any factor) {
    return to_python(scaled(as<Shape>(shape, "shape"), as<float>(factor, "factor")));
  });
}

}  // namespace carom::python
