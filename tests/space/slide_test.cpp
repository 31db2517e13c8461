#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

const SlideOptions upright{.up = {0, 1}};

Space space_of(const std::vector<Shape>& shapes, Vec2 one_way = {}) {
  Space space;
  for (const Shape& shape : shapes) space.add({.shape = shape, .one_way = one_way});
  return space;
}

/// A mover of size 1, by the middle of its bottom.
class Walker {
 public:
  Walker(bool is_round, Vec2 feet)
      : shape_(moved(is_round ? Shape(Circle{{0, 0.5F}, 0.5F}) : Rect{-0.5F, 0, 1, 1}, feet)) {}

  SlideResult move(const Space& space, Vec2 motion, const SlideOptions& options = upright) {
    SlideResult result = space.slide(shape_, motion, options);
    if (auto* const circle = std::get_if<Circle>(&shape_)) {
      circle->centre = result.position;
    } else {
      shape_ = Rect{result.position.x, result.position.y, 1, 1};
    }
    return result;
  }
  [[nodiscard]] Vec2 feet() const {
    return position_of(shape_) +
           (std::holds_alternative<Circle>(shape_) ? Vec2{0, -0.5F} : Vec2{0.5F, 0});
  }
  [[nodiscard]] const Shape& shape() const { return shape_; }

 private:
  Shape shape_;
};

std::vector<Shape> tiles(int columns, int rows, Vec2 corner, float side = 1) {
  std::vector<Shape> all;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      all.emplace_back(Rect{corner.x + side * column, corner.y + side * row, side, side});
  }
  return all;
}

bool is_clear(const Space& space, const Shape& shape) {
  return space.query(scaled(shape, 0.9998F)).empty();
}

}  // namespace

TEST_CASE("A mover stops exactly at a wall at any speed, and slides along it", "[space]") {
  const float speed = GENERATE(10.0F, 1234.5F, 1e9F, 1e30F);
  const Space space =
      space_of({GENERATE(as<Shape>{}, Rect{0.5F, -9, 0.01F, 20}, Segment{{0.5F, -9}, {0.5F, 9}},
                         PlacedMask{picture({"#", "#", "#"}), {0.5F, -4}, 4})});
  Walker walker(GENERATE(false, true), {-7.3F, 0});
  const SlideResult result = walker.move(space, {speed, 2});
  CHECK(walker.feet() == Vec2{0, 2});
  CHECK(result.wall.value_or(SlideContact{}).normal == Vec2{-1, 0});
  CHECK((result.hits.size() == 1 && !result.ground && !result.ceiling && result.pushed == Vec2{}));
}

TEST_CASE("A rectangle never ends overlapping a wall, whatever its numbers round to", "[space]") {
  ShapeMaker maker(1);
  for (int count = 0; count < 2000; ++count) {
    const Rect wall{maker.number(-9, 9), -5, maker.number(0.1F, 1), 10};
    const float side = count % 2 == 0 ? -1 : 1;
    Rect box{wall.x + side * maker.number(4, 9), 0, maker.number(0.1F, 3), 1};
    box.x = space_of({wall}).slide(box, {-side * 20, 0}).position.x;
    REQUIRE(!overlaps(box, wall));
    REQUIRE(overlaps(moved(box, {-side * 4e-6F, 0}), wall));
  }
}

TEST_CASE("A free move is the caller's own sum, and moves the collider", "[space]") {
  Space space;
  const ColliderId id = space.add({Rect{0.1F, 0.2F, 0.3F, 0.7F}});
  const SlideResult result = space.move_and_slide(id, {0.7F, 1e-3F}, upright);
  CHECK(space.get(id).shape == Shape(Rect{0.1F + 0.7F, 0.2F + 1e-3F, 0.3F, 0.7F}));
  CHECK(result.hits.empty());
}

