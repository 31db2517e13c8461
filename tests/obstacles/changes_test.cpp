#include "obstacles/box_grid.hpp"
#include "obstacles/nearby.hpp"
#include "support/obstacles.hpp"
#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("move_to is a jump, and move_by pushes what is in the way", "[obstacles]") {
  const bool jumps = GENERATE(false, true);
  World world;
  const ColliderId paddle = world.obstacles().add({Segment{{0, -1}, {0, 1}}});
  world.add(ball({2, 0}));
  world.step(1);
  jumps ? world.obstacles().move_to(paddle, {4, -1}) : world.obstacles().move_by(paddle, {4, 0});
  world.step(1);
  CHECK(disk(world, 0).velocity.x == (jumps ? 0 : 8));

  // It is at rest again.
  world.set(world.id(0), ball({3, 0}, {1, 0}));
  world.step(1);
  CHECK(disk(world, 0).velocity.x == -1);
}

TEST_CASE("A disk falls once its floor is removed, or the whole space replaced", "[obstacles]") {
  World world({.gravity = {0, -10}, .restitution = 0, .solver = GENERATE(from_range(solvers))});
  const ColliderId floor = world.obstacles().add({Rect{-1, -1, 2, 1}});
  world.obstacles().add({Rect{-1, -3, 2, 1}});
  world.add(ball({0, 0.5F}));
  run(world, 10, frame);
  world.obstacles().remove(floor);
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(-1.5, 0.01));

  Space next;
  next.add({Rect{-1, -5, 2, 1}});
  world.obstacles() = std::move(next);
  run(world, 60, frame);
  CHECK_THAT(disk(world, 0).position.y, WithinAbs(-3.5, 0.01));
}

TEST_CASE("A world refuses an obstacle across a periodic edge", "[obstacles]") {
  World world({.size = {10, 10}, .boundary = {Boundary::periodic, Boundary::walls}});
  Space& obstacles = world.obstacles();
  const PlacedMask mask{Mask::from_alpha(std::vector<std::uint8_t>(4, 255), 2, 2), {9, 3}};
  CHECK_THAT(refusal([&] { obstacles.add({.shape = Segment{{1, 0}, {1, 8}}, .angle = 1}); }),
             mentions("periodic edge"));
  CHECK_THAT(refusal([&] { obstacles.add({Circle{{9.5F, 5}, 1}}); }), mentions("x = 8.5 to 10.5"));
  CHECK_THAT(refusal([&] { obstacles.add({.material = 256}); }), mentions("material is 256"));
  CHECK_THAT(refusal([&] { obstacles.add({.velocity = {NAN, 0}}); }), mentions("velocity"));
  CHECK(obstacles.size() == 0);

  const Collider cart{.shape = Rect{7, -5, 2, 6}, .velocity = {1, 0}};
  const ColliderId id = obstacles.add(cart);
  CHECK_THAT(refusal([&] { obstacles.set_shape(id, mask); }), mentions("x = 9 to 11"));
  CHECK_THAT(refusal([&] { obstacles.move_by(id, {2, 0}); }), mentions("periodic edge"));
  CHECK_THAT(refusal([&] { world.step(2); }),
             mentions("the obstacle with index 0, at the end of this step"));
  CHECK_THAT(
      refusal([&] { world.set_options({.size = {10, 10}, .boundary = Boundary::periodic}); }),
      mentions("y = -5 to 1"));
  CHECK(obstacles.get(id) == cart);
  CHECK(world.time() == 0);
  world.step(1);
  CHECK(position_of(obstacles.get(id).shape) == Vec2{8, -5});

  Space other;
  other.add({mask});
  obstacles = std::move(other);
  CHECK_THAT(refusal([&] { world.step(1); }), mentions("x = 9 to 11"));
}

TEST_CASE("Scattered disks keep clear of solid obstacles", "[obstacles]") {
  World world({.size = {60, 60}});
  world.obstacles().add({Rect{0, 0, 60, 30}});
  world.obstacles().add({Segment{{0, 30}, {60, 60}}});
  world.obstacles().add({.shape = Rect{0, 0, 60, 60}, .layer = 2, .sensor = true});
  CHECK_THAT(refusal([&] { scatter(world, {.count = 1600, .radius = 0.5F}); }),
             mentions("65% full"));
  scatter(world, {.count = 1200, .radius = 0.5F});
  for (const Particle& one : disks(world)) {
    REQUIRE(world.obstacles().query(Circle{one.position, one.radius}, 1).empty());
  }
  CHECK(worst_overlap(world) == 0);
}

TEST_CASE("Every obstacle that a circle touches is found, however they lie and change",
          "[obstacles]") {
  const Simd level = GENERATE(from_range(simd_levels()));
  const float outlier = GENERATE(0.0F, 1e7F);
  ShapeMaker maker(GENERATE(1, 2));
  detail::Obstacles obstacles;
  Space& space = obstacles.space();
  space.add({.shape = Circle{{outlier, 0}, 1}});
  std::size_t touches = 0;
  for (int turn = 0; turn < 6; ++turn) {
    for (int count = 0; count < (turn == 0 ? 500 : 5); ++count) {
      const Shape shape = maker.any(100, count % 50 == 0 ? 80 : 3);
      if (!std::holds_alternative<PlacedMask>(shape))
        space.add({.shape = shape, .velocity = count % 90 == 1 ? maker.vector(3) : Vec2{}});
    }
    space.move_to(space.ids()[20 + turn], maker.vector(100));
    space.remove(space.ids()[40]);
    obstacles.prepare(1, 1, 0);
    obstacles.commit();

    std::vector<Circle> circles(300);
    for (std::size_t at = 0; at < circles.size(); ++at)
      circles[at] = {maker.vector(110), at % 20 == 0 ? 15.0F : 1.0F};
    std::vector<std::vector<ColliderId>> found(circles.size());
    detail::Nearby nearby(obstacles);
    obstacles.for_each_near(
        level, {0, 300},
        [&](std::size_t at) {
          return detail::Ball{circles[at].centre.x, circles[at].centre.y, circles[at].radius};
        },
        [&](std::uint32_t at, detail::Few few) {
          const Vec2d centre{circles[at].centre.x, circles[at].centre.y};
          for (const detail::Near& near :
               nearby.find(detail::Box{centre, centre}.grown(circles[at].radius), {}, few)) {
            found[at].push_back(space.id(near.index));
          }
        });
    for (std::size_t at = 0; at < circles.size(); ++at) {
      const std::vector<ColliderId> expected = space.query(circles[at]);
      touches += expected.size();
      REQUIRE(std::ranges::includes(found[at], expected));
    }
  }
  CHECK(touches > 300);
}

}  // namespace carom::test
