#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr Rect square{0, 0, 10, 10};

void check_impact(const Shape& moving, Vec2 motion, const Shape& other, double fraction,
                  Vec2 normal, Vec2 point) {
  const SweepHit found = sweep(moving, motion, other).value_or(SweepHit{.fraction = -1});
  CHECK_THAT(found.fraction, WithinRel(fraction, 1e-6));
  CHECK(length(found.normal - normal) < 1e-6);
  CHECK(length(found.point - point) < 1e-5);
}

}  // namespace

TEST_CASE("A sweep gives the fraction, the normal and the point of the first touch", "[geometry]") {
  check_impact(Circle{{-11, 5}, 1}, {30, 0}, square, 1.0 / 3, {-1, 0}, {0, 5});
  check_impact(Circle{{-14, 13}, 5}, {20, 0}, square, 0.5, {-0.8F, 0.6F}, {0, 10});
  check_impact(Circle{{-14, 3}, 2}, {20, 0}, Circle{{}, 3}, 0.5, {-0.8F, 0.6F}, {-2.4F, 1.8F});
  check_impact(Rect{8, 12, 4, 4}, {0, -8}, square, 0.25, {0, 1}, {9, 10});
  check_impact(square, {10, 0}, Circle{{15, 5}, 1}, 0.4, {-1, 0}, {14, 5});
  check_impact(Vec2{0, 0}, {8, 0}, Segment{{0, 3}, {8, -3}}, 0.5, {-0.6F, -0.8F}, {4, 0});
  check_impact(Segment{{-4, 2}, {-2, 6}}, {4, 0}, square, 0.5, {-1, 0}, {0, 6});
  check_impact(Vec2{-5, 2.5F}, {10, 0}, PlacedMask{picture({"###", "###", "..#"})}, 0.7, {-1, 0},
               {2, 2.5F});
}

TEST_CASE("No speed carries a shape through a thin wall", "[geometry]") {
  const float speed = GENERATE(1e3F, 1e10F, 1e30F);
  const Shape wall = GENERATE(as<Shape>{}, Segment{{10, -5}, {10, 5}}, Rect{10, -5, 1e-3F, 10},
                              PlacedMask{picture({"#", "#"}), {10, -1}});
  check_impact(Vec2{0, 0.5F}, {speed, 0}, wall, 10.0 / speed, {-1, 0}, {10, 0.5F});
  check_impact(Circle{{0, 0.5F}, 1}, {speed, 0}, wall, 9.0 / speed, {-1, 0}, {10, 0.5F});
}

TEST_CASE("A shape that starts inside hits at once, with the normal of its contact", "[geometry]") {
  const Vec2 motion = GENERATE(Vec2{30, 0}, Vec2{-30, 0}, Vec2{});
  check_impact(Circle{{1, 5}, 0.5F}, motion, square, 0, {-1, 0}, {0, 5});
  check_impact(Rect{-1, 4, 2, 2}, motion, square, 0, {-1, 0}, {0, 5});
}

TEST_CASE("So does one between two rows of a mask", "[geometry]") {
  check_impact(Vec2{1.5F, 1}, {0, -5}, PlacedMask{picture({"####", "####", "####"})}, 0, {0, -1},
               {1.5F, 0});
}

TEST_CASE("A shape that touches hits only if it moves in", "[geometry]") {
  const Shape shape = GENERATE(as<Shape>{}, Circle{{5, 11}, 1}, Rect{4, 10, 2, 2});
  const Shape floor = GENERATE_COPY(as<Shape>{}, square, Segment{{0, 10}, {10, 10}});
  check_impact(shape, {1, -1}, floor, 0, {0, 1}, {5, 10});
  for (const Vec2 motion : {Vec2{20, 0}, Vec2{1, 1}, Vec2{}}) CHECK(!sweep(shape, motion, floor));
  CHECK(!sweep(moved(shape, {-20, 0}), {40, 0}, floor));
}

TEST_CASE("No ray slips between two that share an edge or an end", "[geometry]") {
  for (const Shape& thin : {Shape(Vec2{-5, 10}), Shape(Segment{{-9, 10}, {-5, 10}})}) {
    CHECK(sweep(thin, {30, 0}, moved(square, {0, 10})));
  }
  ShapeMaker maker(1);
  for (int count = 0; count < 2000; ++count) {
    const Vec2 joint = maker.vector(1);
    const Vec2 start = joint + Vec2{-9, 0} + maker.vector(1);
    const Segment upper{joint, joint + Vec2{0, 5} + maker.vector(1)};
    const Segment lower{joint + Vec2{0, -5} + maker.vector(1), joint};
    REQUIRE((sweep(start, (joint - start) * 2, upper) || sweep(start, (joint - start) * 2, lower)));
  }
}

TEST_CASE("Rays from frame to frame leave no gap, however their ends are rounded", "[geometry]") {
  ShapeMaker maker(1);
  for (int count = 0; count < 200; ++count) {
    const Segment wall{{1000.001F, -1}, {1000.001F, 1}};
    const Vec2 motion{maker.number(1e-4F, 3e-4F), 0};
    Vec2 bullet{1000, 0};
    while (!sweep(bullet, motion, wall)) {
      bullet = bullet + motion;
      REQUIRE(bullet.x < wall.start.x);
    }
  }
}

TEST_CASE("A sweep agrees with tiny steps, for every pairing", "[geometry]") {
  const int kind = GENERATE(range(0, 8));
  const int other_kind = GENERATE(range(0, 8));
  ShapeMaker maker(7, GENERATE(false, true));
  constexpr int steps = 100;
  int hits = 0;
  for (int count = 0; count < 150; ++count) {
    const Shape shape = maker.shape(kind, 4, 4);
    const Shape other = maker.shape(other_kind, 1, 4);
    const Vec2 motion = maker.vector(2) - position_of(shape) * 1.5F;
    CAPTURE(kind, other_kind, count);
    const auto hit = sweep(shape, motion, other);
    const float end = hit ? hit->fraction : 1;
    for (int step = 0; step < steps && end > 0; ++step) {
      const auto early = contact(moved(shape, motion * (end * step / steps)), other);
      REQUIRE((!early || early->depth < 1e-4 ||
               !overlaps(moved(shape, motion * (end * step / steps) + Vec2{1e-3F, 2e-3F}), other) ||
               !overlaps(moved(shape, motion * (end * step / steps) - Vec2{1e-3F, 2e-3F}), other)));
    }
    if (!hit) continue;
    ++hits;
    REQUIRE(overlaps(Circle{hit->point, 1e-4F}, other));
    if (hit->fraction == 0) continue;
    REQUIRE(overlaps(Circle{hit->point, 1e-4F}, moved(shape, motion * hit->fraction)));
    REQUIRE(hit->normal.x * motion.x + hit->normal.y * motion.y < 0);
  }
  CHECK((hits > 10 || (kind == 0 && other_kind == 0)));
}

}  // namespace carom::test
