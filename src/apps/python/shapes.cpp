#include <nanobind/stl/pair.h>

#include "apps/python/pickling.hpp"

namespace carom::python {
namespace {

/// Of the alpha that a function of _images.py makes from the arguments.
Mask mask_by(const char* function, int threshold, const auto&... arguments) {
  const nb::object alpha = call_helper("_images", function, arguments...);
  const auto [height, width] = nb::cast<std::pair<int, int>>(alpha.attr("shape"));
  return Mask::from_alpha(rows_of<std::uint8_t>(alpha), width, height, {.threshold = threshold});
}

nb::object pixels_of(const Mask& mask) {
  std::vector<bool> pixels;
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) pixels.push_back(mask.at({x, y}));
  }
  return to_python(pixels).attr("reshape")(mask.height(), mask.width());
}

void bind_mask(Module& module) {
  using Image = const nb::object&;
  auto bound = bind_class<Mask>(
      module, R"(The solid pixels of an image. It never changes. `PlacedMask` makes it a shape.

An `offset` is the other mask's corner minus this one's, in whole pixels.)");
  bound.def("__init__(pixels)",
            "Takes a mask of pygame, or an array (height, width) in which all but 0 are set.",
            [](Mask* self, Image pixels) { new (self) Mask(mask_by("of_pixels", 0, pixels)); });
  bound.def_static(
      "from_alpha(alpha: ArrayLike, threshold=127)",
      "Sets the pixels above `threshold`, of values 0 to 255 in the shape (height, width).",
      [](Image alpha, int threshold) { return mask_by("of_alpha", threshold, alpha); });
  bound.def_static("from_rgba(rgba: ArrayLike, threshold=127)",
                   "The same for the shape (height, width, 4), with alpha last.",
                   [](Image rgba, int threshold) { return mask_by("of_rgba", threshold, rgba); });
  bound.def_static(
      "from_surface(surface, threshold=127)",
      "As pygame does: by the colour key if there is one, or else by alpha.",
      [](Image surface, int threshold) { return mask_by("of_surface", 0, surface, threshold); });
  bound.property("width", "In pixels.", &Mask::width);
  bound.property("height", "In pixels.", &Mask::height);
  bound.def("at(pixel)", "Whether the pixel (x, y) is set. None is, outside the image.", &Mask::at);
  bound.def("count()", "The number of set pixels.", &Mask::count);
  bound.def("bounds()", "The smallest rectangle around them.", &Mask::bounds);
  bound.def("pixels() -> Flags", "A copy of all, in the shape (height, width).", &pixels_of);
  bound.def("outline() -> list[Floats]",
            "A loop of corners along the pixels' edges, for each island and hole.",
            [](const Mask& mask) -> nb::object { return nb::list(to_python(mask.outline())); });
  bound.def("overlaps(other, offset)", "Whether some pixel is set in both.", &Mask::overlaps);
  bound.def("first_overlap(other, offset)", "The first such pixel, row by row.",
            &Mask::first_overlap);
  bound.def("overlap_area(other, offset)", "The number of such pixels.", &Mask::overlap_area);
  bound.def("__eq__(other)", "", [](const Mask& mask, Image other) {
    return nb::isinstance<Mask>(other) && mask == nb::cast<Mask>(other);
  });
  bound.def("__hash__()", "", &Mask::count);
  bound.def("__repr__()", "", [](const Mask& mask) {
    return join("<carom.Mask of ", mask.width(), " by ", mask.height(), " pixels, ", mask.count(),
                " set>");
  });
  bind_pickling(
      bound, [](const Mask& mask) { return call_helper("_images", "packed", pixels_of(mask)); },
      [](const nb::dict& state) { return mask_by("unpacked", 0, state); });
}

}  // namespace

void bind_shapes(Module& module) {
  bind_mask(module);
  module.def(
      "overlaps(first, second, touching='ignored')",
      "Whether the two overlap. `touching` is about rectangles and pixels that share an edge.",
      &overlaps);
  module.def("contact(first, second, touching='ignored')",
             "The shortest way for the first out of the second, if they overlap.", &contact);
  module.def("sweep(moving, motion, other)",
             "Where it first runs into the other. A point makes a ray.", &sweep);
  module.def("position_of(shape)", "A circle's centre, a segment's start, or a low corner.",
             &position_of);
  module.def("bounding_rect(shape)", "Around it, or around a mask's set pixels.", &bounding_rect);
  module.def("bounding_circle(shape)", "Around it, or around a mask's set pixels.",
             &bounding_circle);
  module.def("moved(shape: AnyShape, offset) -> AnyShape", "A copy, that far off.",
             [](const Shape& shape, Vec2 offset) { return moved(shape, offset); });
  module.def("scaled(shape: AnyShape, factor) -> AnyShape", "A copy, scaled about its centre.",
             [](const Shape& shape, float factor) { return scaled(shape, factor); });
}

}  // namespace carom::python
