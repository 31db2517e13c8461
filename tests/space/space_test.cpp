#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

constexpr Layers walls = 1;
constexpr Layers enemies = 2;
constexpr Layers bullets = 4;

using Ids = std::vector<ColliderId>;
using Pairs = std::vector<ColliderPair>;

}  // namespace

TEST_CASE("A collider is added, moved, reshaped and removed by its id", "[space]") {
  Space space;
  const ColliderId ship =
      space.add({.shape = PlacedMask{picture({"#.", ".."}), {10, 10}}, .layer = enemies});
  CHECK(space.query(Vec2{10.5F, 10.5F}) == Ids{ship});
  space.set_shape(ship, PlacedMask{picture({"..", ".#"}), {10, 10}});
  CHECK(space.query(Vec2{10.5F, 10.5F}).empty());
  space.move_by(ship, {-1, -1});
  CHECK(space.query(Vec2{10.5F, 10.5F}, enemies) == Ids{ship});
  CHECK(space.query(Vec2{10.5F, 10.5F}, walls).empty());

  space.set(ship, {Segment{{1, 1}, {2, 3}}, walls});
  space.move_to(ship, {5, 5});
  CHECK(space.get(ship) == Collider{Segment{{5, 5}, {6, 7}}, walls});
  space.remove(ship);
  CHECK(space.size() == 0);
  CHECK(space.ids().empty());
}

TEST_CASE("A stale collider id is refused, also once its index is in use again", "[space]") {
  Space space;
  const ColliderId old = space.add({Circle{{}, 1}});
  space.remove(old);
  CHECK_THAT(refusal([&] { return space.id(0); }), mentions("index 0"));
  const ColliderId young = space.add({Circle{{}, 2}});
  REQUIRE(young.index == old.index);

  const ColliderId stale = GENERATE_COPY(values({old, ColliderId{}, ColliderId{7, 1}}));
  CHECK(!space.contains(stale));
  const std::vector<std::function<void()>> calls{
      [&] { static_cast<void>(space.get(stale)); },
      [&] { space.set(stale, {}); },
      [&] { space.set_shape(stale, {}); },
      [&] { space.move_to(stale, {}); },
      [&] { space.move_by(stale, {}); },
      [&] { space.remove(stale); },
      [&] { static_cast<void>(space.query(stale)); },
      [&] { static_cast<void>(space.cast(stale, {})); },
      [&] { static_cast<void>(space.cast_all(stale, {})); },
      [&] { space.move_and_slide(stale, {}); }};
  for (const auto& call : calls) CHECK_THAT(refusal(call), mentions("stale"));
  CHECK(space.get(young) == Collider{Circle{{}, 2}});
}

TEST_CASE("Bad input to a space is named, and changes nothing", "[space]") {
  const Collider good{Rect{0, 0, 1, 1}};
  const Collider bad{Rect{0, 0, -1, 1}};
  Space space;
  const ColliderId id = space.add(good);
  CHECK_THAT(refusal([&] { space.add(bad); }), mentions("width is -1"));
  CHECK_THAT(refusal([&] { space.add(std::vector{good, bad}); }), StartsWith("collider 1: "));
  CHECK_THAT(refusal([&] { space.set(id, {.one_way = {NAN, 0}}); }),
             mentions("one_way is (nan, 0)"));
  CHECK_THAT(refusal([&] { space.set_shape(id, bad.shape); }), mentions("width is -1"));
  CHECK_THAT(refusal([&] { space.move_to(id, {NAN, 0}); }), mentions("position is (nan, 0)"));
  CHECK_THAT(refusal([&] { space.move_by(id, {0, NAN}); }), mentions("offset is (0, nan)"));
  CHECK_THAT(refusal([&] { space.move_and_slide(id, {1e30F, 0}); }), mentions("1e+30"));
  CHECK_THAT(refusal([&] { space.move_and_slide(id, {}, {.snap_distance = -1}); }),
             mentions("snap_distance is -1"));
  CHECK_THAT(refusal([&] { return space.slide(Vec2{}, {}); }), mentions("a rectangle or a circle"));
  CHECK_THAT(refusal([&] { return space.slide(Circle{}, {}); }), mentions("size"));
  CHECK_THAT(refusal([&] { return space.query(Circle{{}, NAN}); }), mentions("radius is nan"));
  CHECK_THAT(refusal([&] { return space.cast(id, {INFINITY, 0}); }),
             mentions("motion is (inf, 0)"));
  CHECK_THAT(refusal([&] { space.set_options({.cell_size = -1}); }), mentions("cell_size is -1"));
  CHECK(space.ids() == Ids{id});
  CHECK(space.get(id) == good);
}

TEST_CASE("A collider is tested against a group, and never against itself", "[space]") {
  Space space;
  const ColliderId own = space.add({Circle{{}, 1}, enemies});
  const ColliderId near = space.add({Circle{{1, 0}, 1}, enemies});
  const ColliderId far = space.add({Circle{{9, 0}, 1}, enemies});
  CHECK(space.query(own, enemies) == Ids{near});
  CHECK(space.pairs(enemies, enemies) == Pairs{{own, near}});
  CHECK(space.cast(far, {-14, 0}).value_or(ColliderCastHit{}).id == near);
  CHECK(space.cast_all(far, {-14, 0}).size() == 2);
}

