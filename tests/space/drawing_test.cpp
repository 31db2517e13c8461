#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {

TEST_CASE("A drawing has each shape's outline, and the contacts that are asked for", "[space]") {
  Space space;
  const ColliderId ball = space.add({Circle{{-1, 5}, 2}, 2});
  space.add({Rect{0, 0, 10, 10}});
  space.add({PlacedMask{picture({"#.", "##"}), {50, 50}, 2}});
  const Drawing all = space.draw({.contacts_of = 2});
  REQUIRE(all.circles.size() == 1);
  CHECK(all.circles[0].id == ball);
  REQUIRE(all.lines.size() == 4 + 6);
  CHECK(all.lines[4].figure == Segment{{50, 50}, {52, 50}});
  REQUIRE(all.contacts.size() == 1);
  CHECK(all.contacts[0].point == Vec2{0, 5});
  CHECK(all.cells.empty());

  const Drawing some = space.draw({.region = Rect{40, 40, 20, 20}, .contacts_of = 2});
  CHECK(some.lines.size() == 6);
  CHECK(some.contacts.empty());
  CHECK(space.draw({.layers = 2}).lines.empty());
}

TEST_CASE("The cells that are drawn hold the centres, and have the size that was set", "[space]") {
  Space space({.cell_size = 10});
  for (const float x : {1.0F, 2.0F, 15.0F}) space.add({Circle{{x, 5}, 1}});
  const std::vector<Rect> cells = space.draw({.cells = true}).cells;
  REQUIRE(cells.size() == 2);
  CHECK_THAT(cells[0].width, WithinRel(10, 0.07));
  CHECK((overlaps(cells[0], Vec2{2, 5}) && overlaps(cells[1], Vec2{15, 5})));
}

TEST_CASE("Cells suit a dense cluster among many scattered colliders", "[space]") {
  ShapeMaker maker(1);
  Space space;
  for (int count = 0; count < 3000; ++count)
    space.add({Circle{maker.vector(count < 1000 ? 40 : 1e4F), 0.5F}});
  CHECK(space.draw({.region = Rect{-40, -40, 80, 80}, .cells = true}).cells.size() > 1000 / 48);
}

TEST_CASE("An SVG fits the drawing to its page, either way up", "[space]") {
  Space space;
  space.add({Segment{{0, 0}, {2e-6F, 1e-6F}}});
  CHECK_THAT(to_svg(space.draw()), mentions(R"(viewBox="0 0 1020 520")"));
  CHECK_THAT(to_svg(space.draw()), mentions(R"(<line x1="10" y1="10" x2="1010" y2="510")"));
  CHECK_THAT(to_svg(space.draw(), {.y_up = true}),
             mentions(R"(<line x1="10" y1="510" x2="1010" y2="10")"));
  CHECK_THAT(to_svg({}), mentions("</svg>"));
}

}  // namespace carom::test
