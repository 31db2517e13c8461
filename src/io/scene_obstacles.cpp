#include "io/scene_obstacles.hpp"

#include <array>
#include <cmath>

#include "geometry/bitmap.hpp"
#include "geometry/carving.hpp"
#include "geometry/pieces.hpp"
#include "io/scene_fields.hpp"
#include "space/fields.hpp"
#include "world/fields.hpp"

namespace carom::detail {
namespace {

/// These take about 300 MB.
constexpr double most_obstacles = 1'000'000;
/// Of all of a scene's masks together. Each takes a byte while its mask is made.
constexpr double most_pixels = 100'000'000;

constexpr std::array<std::string_view, 7> shape_keys{"rect",    "circle",  "segment", "polyline",
                                                     "capsule", "polygon", "arc"};

/// The key that gives the shape.
std::string_view key_of_shape(const TomlSection& section) {
  std::string_view found;
  for (const std::string_view key : shape_keys) {
    if (!section.has(key)) continue;
    if (!found.empty()) {
      section.refuse(key,
                     join(found, " and ", key,
                          " are both given, but each needs an [[obstacles]] table of its own"));
    }
    found = key;
  }
  if (found.empty())
    section.refuse("",
                   "the shape is missing: [[obstacles]] needs a rect, a circle, a segment, a "
                   "polyline, a capsule, a polygon or an arc");
  return found;
}

std::vector<Shape> read_shapes(const TomlSection& section) {
  if (section.has("circle")) return {section.numbers<Circle>("circle", "x, y, radius")};
  if (section.has("segment")) return {section.numbers<Segment>("segment", "x0, y0, x1, y1")};
  if (section.has("capsule"))
    return {section.numbers<Capsule>("capsule", "x0, y0, x1, y1, radius")};
  if (section.has("arc")) {
    if (section.length_of("arc") != 3)
      return {section.numbers<Arc>("arc", "x, y, radius] or [x, y, radius, from, to")};
    const auto [centre, radius] = section.numbers<Circle>("arc", "x, y, radius");
    return {Arc{centre, radius}};
  }
  if (Polygon polygon; section.has("polygon")) {
    section.read("polygon", polygon.points);
    // Many programs close a loop with its first point.
    if (polygon.points.front() == polygon.points.back()) polygon.points.pop_back();
    if (polygon.points.size() > 2 && geometry::area_of(polygon) == 0)
      section.refuse("polygon", "polygon has no area: a line is a segment");
    return {polygon};
  }
  if (Rect rect; section.has("rect")) {
    section.read("rect", rect);
    if (rect.x + rect.width > rect.x && rect.y + rect.height > rect.y) return {rect};
    section.refuse("rect", join("rect has the size ", Vec2{rect.width, rect.height},
                                ", but both sides must be positive: a line is a segment"));
  }
  std::vector<Vec2> points;
  section.read("polyline", points);
  std::vector<Shape> segments;
  for (std::size_t at = 1; at < points.size(); ++at)
    segments.emplace_back(Segment{points[at - 1], points[at]});
  return segments;
}

/// Puts what `work` throws at the line of the key.
template <class Work>
auto at_key(const TomlSection& section, std::string_view key, const Work& work) {
  try {
    return work();
  } catch (const Error& fault) {
    section.refuse(key, join(key, ": ", fault.what()));
  }
}

/// A mask of the pixels whose centres lie in the shape. Adds the area of its image to `pixels`.
PlacedMask read_pixels(const TomlSection& section, std::string_view key, const Shape& shape,
                       double& pixels) {
  const auto refuse = [&](const auto&... parts) { section.refuse("pixel_size", join(parts...)); };
  if (key == "segment" || key == "polyline" || key == "arc")
    refuse("pixel_size needs a rect, a circle, a capsule or a polygon: this ", key, " has no area");
  float side = 0;
  section.read("pixel_size", side);
  if (!(side > 0)) refuse("pixel_size is ", side, ", but must be positive");
  const Rect bounds = at_key(section, key, [&] { return bounding_rect(shape); });
  const double columns = std::ceil(double{bounds.width} / double{side});
  const double rows = std::ceil(double{bounds.height} / double{side});
  pixels += columns * rows;
  if (std::max(columns, rows) > geometry::Bitmap::longest_side || pixels > most_pixels) {
    refuse("pixel_size is ", side, ", which makes ", columns, " by ", rows,
           " pixels, but a mask may have 32768 on a side, and a scene 100000000 in all");
  }
  const std::vector<std::uint8_t> clear(static_cast<std::size_t>(columns * rows));
  PlacedMask placed{Mask::from_alpha(clear, static_cast<int>(columns), static_cast<int>(rows)),
                    {bounds.x, bounds.y},
                    side};
  if (at_key(section, key, [&] { return geometry::paint(placed, shape, true); }).is_empty())
    refuse("pixel_size is ", side, ", but no pixel of that size has its centre in this ", key);
  return placed;
}

/// Of the bounds of all.
Vec2 middle_of(const std::vector<Shape>& shapes) {
  geometry::Box all = geometry::hull_of(shapes[0]).bounds();
  for (const Shape& shape : shapes) {
    const geometry::Box own = geometry::hull_of(shape).bounds();
    all = {geometry::lower(all.low, own.low), geometry::higher(all.high, own.high)};
  }
  return geometry::narrowed(all.centre());
}

/// Copies of a shape, in rows.
struct Repeats {
  std::uint64_t columns = 1;
  std::uint64_t rows = 1;
  Vec2 spacing;
  /// Every other row is shifted by half the spacing.
  bool stagger = false;

