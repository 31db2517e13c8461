#include "io/scene_obstacles.hpp"

#include "platform/fail.hpp"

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
  if (const std::optional<Rect> rect = section.rect("rect")) {
    if (!(rect->x + rect->width > rect->x && rect->y + rect->height > rect->y)) {
      section.refuse("rect", join("rect has the size ", Vec2{rect->width, rect->height},
                                  ", but both sides must be positive: a line is a segment"));
    }
    return {*rect};
  }
  if (const auto disk = section.numbers("circle", {"x", "y", "radius"})) {
    return {Circle{{(*disk)[0], (*disk)[1]}, (*disk)[2]}};
  }
  if (const auto ends = section.numbers("segment", {"x0", "y0", "x1", "y1"})) {
    return {Segment{{(*ends)[0], (*ends)[1]}, {(*ends)[2], (*ends)[3]}}};
  }
  const std::vector<Vec2> points = section.points("polyline").value_or(std::vector<Vec2>());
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

Repeats read_lattice(const TomlSection& section) {
  section.allow_only({"columns", "rows", "spacing", "stagger"});
  const auto count = [&](std::string_view key) {
    const std::uint64_t value = section.count(key).value_or(1);
    if (value == 0) section.refuse(key, join(key, " is 0, but must be at least 1"));
    return value;
  };
  const std::optional<Vec2> spacing = section.vector("spacing");
  if (!spacing) section.refuse("", "spacing is missing: a lattice needs spacing = [x, y]");
  const Repeats repeats{count("columns"), count("rows"), *spacing,
                        section.flag("stagger").value_or(false)};
  if ((repeats.columns > 1 && spacing->x == 0) || (repeats.rows > 1 && spacing->y == 0)) {
    section.refuse("spacing",
                   join("spacing is ", *spacing, ", but that puts the copies on each other"));
  }
  return repeats;
}

}  // namespace

void read_obstacles(const TomlSection& section, MaterialLabels& labels, Space& space) {
  section.allow_only({"rect", "circle", "segment", "polyline", "lattice", "velocity", "material",
                      "layer", "collides_with", "sensor", "one_way"});
  const std::string_view key = key_of_shape(section);
  const std::vector<Shape> shapes = read_shapes(section);
  Collider collider;
  collider.layer = section.layers("layer").value_or(collider.layer);
  collider.one_way = section.vector("one_way").value_or(collider.one_way);
  collider.sensor = section.flag("sensor").value_or(collider.sensor);
  collider.collides_with = section.layers("collides_with").value_or(collider.collides_with);
  collider.velocity = section.vector("velocity").value_or(collider.velocity);
  collider.material = section.material("material", labels);

  const std::optional<TomlSection> lattice =
      section.section("lattice", "lattice = { columns = ..., rows = ..., spacing = [x, y] }");
  const Repeats repeats = lattice ? read_lattice(*lattice) : Repeats{};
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