TEST_CASE("The caller's filter has the last word, and may query the space", "[space]") {
  Space space;
  const Ids row =
      space.add(std::vector<Collider>{{Rect{1, 0, 2, 2}}, {Rect{2, 0, 2, 2}}, {Rect{3, 0, 2, 2}}});
  const auto has_two_neighbours = [&](ColliderId id) { return space.query(id).size() == 2; };
  CHECK(space.query(Circle{{}, 9}, walls, has_two_neighbours) == Ids{row[1]});
  CHECK(space.cast(Vec2{0, 1}, {10, 0}, walls, has_two_neighbours)
            .value_or(ColliderCastHit{})
            .fraction == 0.2F);
  CHECK(space.cast_all(Vec2{0, 1}, {10, 0}, walls, has_two_neighbours).size() == 1);
  CHECK(space.pairs(walls, walls, [&](ColliderId first, ColliderId) {
    return has_two_neighbours(first);
  }) == Pairs{{row[1], row[2]}});
}

TEST_CASE("Results stay whole while colliders are removed and other searches run", "[space]") {
  Space space;
  for (int at = 0; at < 100; ++at) {
    space.add({Circle{{5.0F * at, 0}, 1}, bullets});
    space.add({Circle{{5.0F * at, 1}, 1}, enemies});
  }
  for (const auto [bullet, enemy] : space.pairs(bullets, enemies)) {
    REQUIRE(space.query(bullet) == Ids{enemy});
    space.remove(bullet);
    space.remove(enemy);
  }
  CHECK(space.size() == 0);
}

TEST_CASE("Each bullet is used up by its first hit", "[space]") {
  Space space;
  const Ids foes = space.add(std::vector<Collider>(2, {Rect{0, 0, 4, 4}, enemies}));
  const Ids shots = space.add(std::vector<Collider>(3, {Vec2{1, 1}, bullets}));
  const ColliderId miss = space.add({Vec2{9, 9}, bullets});
  SECTION("however many it overlaps") {
    CHECK(space.consume(bullets, enemies) ==
          Pairs{{shots[0], foes[0]}, {shots[1], foes[0]}, {shots[2], foes[0]}});
    CHECK(space.ids(bullets) == Ids{miss});
  }
  SECTION("and flies on if the filter says that its target is dead") {
    std::vector<int> health{1, 1};
    CHECK(space.consume(bullets, enemies, [&](ColliderId, ColliderId foe) {
      return health[foe.index]-- > 0;
    }) == Pairs{{shots[0], foes[0]}, {shots[1], foes[1]}});
    CHECK(space.ids(bullets) == Ids{shots[2], miss});
  }
  SECTION("and none is if the filter throws") {
    const auto fails_late = [&](ColliderId shot, ColliderId) {
      return shot != shots[2] ? true : throw Error("late");
    };
    CHECK(refusal([&] { space.consume(bullets, enemies, fails_late); }) == "late");
    CHECK(space.size() == 6);
  }
}

TEST_CASE("Bullets on one spot that ignore each other make no pairs to go through", "[space]") {
  Space space({.max_pairs = 6000});
  space.add(std::vector<Collider>(5000, {Circle{{50, 50}, 1}, bullets}));
  for (int at = 0; at < 100; ++at) space.add({Circle{{10.0F * at, 50}, 2}, enemies});
  CHECK(space.pairs(bullets, enemies).size() == 5000);
  CHECK_THAT(refusal([&] { return space.pairs(bullets, bullets); }), mentions("max_pairs"));
}

TEST_CASE("Many colliders move or go all together, or not at all", "[space]") {
  World world({.size = {10, 10}, .boundary = Boundary::periodic});
  Space& space = world.obstacles();
  const auto ids = space.add(std::vector<Collider>{{Circle{{2, 2}, 1}}, {Rect{5, 5, 2, 2}}});
  const auto position = [&](int which) { return position_of(space.get(ids[which]).shape); };
  const std::vector<Vec2> across_the_edge{{1, 1}, {9, 4}};
  CHECK_THAT(refusal([&] { space.move_to(ids, across_the_edge); }), mentions("periodic"));
  CHECK_THAT(refusal([&] { space.move_by(ids, across_the_edge); }), mentions("periodic"));
  CHECK_THAT(refusal([&] { space.remove(std::vector{ids[0], ids[0]}); }), mentions("twice"));
  CHECK(position(0) == Vec2{2, 2});

  space.move_to(ids, std::vector<Vec2>{{3, 3}, {6, 1}});
  space.move_by(ids, std::vector<Vec2>{{1, 0}, {0, 2}});
  CHECK(position(0) == Vec2{4, 3});
  CHECK(position(1) == Vec2{6, 3});
  space.remove(ids);
  CHECK(space.size() == 0);
}

}  // namespace carom::test
