#include "support/shapes.hpp"

#include <numbers>

#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr Rect box{0, 0, 10, 10};

void check_contact(const Shape& first, const Shape& second, Vec2 normal, double depth, Vec2 point) {
  const Contact found = contact(first, second).value_or(Contact{.depth = -1});
  CHECK(length(found.normal - normal) < 1e-6);
  CHECK_THAT(found.depth, WithinAbs(depth, 1e-6));
  CHECK(length(found.point - point) < 1e-5);
}

}  // namespace

TEST_CASE("Circles and segments overlap what they just touch", "[geometry]") {
  const auto [shape, other, away] = GENERATE(table<Shape, Shape, Vec2>({
      {Circle{{3, 4}, 2}, Circle{{}, 3}, {1, 0}},
      {Circle{{-2, 5}, 2}, box, {-1, 0}},
      {Circle{{13, 14}, 5}, box, {1, 0}},
      {Circle{{1, 2}, 2}, Segment{{-5, 0}, {5, 0}}, {0, 1}},
      {Circle{{}, 5}, Vec2{3, 4}, {-1, 0}},
      {Circle{{10, 5}, 0}, box, {1, 0}},
      {Segment{{10, 2}, {15, 3}}, box, {1, 0}},
      {Segment{{5, 15}, {15, 5}}, box, {1, 0}},
      {Segment{{1, 1}, {2, 5}}, Segment{{}, {3, 3}}, {0, 1}},
      {Segment{{3, 3}, {5, 5}}, Segment{{}, {3, 3}}, {1, 1}},
      {Vec2{1, 2}, Segment{{}, {2, 4}}, {1, 0}},
      {Vec2{1, 2}, Vec2{1, 2}, {1, 0}},
  }));
  CAPTURE(shape.index(), other.index());
  CHECK(overlaps(shape, other));
  CHECK(overlaps(other, shape));
  CHECK(!overlaps(moved(shape, away * 1e-5F), other));
}

TEST_CASE("Rectangles that share only an edge overlap only if touching counts", "[geometry]") {
  const Rect other = GENERATE(Rect{10, 2, 1, 1}, Rect{2, -1, 1, 1}, Rect{10, 10, 1, 1});
  CHECK(!overlaps(box, other));
  CHECK(!contact(box, other));
  CHECK(overlaps(box, other, Touching::counts));
  CHECK(contact(box, other, Touching::counts).value_or(Contact{.depth = -1}).depth == 0);
}

TEST_CASE("A rectangle's high edge is where the caller's own sum puts it", "[geometry]") {
  for (int count = 1; count < 100; ++count) {
    const Rect tile{0.1F * count, 0, 0.1F, 1};
    const Rect next{tile.x + tile.width, 0, 0.1F, 1};
    REQUIRE((!overlaps(tile, next) && overlaps(tile, next, Touching::counts)));
  }
}

TEST_CASE("An empty rectangle or mask overlaps nothing", "[geometry]") {
  const Shape empty =
      GENERATE(as<Shape>{}, Rect{5, 5, 0, 2}, Rect{5, 5, 2, 0}, PlacedMask{},
               PlacedMask{picture({"..", ".."}), {5, 5}}, PlacedMask{picture({"#"}), {5, 5}, 0});
  for (const Shape& shape : {Shape(box), Shape(Circle{{5, 5}, 9}), Shape(Vec2{5, 5}), empty}) {
    CHECK(!overlaps(empty, shape, Touching::counts));
    CHECK(!sweep(shape, {1, 1}, empty));
  }
}

TEST_CASE("A rectangle holds the points on its low edges, and not those on its high ones",
          "[geometry]") {
  CHECK(overlaps(Vec2{0, 0}, box));
  CHECK(overlaps(box, Vec2{0, 5}));
  CHECK(!overlaps(Vec2{10, 5}, box));
  CHECK(!overlaps(box, Vec2{5, 10}));
  CHECK(overlaps(Vec2{10, 10}, box, Touching::counts));
}