TEST_CASE("A mover never catches on the seams between tiles", "[space]") {
  const float side = GENERATE(1.0F, 0.3F);
  const float far = GENERATE(0.0F, 1000.1F);
  const bool is_round = GENERATE(false, true);
  const float fall = GENERATE(0.0F, 1e-4F, 0.3F);
  SECTION("of a floor, whose tops may differ by their rounding") {
    std::vector<Shape> floor = tiles(static_cast<int>(60 / side), 2, {far, far - 2 * side}, side);
    for (std::size_t at = 0; at < floor.size(); at += 3) {
      auto& tile = std::get<Rect>(floor[at]);
      tile.y = std::nextafter(tile.y, 1e9F);
    }
    const Space space = space_of(floor);
    Walker walker(is_round, {far + 1, far});
    for (int turn = 1; turn <= 400; ++turn) {
      const SlideResult result = walker.move(space, {0.125F, -fall});
      REQUIRE((result.ground && !result.wall));
      REQUIRE_THAT(walker.feet().x - far, WithinAbs(1 + 0.125 * turn, 1e-3));
    }
  }
  SECTION("of a wall that it presses against as it falls") {
    const Space space = space_of(tiles(2, static_cast<int>(60 / side), {far, far}, side));
    Walker walker(is_round, {far - 0.5F, far + 55});
    for (int turn = 1; turn <= 400; ++turn) {
      const SlideResult result = walker.move(space, {fall, -0.125F});
      REQUIRE((!result.ground && result.wall));
      REQUIRE_THAT(walker.feet().y - far, WithinAbs(55 - 0.125 * turn, 1e-3));
    }
  }
}

TEST_CASE("A mover fits a corridor of just its size", "[space]") {
  std::vector<Shape> walls = tiles(20, 1, {0.1F, -0.9F});
  for (const Shape& tile : tiles(20, 1, {0.1F, 1.1F})) walls.push_back(tile);
  Walker walker(GENERATE(false, true), {1, 0.1F});
  const SlideResult result = walker.move(space_of(walls), {15, -1});
  CHECK(length(walker.feet() - Vec2{16, 0.1F}) < 1e-5);
  CHECK((result.ground && result.ceiling && !result.wall));
}

TEST_CASE("Ground, wall and ceiling go by the caller's up, and by where the move ends", "[space]") {
  const Space space = space_of({Rect{-5, -1, 10, 1}});
  const auto land = [&](Vec2 up) { return Walker(false, {0, 1}).move(space, {0, -2}, {.up = up}); };
  CHECK(land({0, 3}).ground);
  CHECK(land({0, -1}).ceiling);
  CHECK(land({1, 0}).wall);
  CHECK(land({}).wall);

  Walker walker(GENERATE(false, true), {0, 0});
  CHECK(walker.move(space, {}).ground);
  CHECK(!walker.move(space, {0, 0.01F}).ground);
  const SlideResult off_the_edge = walker.move(space, {20, -1});
  CHECK((off_the_edge.hits.size() == 1 && !off_the_edge.ground));
}

TEST_CASE("A mover comes to rest in a corner, however sharp", "[space]") {
  const float width = GENERATE(20.0F, 3.0F, 1.5F);
  const Space space = space_of({Segment{{0, 0}, {-width, 10}}, Segment{{0, 0}, {width, 10}}});
  Walker walker(GENERATE(false, true), {0.1F, 9});
  const SlideOptions options{.up = GENERATE(Vec2{}, Vec2{0, 1}), .max_slope = 0.1F};
  walker.move(space, {0, -50}, options);
  const Vec2 rest = walker.feet();
  CHECK_THAT(rest.x, WithinAbs(0, 1e-3));
  for (int turn = 0; turn < 50; ++turn) walker.move(space, {0, -1}, options);
  CHECK(length(walker.feet() - rest) < 1e-3);
  CHECK(walker.move(space, {}, options).ground.has_value() == (options.up != Vec2{}));
  CHECK(is_clear(space, walker.shape()));
}

TEST_CASE("On a gentle slope a mover stands, and keeps its pace up and down", "[space]") {
  const Vec2 one_way = GENERATE(Vec2{}, Vec2{0, 1});
  std::vector<Shape> hill;
  const auto height = [](int x) { return 0.6F * std::clamp(std::min(x - 3, 27 - x), 0, 10); };
  for (int x = -5; x < 40; ++x)
    hill.emplace_back(Segment{Vec2(x, height(x)), Vec2(x + 1, height(x + 1))});
  const Space space = space_of(hill, one_way);
  Walker walker(GENERATE(false, true), {0, 0});
  for (int turn = 1; turn <= 240; ++turn) {
    CAPTURE(turn);
    const SlideResult result =
        walker.move(space, {0.125F, -0.01F}, {.up = {0, 1}, .snap_distance = 0.2F});
    REQUIRE((result.ground && !result.wall));
    REQUIRE_THAT(walker.feet().x, WithinAbs(0.125 * turn, 2e-3));
    if (turn != 60) continue;
    const Vec2 stand = walker.feet();
    for (int rest = 0; rest < 100; ++rest) walker.move(space, {0, -0.3F});
    REQUIRE(length(walker.feet() - stand) < 1e-5);
  }
  CHECK_THAT(walker.feet().y, WithinAbs(0, 1e-5));
}

