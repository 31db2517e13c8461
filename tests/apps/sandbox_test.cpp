#include <numbers>

#include "apps/sandbox/address.hpp"
#include "apps/sandbox/controls.hpp"
#include "apps/sandbox/words.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

using namespace sandbox;

constexpr Vec2 canvas{1000, 700};

double fullness(const World& world) {
  double area = 0;
  for (const float radius : world.particles().radius) area += std::numbers::pi * radius * radius;
  return area / world.options().size.x / world.options().size.y;
}

Scene scene_of(const std::vector<Particle>& particles) {
  return {world_of({.size = {100, 70}}, particles)};
}

Scene example(const std::string& name) { return read_scene(CAROM_EXAMPLES "/" + name + ".toml"); }

void let_pass(Sandbox& box, int seconds) {
  for (int done = 0; done < 10 * seconds; ++done) box.frame(0.1, canvas, 1);
}

}  // namespace

TEST_CASE("The frame rate changes neither the step nor the result", "[apps]") {
  const int rate = GENERATE(128, 256, 1024);
  Sandbox box(scene_of({ball({10, 10}, {30, 20}), ball({25, 20})}));
  for (int done = 0; done < rate; ++done) box.frame(1.0 / rate, canvas, 1);
  const World& world = box.simulation.world();
  World plain = scene_of({ball({10, 10}, {30, 20}), ball({25, 20})}).world;
  run(plain, 60, frame);
  CHECK(world.steps() == 60);
  CHECK(world.state_hash() == plain.state_hash());
}