TEST_CASE("A circle meets a rectangle at its nearest point, and its corners are round",
          "[geometry]") {
  check_contact(Circle{{-1, 5}, 1.5F}, box, {-1, 0}, 0.5, {0, 5});
  check_contact(Circle{{13, 14}, 6}, box, {0.6F, 0.8F}, 1, {10, 10});
  check_contact(box, Circle{{13, 14}, 6}, {-0.6F, -0.8F}, 1, {9.4F, 9.2F});
  CHECK(!overlaps(Circle{{10.8F, 10.8F}, 1}, box));
}

TEST_CASE("A centre inside a rectangle is pushed out through the nearest side", "[geometry]") {
  check_contact(Circle{{1, 5}, 0.5F}, box, {-1, 0}, 1.5, {0, 5});
  check_contact(Circle{{4, 8}, 0.5F}, box, {0, 1}, 2.5, {4, 10});
  check_contact(Vec2{9, 5}, box, {1, 0}, 1, {10, 5});
}

TEST_CASE("Other contacts take the shortest way out", "[geometry]") {
  constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
  check_contact(Circle{{3, 0}, 2}, Circle{{}, 2}, {1, 0}, 1, {2, 0});
  check_contact(Circle{{}, 2}, Circle{{}, 1}, {1, 0}, 3, {1, 0});
  check_contact(Rect{8, 9, 4, 4}, box, {0, 1}, 1, {9, 10});
  check_contact(box, Segment{{4, 14}, {14, 4}}, {-diagonal, -diagonal}, 2 * diagonal, {9, 9});
  check_contact(Segment{{3, -1}, {3, 5}}, Segment{{-9, 0}, {9, 0}}, {0, 1}, 1, {3, 0});
  check_contact(Vec2{1, 3}, PlacedMask{picture({"###", "###", "###"}), {}, 2}, {-1, 0}, 1, {0, 3});
  check_contact(Vec2{1, 2}, PlacedMask{picture({"###", "###", "###"}), {}, 2}, {-1, 0}, 1, {0, 2});
}

