// Writes a `Drawing` as SVG.

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include <carom/drawing.hpp>

#include "geometry/angles.hpp"
#include "geometry/arc.hpp"
#include "geometry/pieces.hpp"
#include "platform/join.hpp"

namespace carom {
namespace {

using detail::join;
using namespace detail::geometry;

/// The longer side of the picture. Coordinates are written in its pixels, since viewers draw very
/// large and very small ones badly.
constexpr double page_side = 1000;
constexpr double margin = 10;
constexpr double dot_radius = 2;
constexpr double normal_length = 15;

/// By the lowest layer. Okabe and Ito's colours, which colour-blind readers can tell apart.
std::string_view colour_of(Layers layer) {
  constexpr std::array<std::string_view, 6> colours{"#000000", "#0072b2", "#009e73",
                                                    "#e69f00", "#cc79a7", "#56b4e9"};
  return colours[static_cast<std::size_t>(std::countr_zero(layer)) % colours.size()];
}

Box bounds_of(const Drawing& drawing) {
  std::optional<Box> all;
  const auto include = [&](const Shape& shape) {
    const Box one = hull_of(shape).bounds();
    all = all ? Box{lower(all->low, one.low), higher(all->high, one.high)} : one;
  };
  for (const auto& circle : drawing.circles) include(circle.figure);
  for (const auto& line : drawing.lines) include(line.figure);
  for (const auto& arc : drawing.arcs) include(arc.figure);
  for (const Rect& cell : drawing.cells) include(cell);
  for (const Contact& contact : drawing.contacts) include(contact.point);
  return all.value_or(Box{});
}

class Page {
 public:
  Page(const Box& bounds, bool y_up)
      : origin_{bounds.low.x, y_up ? bounds.high.y : bounds.low.y}, y_sign_(y_up ? -1 : 1) {
    const double longer = std::max(bounds.size().x, bounds.size().y);
    scale_ = longer > 0 ? page_side / longer : 1;
    const Vec2d size = bounds.size() * scale_ + Vec2d{margin, margin} * 2;
    text_ = join(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )", rounded(size.x), " ",
                 rounded(size.y), R"(" fill="none">)", "\n",
                 R"(<rect width="100%" height="100%" fill="#fff"/>)", "\n");
  }

  [[nodiscard]] double scale() const { return scale_; }

  void line(Vec2d from, Vec2d to, std::string_view colour) {
    element("line", {{"x1", x(from)}, {"y1", y(from)}, {"x2", x(to)}, {"y2", y(to)}}, colour);
  }
  void circle(Vec2d centre, double radius, std::string_view colour) {
    element(
        "circle",
        {{"cx", x(centre)}, {"cy", y(centre)}, {"r", radius > 0 ? radius * scale_ : dot_radius}},
        colour);
  }
  /// In two halves, as one piece of a path cannot be a whole ring.
  void arc(const Arc& arc, std::string_view colour) {
    const double radius = rounded(double{arc.radius} * scale_);
    text_ += "<path d=\"M";
    for (const double share : {0.0, 0.5, 1.0}) {
      const Vec2d point =
          widened(arc.centre) + direction_of(double{arc.from} + share * angle_of(arc)) * arc.radius;
      if (share > 0) text_ += join(" A", radius, " ", radius, " 0 0 ", y_sign_ > 0 ? "1 " : "0 ");
      text_ += join(rounded(x(point)), " ", rounded(y(point)));
    }
    text_ += join("\" stroke=\"", colour, "\"/>\n");
  }
  void box(const Box& box, std::string_view colour) {
    const Vec2d size = box.size() * scale_;
    element("rect",
            {{"x", x(box.low)},
             {"y", std::min(y(box.low), y(box.high))},
             {"width", size.x},
             {"height", size.y}},
            colour);
  }
  std::string finish() && { return std::move(text_) + "</svg>\n"; }

 private:
  static double rounded(double pixels) { return std::round(pixels * 1000) / 1000; }
  [[nodiscard]] double x(Vec2d point) const { return margin + (point.x - origin_.x) * scale_; }
  [[nodiscard]] double y(Vec2d point) const {
    return margin + (point.y - origin_.y) * scale_ * y_sign_;
  }

  void element(std::string_view name,
               std::initializer_list<std::pair<std::string_view, double>> numbers,
               std::string_view colour) {
    text_ += join("<", name);
    for (const auto& [key, number] : numbers) text_ += join(" ", key, "=\"", rounded(number), "\"");
    text_ += join(" stroke=\"", colour, "\"/>\n");
  }

  Vec2d origin_;
  double y_sign_;
  double scale_;
  std::string text_;
};

}  // namespace

std::string to_svg(const Drawing& drawing, const SvgOptions& options) {
  Page page(bounds_of(drawing), options.y_up);
  for (const Rect& cell : drawing.cells) page.box(hull_of(cell).bounds(), "#ddd");
  for (const auto& [line, id, layer] : drawing.lines)
    page.line(widened(line.start), widened(line.end), colour_of(layer));
  for (const auto& [circle, id, layer] : drawing.circles)
    page.circle(widened(circle.centre), circle.radius, colour_of(layer));
  for (const auto& [arc, id, layer] : drawing.arcs) page.arc(arc, colour_of(layer));
  for (const Contact& contact : drawing.contacts) {
    constexpr std::string_view vermilion = "#d55e00";
    const Vec2d point = widened(contact.point);
    page.circle(point, 0, vermilion);
    page.line(point, point + widened(contact.normal) * (normal_length / page.scale()), vermilion);
  }
  return std::move(page).finish();
}

}  // namespace carom