TEST_CASE("A steep slope is a wall: a mover slips down it, and cannot climb it", "[space]") {
  const Space space = space_of({Segment{{-9, 0}, {0, 0}}, Segment{{0, 0}, {5, 10}}});
  Walker walker(GENERATE(false, true), {3, 9});
  for (int turn = 0; turn < 60; ++turn) walker.move(space, {0, -0.3F});
  for (int turn = 0; turn < 60; ++turn) {
    const SlideResult result = walker.move(space, {0.5F, -0.01F});
    REQUIRE_THAT(walker.feet().y, WithinAbs(0, 1e-4));
    REQUIRE(result.ground);
  }
  CHECK(walker.move(space, {}).wall);
}

TEST_CASE("A one-way platform stops only what comes from its side", "[space]") {
  const Space space = space_of(
      GENERATE(tiles(10, 1, {-5, -1}), std::vector<Shape>{Segment{{-5, 0}, {5, 0}}}), {0, 1});
  Walker walker(GENERATE(false, true), {0, -3});
  SECTION("A mover jumps through, lands, and drops through") {
    for (int turn = 0; turn < 40; ++turn) REQUIRE(walker.move(space, {0, 0.125F}).hits.empty());
    CHECK(walker.move(space, {0.25F, -50}).ground);
    CHECK(walker.feet() == Vec2{0.25F, 0});
    CHECK(!walker.move(space, {0, -0.1F}, {.up = {0, 1}, .drop_through = true}).ground);
    walker.move(space, {0, -5});
    CHECK_THAT(walker.feet().y, WithinAbs(-5.1, 1e-5));
  }
  SECTION("Half way through, it is free to go anywhere") {
    walker.move(space, {0, 2.75F});
    for (int turn = 0; turn < 30; ++turn) REQUIRE(!walker.move(space, {0.125F, -1e-3F}).ground);
    CHECK_THAT(walker.feet().x, WithinAbs(3.75, 1e-5));
  }
}

TEST_CASE("A one-way floor holds a mover that passes through a one-way crate on it", "[space]") {
  const Space space =
      space_of({Rect{-9, -1, 20, 1}, Rect{2, 0, 1, 1}, Segment{{4, 0}, {4, 2}}}, {0, 1});
  Walker walker(GENERATE(false, true), {0, 0});
  for (int turn = 0; turn < 50; ++turn) REQUIRE(walker.move(space, {0.125F, -0.1F}).ground);
  CHECK(length(walker.feet() - Vec2{6.25F, 0}) < 1e-5);
}

TEST_CASE("A lift catches a mover and carries it, up and down", "[space]") {
  Space space;
  const ColliderId lift =
      space.add({.shape = Rect{-2, -1, 4, 1}, .one_way = GENERATE(Vec2{}, Vec2{0, 1})});
  Walker walker(GENERATE(false, true), {0, 0.33F});
  for (int turn = 0; turn < 40; ++turn) {
    space.move_by(lift, {0, 0.125F});
    const SlideResult result =
        walker.move(space, {0, -0.01F}, {.up = {0, 1}, .snap_distance = 0.2F, .step_height = 0.2F});
    REQUIRE((result.ground || turn < 2));
  }
  CHECK_THAT(walker.feet().y, WithinAbs(5, 1e-5));

  for (int turn = 0; turn < 40; ++turn) {
    const Vec2 motion{0.25F, -0.125F};
    space.move_by(lift, motion);
    walker.move(space, motion, {.filter = [&](ColliderId id) { return id != lift; }});
    REQUIRE(walker.move(space, {0, -0.01F}).ground);
  }
  CHECK(length(walker.feet() - Vec2{10, 0}) < 1e-5);
}

TEST_CASE("A mover follows a surface only to its end", "[space]") {
  const bool is_round = GENERATE(false, true);
  SECTION("so a bump does not launch it") {
    const Space space = space_of(
        {Rect{-9, -1, 99, 1}, Segment{{2, 0}, {2.3F, 0.2F}}, Segment{{2.3F, 0.2F}, {2.6F, 0}}});
    Walker walker(is_round, {0, 0});
    CHECK(walker.move(space, {20, -0.01F}, {.up = {0, 1}, .snap_distance = 0.4F}).ground);
    CHECK(length(walker.feet() - Vec2{20, 0}) < 1e-3);
  }
  SECTION("so it falls off a ledge, and down the next wall") {
    Walker walker(is_round, {0, 0});
    walker.move(space_of({Rect{-1, -1, 1.5F, 1}, Rect{4, -50, 1, 99}}), {10, -10});
    CHECK(length(walker.feet() - Vec2{3.5F, -9}) < 0.5);
  }
}