TEST_CASE("A contact frees any shape from any other, and between convex ones no shorter move does",
          "[geometry]") {
  ShapeMaker maker(1, GENERATE(false, true));
  int contacts = 0;
  for (int count = 0; count < 10'000; ++count) {
    const Shape a = maker.any(2, 4);
    const Shape b = maker.any(2, 4);
    CAPTURE(count, a.index(), b.index());
    const auto found = contact(a, b);
    REQUIRE(found.has_value() == overlaps(b, a));
    if (!found) continue;
    ++contacts;
    // Rounded, so that a mask still fits a slot of just its size.
    const Vec2 out = found->normal * (found->depth * 65'536);
    const Shape freed = moved(a, Vec2{std::round(out.x), std::round(out.y)} / 65'536);
    REQUIRE_THAT(length(found->normal), WithinAbs(1, 1e-6));
    REQUIRE(contact(freed, b).value_or(Contact{}).depth < 1e-4);
    REQUIRE(overlaps(Circle{found->point, 1e-4F}, freed));
    REQUIRE(overlaps(Circle{found->point, 1e-4F}, b));
    if (found->depth < 0.01F) continue;
    REQUIRE(overlaps(moved(a, found->normal * (found->depth - 1e-4F)), b, Touching::counts));
    const auto is_convex = [](const Shape& one) {
      return !std::holds_alternative<PlacedMask>(one) && !std::holds_alternative<Arc>(one);
    };
    if (!is_convex(a) || !is_convex(b)) continue;
    const Vec2 way = maker.vector(1) + Vec2{0.01F, 0};
    REQUIRE(overlaps(moved(a, way * (0.99F * found->depth / length(way))), b));
  }
  CHECK(contacts > 1500);
}

TEMPLATE_TEST_CASE("Vectors add and scale, also in place", "[geometry]", Vec2, Vec2d) {
  TestType vector{1, 2};
  CHECK((vector += {3, 4}) == TestType{4, 6});
  CHECK((vector -= {2, 2}) == TestType{2, 4});
  CHECK((vector *= 3) == TestType{6, 12});
  CHECK((vector /= 2) == TestType{3, 6});
  CHECK(2 * vector == TestType{6, 12});
}

TEST_CASE("A vector has a length and a direction at any scale", "[geometry]") {
  const float scale = GENERATE(0x1p-100F, 1.0F, 0x1p100F);
  CHECK(length(Vec2{3, -4} * scale) == 5 * scale);
  CHECK(normalized(Vec2{3, -4} * scale) == Vec2{0.6F, -0.8F});
  CHECK(dot(Vec2{3, -4} * scale, {2, 1}) == 2 * scale);
  CHECK(normalized({}) == Vec2{});
}

TEST_CASE("A shape is scaled about its centre", "[geometry]") {
  CHECK(scaled(Rect{0, 0, 10, 4}, 0.5F) == Rect{2.5F, 1, 5, 2});
  CHECK(scaled(Circle{{1, 2}, 3}, 2) == Circle{{1, 2}, 6});
  CHECK(scaled(Segment{{0, 0}, {4, 2}}, 2) == Segment{{-2, -1}, {6, 3}});
  const Mask mask = picture({"#...", "...."});
  CHECK(scaled(PlacedMask{mask, {10, 10}}, 3) == PlacedMask{mask, {6, 8}, 3});
}

TEST_CASE("Bounds are the smallest rectangle, and the circle about its centre", "[geometry]") {
  CHECK(bounding_rect(Circle{{1, 2}, 3}) == Rect{-2, -1, 6, 6});
  CHECK(bounding_rect(Segment{{5, 0}, {1, 2}}) == Rect{1, 0, 4, 2});
  CHECK(bounding_circle(Rect{0, 0, 6, 8}) == Circle{{3, 4}, 5});
  CHECK(bounding_circle(Segment{{6, 0}, {0, 8}}) == Circle{{3, 4}, 5});
  const PlacedMask cross{picture({".....", "..#..", ".###.", "..#.."}), {10, 10}, 2};
  CHECK(bounding_rect(cross) == Rect{12, 12, 6, 6});
  CHECK_THAT(bounding_circle(cross).radius, WithinRel(std::hypot(3.0F, 1.0F)));
}

TEST_CASE("A bad shape is refused by name", "[geometry]") {
  const auto [bad, message] = GENERATE(table<Shape, std::string>({
      {Vec2{NAN, 1}, "the point is (nan, 1)"},
      {Circle{{}, -1}, "radius is -1"},
      {Circle{{0, 1e30F}, 1}, "centre is (0, 1e+30)"},
      {Rect{0, 0, -2, 1}, "width is -2"},
      {Rect{0, 0, 1, NAN}, "height is nan"},
      {Segment{{}, {INFINITY, 0}}, "end is (inf, 0)"},
      {PlacedMask{.pixel_size = -1}, "pixel_size is -1"},
  }));
  const Shape shape = bad;
  CHECK_THAT(refusal([&] { return overlaps(box, shape); }), mentions(message));
  CHECK_THAT(refusal([&] { return contact(shape, box); }), mentions(message));
  CHECK_THAT(refusal([&] { return sweep(shape, {}, box); }), mentions(message));
  CHECK_THAT(refusal([&] { return bounding_circle(shape); }), mentions(message));
  CHECK_THAT(refusal([&] { return sweep(box, {NAN, 0}, box); }), mentions("motion is (nan, 0)"));
  CHECK_THAT(refusal([&] { return scaled(box, -1); }), mentions("factor is -1"));
}

}  // namespace carom::test
