// Capsules, polygons, arcs, and the pixels of a mask that change.

#include <numbers>

#include "geometry/angles.hpp"
#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

/// Points along a shape's outline, no further than 0.02 apart for the sizes that are used here.
std::vector<Vec2> rim_of(const Shape& shape) {
  Space space;
  space.add({shape});
  const Drawing drawing = space.draw();
  std::vector<Vec2> points;
  const auto add_arc = [&](const Arc& arc, float share) {
    const float angle = arc.from + (arc.to - arc.from) * share;
    points.push_back(arc.centre + Vec2{std::cos(angle), std::sin(angle)} * arc.radius);
  };
  for (int at = 0; at <= 800; ++at) {
    const float share = at / 800.0F;
    for (const auto& [line, id, layer] : drawing.lines)
      points.push_back(line.start + (line.end - line.start) * share);
    for (const auto& [arc, id, layer] : drawing.arcs) add_arc(arc, share);
    for (const auto& [circle, id, layer] : drawing.circles)
      add_arc({circle.centre, circle.radius}, share);
  }
  return points;
}

}  // namespace

TEST_CASE("Sine and cosine are the standard library's, to rounding", "[geometry]") {
  for (int step = -2000; step < 2000; ++step) {
    const double angle = step * 0.0137;
    const auto [cosine, sine] = detail::geometry::direction_of(angle);
    REQUIRE(std::abs(cosine - std::cos(angle)) + std::abs(sine - std::sin(angle)) < 1e-14);
  }
}

TEST_CASE("A ray meets a capsule, a polygon and both sides of an arc where a formula says",
          "[geometry]") {
  const auto [shape, x, normal] = GENERATE(table<Shape, float, Vec2>({
      {Capsule{{5, 0.6F}, {5, 9}, 1}, 4.2F, {-0.8F, -0.6F}},
      {Polygon{{{4, -3}, {10, 5}, {12, -3}}}, 6.25F, {-0.8F, 0.6F}},
      {Polygon{{{4, -3}, {12, -3}, {10, 5}}}, 6.25F, {-0.8F, 0.6F}},
      {Arc{{10, 3}, 5}, 6, {-0.8F, -0.6F}},
      {Arc{{10, 3}, 5, -half_turn / 2, half_turn / 2}, 14, {-0.8F, 0.6F}},
      {Arc{{10, 3}, 5, 1.5F * half_turn, half_turn / 2}, 14, {-0.8F, 0.6F}},
  }));
  const SweepHit hit = sweep(Vec2{}, {20, 0}, shape).value_or(SweepHit{});
  CHECK_THAT(hit.fraction * 20, WithinAbs(x, 1e-5));
  CHECK(length(hit.normal - normal) < 1e-6);
}

TEST_CASE("Two shapes overlap just if the rim of one gets into the other", "[geometry]") {
  const int kind = GENERATE(5, 6, 7);
  const int other_kind = GENERATE(1, 2, 3, 5, 6, 7);
  ShapeMaker maker(3);
  int overlapping = 0;
  for (int count = 0; count < 40; ++count) {
    const Shape a = maker.shape(kind, 2, 4);
    const Shape b = maker.shape(other_kind, 2, 4);
    const auto gets_within = [&](float reach) {
      const auto reaches = [&](const Shape& one, const Shape& other) {
        return std::ranges::any_of(
            rim_of(one), [&](Vec2 point) { return overlaps(Circle{point, reach}, other); });
      };
      return reaches(a, b) || reaches(b, a);
    };
    CAPTURE(kind, other_kind, count);
    overlapping += overlaps(a, b) ? 1 : 0;
    if (overlaps(a, b)) {
      REQUIRE(gets_within(0.02F));
    } else {
      REQUIRE_FALSE(gets_within(1e-6F));
    }
    for (const Vec2 point : {rim_of(a).front(), rim_of(a).back()}) {
      REQUIRE(overlaps(Circle{point, 1e-5F}, bounding_rect(a)));
      REQUIRE(overlaps(Circle{point, 1e-5F}, bounding_circle(a)));
    }
  }
  CHECK((overlapping > 2 && overlapping < 38));
}

TEST_CASE("A bad capsule, polygon or arc is refused by name", "[geometry]") {
  const auto [bad, message] = GENERATE(table<Shape, std::string>({
      {Polygon{{{0, 0}, {4, 0}, {1, 1}, {0, 4}}}, "the polygon is concave"},
      {Polygon{{{0, 0}, {4, 4}, {4, 0}, {0, 4}}}, "the polygon is concave"},
      {Polygon{{{0, 0}, {1, 1}}}, "the polygon has 2 corners"},
      {Capsule{{}, {1, 1}, -1}, "the capsule's radius is -1"},
      {Arc{{}, 1, NAN, 1}, "the arc's pair of angles"},
  }));
  CHECK_THAT(refusal([&] { Space().add({bad}); }), mentions(message));
}

TEST_CASE("Searches meet a collider where its angle and oscillation put it", "[geometry]") {
  Space space;
  const Collider door{.shape = Rect{0, -0.5F, 8, 1},
                      .angle = half_turn / 2,
                      .pivot = Vec2{},
                      .oscillation = {.amplitude = {0, 2}, .phase = half_turn / 2}};
  const ColliderId id = space.add(door);
  CHECK(space.get(id) == door);
  CHECK(space.query(Vec2{0, 9.9F}).size() == 1);
  CHECK(space.query(Vec2{4, 0}).empty());
  space.move_by(id, {3, 0});
  CHECK(space.get(id).pivot == Vec2{3, 0});
  CHECK_THAT(space.cast(Vec2{-10, 5}, {20, 0}).value_or(ColliderCastHit{}).point.x,
             WithinAbs(2.5, 1e-5));
  CHECK_THAT(refusal([&] { space.add({.shape = PlacedMask{}, .angle = 1}); }),
             mentions("a mask cannot turn"));
}

TEST_CASE("Carving and filling change just the pixels whose centres lie in the shape",
          "[geometry]") {
  ShapeMaker maker(5);
  Space space;
  const Mask first = maker.mask(70, 20, 0.5F);
  const ColliderId id = space.add({PlacedMask{first, {-17, -5}, 0.5F}});
  std::vector<std::uint8_t> expected(1400);
  for (int at = 0; at < 1400; ++at) expected[at] = first.at({at % 70, at / 70}) ? 255 : 0;
  const Mask original = Mask::from_alpha(expected, 70, 20);
  for (int count = 0; count < 200; ++count) {
    const Shape brush = count == 100 ? Rect{-99, -99, 200, 200} : maker.any(15, 12);
    const bool fills = count % 3 == 0;
    fills ? space.fill(id, brush) : space.carve(id, brush);
    for (int at = 0; at < 1400; ++at) {
      const int row = at / 70;
      if (overlaps(Vec2{-16.75F + at % 70 * 0.5F, -4.75F + row * 0.5F}, brush))
        expected[at] = fills ? 255 : 0;
    }
    const Mask now = std::get<PlacedMask>(space.get(id).shape).mask;
    const Mask fresh = Mask::from_alpha(expected, 70, 20);
    REQUIRE((now == fresh && now.count() == fresh.count() && now.bounds() == fresh.bounds()));
    REQUIRE(now.outline() == fresh.outline());
  }
  CHECK(first == original);
  CHECK_THAT(refusal([&] { space.carve(space.add({Vec2{}}), Vec2{}); }), mentions("is no mask"));
}

}  // namespace carom::test
