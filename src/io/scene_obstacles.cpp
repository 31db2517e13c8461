#include "io/scene_obstacles.hpp"

#include "io/scene_fields.hpp"
#include "space/fields.hpp"
#include "world/fields.hpp"

namespace carom::detail {
namespace {

/// These take about 300 MB.
constexpr double most_obstacles = 1'000'000;

/// The key that gives the shape.
std::string_view key_of_shape(const TomlSection& section) {
  std::string_view found;
  for (const std::string_view key : {"rect", "circle", "segment", "polyline"}) {
    if (!section.has(key)) continue;
    if (!found.empty()) {
      section.refuse(key,
                     join(found, " and ", key,
                          " are both given, but each needs an [[obstacles]] table of its own"));
    }
    found = key;
  }
  if (found.empty())
    section.refuse(
        "", "the shape is missing: [[obstacles]] needs a rect, a circle, a segment or a polyline");
  return found;
}

std::vector<Shape> read_shapes(const TomlSection& section) {
  if (section.has("circle")) return {section.numbers<Circle>("circle", "x, y, radius")};
  if (section.has("segment")) return {section.numbers<Segment>("segment", "x0, y0, x1, y1")};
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

void read_obstacles(const TomlSection& section, MaterialLabels& labels, Space& space) {
  Collider collider;
  read_keys(section, collider, labels, {"rect", "circle", "segment", "polyline", "lattice"});
  const std::string_view key = key_of_shape(section);
  const std::vector<Shape> shapes = read_shapes(section);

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
  try {
    for (std::uint64_t copy = 0; copy < repeats.columns * repeats.rows; ++copy) {
      for (const Shape& shape : shapes) {
        collider.shape =
            moved(shape, repeats.offset(copy % repeats.columns, copy / repeats.columns));
        space.add(collider);
      }
    }
  } catch (const Error& fault) {
    section.refuse(key, join(key, ": ", fault.what()));
  }
}

}  // namespace carom::detail