  [[nodiscard]] Vec2 offset(std::uint64_t column, std::uint64_t row) const {
    const float shift = stagger && row % 2 == 1 ? 0.5F : 0;
    return {spacing.x * (static_cast<float>(column) + shift), spacing.y * static_cast<float>(row)};
  }
};

}  // namespace

template <>
inline constexpr std::tuple fields_of<Repeats>{
    Field{"columns", &Repeats::columns, "", at_least_one},
    Field{"rows", &Repeats::rows, "", at_least_one}, Field{"spacing", &Repeats::spacing},
    Field{"stagger", &Repeats::stagger}};

namespace {

void read_group(const TomlSection& section, MaterialLabels& labels, Space& space, double& pixels) {
  Collider collider;
  std::vector<std::string_view> others(shape_keys.begin(), shape_keys.end());
  others.insert(others.end(), {"lattice", "oscillation", "pixel_size"});
  read_keys(section, collider, labels, others);
  if (const auto own =
          section.section("oscillation", "oscillation = { amplitude = [x, y], frequency = ... }")) {
    read_keys(*own, collider.oscillation, labels);
    for (const std::string_view needed : {"amplitude", "frequency"}) {
      if (!own->has(needed))
        own->refuse(
            "",
            join(needed, " is missing: an oscillation needs amplitude = [x, y] and a frequency"));
    }
  }
  const std::string_view key = key_of_shape(section);
  std::vector<Shape> shapes = read_shapes(section);
  if (section.has("pixel_size")) shapes = {read_pixels(section, key, shapes[0], pixels)};

  const std::optional<TomlSection> lattice =
      section.section("lattice", "lattice = { columns = ..., rows = ..., spacing = [x, y] }");
  Repeats repeats;
  if (lattice) {
    read_keys(*lattice, repeats, labels);
    if (!lattice->has("spacing"))
      lattice->refuse("", "spacing is missing: a lattice needs spacing = [x, y]");
    if ((repeats.columns > 1 && repeats.spacing.x == 0) ||
        (repeats.rows > 1 && repeats.spacing.y == 0))
      lattice->refuse("spacing", join("spacing is ", repeats.spacing,
                                      ", but that puts the copies on each other"));
  }
  const double total = static_cast<double>(repeats.columns) * static_cast<double>(repeats.rows) *
                           static_cast<double>(shapes.size()) +
                       static_cast<double>(space.size());
  if (total > most_obstacles) {
    const std::string_view cause = lattice ? "lattice" : key;
    section.refuse(cause, join("this ", cause, " makes ", total,
                               " obstacles, but a scene may have at most 1000000"));
  }
  at_key(section, key, [&] {
    // The segments of a polyline turn as one.
    std::optional<Vec2> pivot = collider.pivot;
    if (!pivot && key == "polyline" && (collider.angle != 0 || collider.angular_velocity != 0))
      pivot = middle_of(shapes);
    for (std::uint64_t copy = 0; copy < repeats.columns * repeats.rows; ++copy) {
      const Vec2 offset = repeats.offset(copy % repeats.columns, copy / repeats.columns);
      if (pivot) collider.pivot = *pivot + offset;
      for (const Shape& shape : shapes) {
        collider.shape = moved(shape, offset);
        space.add(collider);
      }
    }
  });
}

}  // namespace

void read_obstacles(std::span<const TomlSection> sections, MaterialLabels& labels, Space& space) {
  double pixels = 0;
  for (const TomlSection& section : sections) read_group(section, labels, space, pixels);
}

}  // namespace carom::detail