TEST_CASE("A mover climbs what is no higher than its step", "[space]") {
  const SlideOptions options{.up = {0, 1}, .snap_distance = 0.3F, .step_height = 0.3F};
  const float pace = GENERATE(0.02F, 0.5F);
  Walker walker(GENERATE(false, true), {-2, 0});
  const auto walk = [&](const Space& space) {
    for (int turn = 0; turn < 8 / pace; ++turn)
      REQUIRE(walker.move(space, {pace, -0.01F}, options).ground);
  };
  SECTION("on stairs") {
    walk(space_of(
        {Rect{-9, -1, 99, 1}, Rect{0, 0, 9, 0.25F}, Rect{1, 0, 9, 0.5F}, Rect{4, 0, 9, 0.85F}}));
    CHECK_THAT(walker.feet().y, WithinAbs(0.5, 1e-4));
    CHECK_THAT(walker.feet().x, WithinAbs(3.52, 0.03));
  }
  SECTION("on a hill of pixels") {
    std::vector<std::uint8_t> alpha;
    for (int y = 0; y < 80; ++y) {
      for (int x = 0; x < 160; ++x) alpha.push_back(y < 0.7 * x ? 255 : 0);
    }
    walk(
        space_of({Rect{-9, -1, 99, 1}, PlacedMask{Mask::from_alpha(alpha, 160, 80), {}, 0.0625F}}));
    CHECK_THAT(walker.feet().x, WithinAbs(6, 0.03));
  }
  SECTION("but not a steep slope") {
    walk(space_of({Rect{-9, -1, 99, 1}, Segment{{0, 0}, {5, 10}}}));
    CHECK_THAT(walker.feet().y, WithinAbs(0, 1e-3));
  }
}

TEST_CASE("A mover that starts inside gets out by a short way", "[space]") {
  std::vector<Shape> walls = tiles(40, 10, {-20, -10});
  for (const Shape& tile : tiles(5, 30, {10, 0})) walls.push_back(tile);
  const auto [start, end] = GENERATE(table<Vec2, Vec2>({
      {{0.3F, -0.2F}, {0.3F, 0}},
      {{0.3F, -3.4F}, {0.3F, 0}},
      {{0.3F, -8}, {0.3F, -11}},
      {{9.7F, -0.1F}, {9.5F, 0}},
      {{11.2F, 9}, {9.5F, 9}},
  }));
  Walker walker(GENERATE(false, true), start);
  CHECK(length(walker.move(space_of(walls), {}).pushed - (end - start)) < 1e-4);
  CHECK(length(walker.feet() - end) < 1e-4);
}

TEST_CASE("Only the layers and the colliders that are asked for are solid", "[space]") {
  Space space;
  space.add({Rect{2, -5, 1, 10}, 2});
  const ColliderId door = space.add({Rect{4, -5, 1, 10}, 1});
  space.add({Rect{6, -5, 1, 10}, 1});
  const auto is_shut = [&](ColliderId id) { return id != door; };
  CHECK(space.slide(Rect{0, 0, 1, 1}, {9, 0}, {.layers = 1, .filter = is_shut}).position.x == 5);
}

TEST_CASE("At random, a mover never gets into anything, nor out of its room", "[space][serial]") {
  ShapeMaker maker(GENERATE(1, 2, 3), GENERATE(false, true));
  std::vector<Shape> room{Segment{{-12, -12}, {12, -11}}, Segment{{12, -11}, {11, 12}},
                          Segment{{11, 12}, {-12, 12}}, Segment{{-12, 12}, {-12, -12}}};
  while (room.size() < 45) {
    if (const Shape clutter = maker.any(12, 4); !overlaps(clutter, Circle{{}, 2}))
      room.push_back(clutter);
  }
  const Space space = space_of(room);
  Walker walker(GENERATE(false, true), {});
  for (int turn = 0; turn < 1000; ++turn) {
    CAPTURE(turn);
    const Vec2 up = turn % 200 < 100 ? Vec2{0, 1} : Vec2{};
    const SlideResult result =
        walker.move(space, maker.vector(turn % 10 == 0 ? 100 : 2),
                    {.up = up, .snap_distance = 0.3F, .step_height = turn < 500 ? 0 : 0.3F});
    REQUIRE(result.pushed == Vec2{});
    REQUIRE(is_clear(space, walker.shape()));
    REQUIRE(overlaps(walker.shape(), Rect{-12, -12, 24, 24}));
  }
}

}  // namespace carom::test