TEST_CASE("A box that would be over half full grows, and the view follows", "[apps]") {
  Sandbox box(default_scene());
  const World& world = box.simulation.world();
  press_key(box, "P", false);
  CHECK((world.size() == 3100 && world.options().size == Vec2{1200, 800}));
  box.frame(0, canvas, 1);
  box.camera.zoom({}, 3);

  press_key(box, "P", true);
  box.frame(0, canvas, 1);
  CHECK(world.size() == 13'100);
  CHECK_THAT(fullness(world), WithinAbs(0.35, 0.02));
  CHECK(box.camera.visible().width > world.options().size.x);

  press_key(box, "R", false);
  CHECK(world.state_hash() == default_scene().world.state_hash());
}

TEST_CASE("Testing all pairs gives way to the grid before it stalls", "[apps]") {
  Sandbox box(default_scene());
  press_key(box, "G", false);
  REQUIRE(box.simulation.world().options().broadphase == Broadphase::brute);
  for (int press = 0; press < 2; ++press) press_key(box, "P", true);
  press_key(box, "N", false);
  CHECK(box.simulation.world().options().broadphase == Broadphase::grid);
  CHECK_THAT(box.simulation.notice(), StartsWith("Back to the grid"));
}

TEST_CASE("A drag pushes away the disks under it, and no others", "[apps]") {
  Sandbox box(scene_of({ball({52, 35}), ball({50, 33}), ball({80, 35})}));
  box.frame(0, canvas, 1);
  box.press(0, Pointer::left_button, canvas / 2);
  box.frame(1.5 / 60, canvas, 1);
  const World& world = box.simulation.world();
  CHECK((disk(world, 0).velocity.x > 0 && disk(world, 1).velocity.y < 0));
  CHECK(disk(world, 2).velocity == Vec2{});
}

TEST_CASE("A zoom and a pan keep the world under the pointer", "[apps]") {
  Sandbox box(scene_of({}));
  box.frame(0, canvas, 1);
  const Vec2 held = box.camera.in_world({200, 100});
  box.camera.zoom({200, 100}, 4);
  box.press(0, Pointer::other_button, {200, 100});
  box.gestures.move(0, {500, 600}, box.camera);
  box.frame(0, canvas, 1);
  CHECK(length(box.camera.in_world({500, 600}) - held) < 1e-3);
  CHECK_THAT(box.camera.scale(), WithinRel(4 * 9.5, 1e-5));
}

TEST_CASE("An elastic gas of mixed masses comes to the plot's Maxwell curve", "[apps]") {
  Sandbox box({gas(3000, {}), gas_dt});
  box.take_steps(150);
  const Plots& plots = box.plots();
  double apart = 0;
  for (std::size_t bin = 0; bin < Plots::bins; ++bin)
    apart += std::abs(plots.speeds[bin] - plots.maxwell[bin]);
  CHECK(apart < 0.15);
  CHECK_THAT(plots.energies.back().total, WithinRel(plots.energies.front().total, 1e-4));
}

TEST_CASE("A step that is refused pauses, and says why", "[apps]") {
  Scene crowded{world_of({.size = {100, 70}, .max_pairs = 1}, std::vector(9, ball({10, 10})))};
  Sandbox box(std::move(crowded));
  box.frame(0.1, canvas, 1);
  CHECK(box.simulation.is_paused());
  CHECK_THAT(box.message(), mentions("max_pairs"));
  let_pass(box, 7);
  CHECK(box.message().empty());
}

TEST_CASE("New disks stay out of an hourglass's sealed corners, and its box stays", "[apps]") {
  Sandbox box(example("hourglass"));
  const World& world = box.simulation.world();
  press_key(box, "P", false);
  CHECK(world.size() == 3100);
  press_key(box, "P", true);
  CHECK((world.size() > 5000 && world.options().size == Vec2{400, 800}));
  CHECK_THAT(box.message(), StartsWith("There was room for"));
  CHECK(world.query(Polygon{{{0, 580}, {180, 410}, {180, 390}, {0, 220}}}).empty());
  CHECK(world.query(Polygon{{{400, 580}, {220, 410}, {220, 390}, {400, 220}}}).empty());
}

TEST_CASE("New disks stay out of rings of linked disks", "[apps]") {
  Sandbox box(example("blobs"));
  const World& world = box.simulation.world();
  press_key(box, "P", true);
  CHECK(world.size() > 100);
  for (std::uint32_t first = 0; first < 64; first += 16) {
    const Vec2 middle = (disk(world, first).position + disk(world, first + 8).position) / 2;
    CHECK(world.query(Circle{middle, 40}).empty());
  }
}

TEST_CASE("A link's disks do not depend on its broad phase, nor its gravity pass the slider's end",
          "[apps]") {
  const auto state_at = [](const std::string& address) {
    Sandbox box(scene_of({ball({10, 10})}));
    go_to(box, address);
    while (box.simulation.goal()) box.frame(0, canvas, 1);
    return box.simulation.world().state_hash();
  };
  CHECK(state_at("steps=2#0,broadphase,0;0,gravity,1e30;1,add,10") ==
        state_at("steps=2#0,gravity,140;1,add,10"));
}

TEST_CASE("The solver that would crush a pile is chosen only after a warning", "[apps]") {
  Sandbox box(example("ramp"));
  const WorldOptions& options = box.simulation.world().options();
  press_key(box, "S", false);
  press_key(box, "S", false, Press::repeated);
  CHECK(options.solver == Solver::continuous);
  CHECK_THAT(box.message(), mentions("crush"));
  press_key(box, "S", false);
  CHECK(options.solver == Solver::discrete);

  Sandbox flying(default_scene());
  press_key(flying, "S", false);
  CHECK(flying.simulation.world().options().solver == Solver::discrete);
}

TEST_CASE("A key that is held steps again, but pauses only once", "[apps]") {
  Sandbox box(scene_of({}));
  press_key(box, "Space", false);
  press_key(box, "Space", false, Press::repeated);
  CHECK(box.simulation.is_paused());
  press_key(box, "N", false, Press::repeated);
  CHECK(box.simulation.steps() == 1);
}

TEST_CASE("A button is shown only where it acts", "[apps]") {
  const auto [scene, shown] =
      GENERATE(table<std::string, std::string>({{"ground", "digs force continuous "},
                                                {"blobs", "force links "},
                                                {"billiards", "obstacles continuous "}}));
  const Sandbox box(example(scene));
  std::string found;
  for (const Button& button : buttons()) {
    const std::string label = std::string(button.label()) + " ";
    const bool is_asked = std::string_view("digs force obstacles links continuous ").find(label) !=
                          std::string_view::npos;
    if (is_asked && button.is_shown(box)) found += label;
  }
  CHECK(found == shown);
}

TEST_CASE("A tap adds disks however quick it is, and a pinch adds none", "[apps]") {
  Sandbox box(scene_of({}));
  box.tool = Tool::add;
  box.frame(0, canvas, 1);
  const float scale = box.camera.scale();
  box.press(1, Pointer::finger, {400, 350});
  // A slow frame comes between the two fingers.
  box.frame(0.3, canvas, 1);
  box.press(2, Pointer::finger, {600, 350});
  box.gestures.move(1, {300, 350}, box.camera);
  box.gestures.move(2, {700, 350}, box.camera);
  box.gestures.release(2);
  let_pass(box, 1);
  box.gestures.release(1);
  let_pass(box, 1);
  CHECK(box.simulation.world().size() == 0);
  CHECK_THAT(box.camera.scale(), WithinRel(2 * scale, 1e-5F));
  CHECK(length(box.camera.centre() - Vec2{50, 35}) < 1e-3);

  box.press(3, GENERATE(Pointer::finger, Pointer::left_button), canvas / 2);
  box.gestures.release(3);
  let_pass(box, 1);
  const std::size_t added = box.simulation.world().size();
  let_pass(box, 1);
  CHECK((added > 0 && box.simulation.world().size() == added));
}

TEST_CASE("A drag digs all along its way", "[apps]") {
  Sandbox box(example("ground"));
  box.frame(0, canvas, 1);
  const Vec2 from{300, 620};
  const Vec2 to{700, 620};
  const Segment way{box.camera.in_world(from), box.camera.in_world(to)};
  const Space& ground = box.simulation.world().obstacles();
  REQUIRE(!ground.query(way).empty());
  box.press(0, Pointer::left_button, from);
  box.gestures.move(0, to, box.camera);
  box.frame(0, canvas, 1);
  CHECK(ground.query(way).empty());
  CHECK(!ground.query(moved(way, {0, 30})).empty());
}

TEST_CASE("An address brings back the same bits and the same view", "[apps]") {
  Sandbox box(example(GENERATE("ramp", "ground", "billiards")));
  for (const char* const key : {"P", "T", "C", "2", "T", "T"}) {
    press_key(box, key, false);
    box.frame(0, canvas, 1);
    box.press(0, Pointer::left_button, {300, 280});
    box.frame(0.03, canvas, 1);
    box.gestures.move(0, {420, 300}, box.camera);
    box.frame(0.03, canvas, 1);
    box.gestures.cancel();
    sliders()[1].set(box.simulation, 0.123456F);
  }
  box.frame(0, canvas, 1);
  const std::string address = address_of(box);
  const Rect seen = box.camera.visible();
  const std::uint64_t hash = box.simulation.world().state_hash();

  box.reset();
  box.colouring = Colouring::density;
  box.overlays = {};
  go_to(box, address);
  while (box.simulation.goal()) box.frame(0, canvas, 1);
  CHECK(box.simulation.is_paused());
  CHECK(box.simulation.world().state_hash() == hash);
  CHECK(box.overlays.contacts);
  CHECK_THAT(box.camera.visible().x, WithinAbs(seen.x, 1e-4 * seen.width));
}

TEST_CASE("A far goal is hurried to in slices, and a pause ends that", "[apps]") {
  Sandbox box(scene_of({ball({10, 10})}));
  go_to(box, "steps=999999999999#999999999998,add,100");
  box.frame(0, canvas, 1);
  CHECK_THAT(box.message(), mentions("of 999,999,999,999"));
  press_key(box, "Space", false);
  CHECK((box.simulation.steps() > 0 && box.simulation.is_paused() && !box.simulation.goal()));
}

TEST_CASE("A bad address is refused with its cause, and changes nothing", "[apps]") {
  const auto [address, cause] =
      GENERATE(table<std::string, std::string>({{"steps=-1", "steps is \"-1\""},
                                                {"steps=5&colour=pink", "one of: density speed"},
                                                {"view=0,0,0,1", "view is"},
                                                {"view=0,0,nan,1", "view is"},
                                                {"steps=5#1,add,1e9", "at \"1,add,1e9\""},
                                                {"steps=5#1,dig,1,2", "cut short"},
                                                {"steps=5#2,add,1;1,add,1", "at \"1,add,1\""}}));
  Sandbox box(scene_of({}));
  CHECK_THAT(refusal([&] { go_to(box, "contacts=on&" + address); }), mentions(cause));
  CHECK((!box.overlays.contacts && !box.simulation.goal()));
}

TEST_CASE("A stack's loads are its weights, and it is seen to fall asleep", "[apps]") {
  const std::vector<Particle> stack{{.position = {5, 1}, .radius = 1, .mass = 1},
                                    {.position = {5, 3}, .radius = 1, .mass = 1}};
  Sandbox box({world_of({.size = {10, 10}, .gravity = {0, -10}, .restitution = 0}, stack)});
  box.colouring = Colouring::sleep;
  const auto is_shown_as = [&](std::string_view meaning) {
    box.frame(0, canvas, 1);
    const std::vector<Swatch>& swatches = box.sketch().legend.swatches;
    return box.sketch().disks.at(0).colour.red ==
           std::ranges::find(swatches, meaning, &Swatch::meaning)->colour.red;
  };
  CHECK(is_shown_as("awake"));
  box.take_steps(300);
  CHECK(is_shown_as("asleep"));
  Loads loads;
  loads.measure(box.simulation.world());
  CHECK_THAT(loads.of_disks[0], WithinRel(20.0F + 10, 0.01F));
  CHECK_THAT(loads.of_disks[1], WithinRel(10.0F, 0.01F));
}

TEST_CASE("Disks and links that cross a periodic edge are drawn on both sides", "[apps]") {
  World world = world_of({.size = {100, 70}, .boundary = Boundary::periodic},
                         {{.position = {0.5F, 0.5F}, .radius = 1, .spin = 3}, ball({95, 5})});
  world.link({world.id(0), world.id(1)});
  Sandbox box({std::move(world)});
  box.take_steps(30);
  box.frame(0, canvas, 1);
  CHECK(box.sketch().disks.size() == 5);
  CHECK_THAT(box.simulation.angles()[0], WithinRel(1.5F, 1e-4F));
  REQUIRE(box.sketch().over_disks.size() == 2);
  for (const Stroke& half : box.sketch().over_disks)
    CHECK_THAT(length(half.to - half.from), WithinRel(length({5.5F, 4.5F}), 1e-3F));
}

TEST_CASE("Numbers are shown with three digits", "[apps]") {
  CHECK(rounded(0.012345) == "0.0123");
  CHECK(rounded(-12'345) == "-12,300");
  CHECK(rounded(999'999) == "1e6");
  CHECK(rounded(4.567e-9) == "4.57e-9");
  CHECK(rounded(99.96) == "100");
  CHECK(grouped(1'234'567) == "1,234,567");
}

}  // namespace carom::test
