#include <fstream>
#include <limits>
#include <sstream>

#include "geometry/bitmap.hpp"
#include "geometry/mask_kernels.hpp"
#include "platform/dispatch.hpp"
#include "support/shapes.hpp"
#include "support/test.hpp"

namespace carom::test {
namespace {

/// The pixels of `own` that both have, row by row.
std::vector<Pixel> shared_pixels(const Mask& own, const Mask& other, Pixel offset) {
  std::vector<Pixel> shared;
  for (int y = 0; y < own.height(); ++y) {
    for (int x = 0; x < own.width(); ++x) {
      if (own.at({x, y}) && other.at({x - offset.x, y - offset.y})) shared.push_back({x, y});
    }
  }
  return shared;
}

std::vector<Shape> pixels_of(const PlacedMask& placed) {
  std::vector<Shape> pixels;
  for (const Pixel pixel : shared_pixels(placed.mask, placed.mask, {})) {
    const Vec2 corner = placed.corner + Vec2(pixel.x, pixel.y) * placed.pixel_size;
    pixels.emplace_back(Rect{corner.x, corner.y, placed.pixel_size, placed.pixel_size});
  }
  return pixels;
}

Mask read_mask(std::istream& line) {
  int width = 0;
  int height = 0;
  std::string digits;
  line >> width >> height >> digits;
  std::vector<std::uint8_t> alpha;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    alpha.push_back(std::stoi(digits.substr(at, 2), nullptr, 16));
  return Mask::from_alpha(alpha, width, height);
}

}  // namespace

TEST_CASE("Rectangles and masks give pygame's answers", "[geometry]") {
  std::ifstream file(CAROM_TESTS "/geometry/pygame_answers.txt");
  int answers = 0;
  for (std::string text; std::getline(file, text);) {
    std::istringstream line(text);
    std::string kind;
    int answer = -1;
    line >> kind;
    if (kind == "#") continue;
    CAPTURE(++answers);
    if (kind == "rect") {
      Rect a;
      Rect b;
      line >> a.x >> a.y >> a.width >> a.height >> b.x >> b.y >> b.width >> b.height >> answer;
      REQUIRE(overlaps(a, b) == (answer == 1));
    } else {
      const Mask a = read_mask(line);
      const Mask b = read_mask(line);
      Pixel offset;
      line >> offset.x >> offset.y >> answer;
      REQUIRE(a.overlap_area(b, offset) == answer);
      REQUIRE(overlaps(PlacedMask{a}, PlacedMask{b, Vec2(offset.x, offset.y)}) == (answer > 0));
    }
  }
  CHECK(answers >= 100);
}

TEST_CASE("A pixel is set above the threshold, in alpha or RGBA with any stride", "[geometry]") {
  const std::vector<std::uint8_t> alpha{127, 128, 9, 255, 0};
  CHECK(Mask::from_alpha(alpha, 2, 2, {.stride = 3}) == picture({".#", "#."}));
  CHECK(Mask::from_alpha(alpha, 5, 1, {.threshold = 8}) == picture({"####."}));
  const std::vector<std::uint8_t> rgba{255, 255, 255, 0, 0, 0, 0, 200};
  CHECK(Mask::from_rgba(rgba, 1, 2) == picture({".", "#"}));
  CHECK(Mask::from_rgba(rgba, 2, 1) != picture({"#."}));
  CHECK(Mask::from_alpha({}, 0, 7).count() == 0);
}

TEST_CASE("A bad image is refused", "[geometry]") {
  const std::vector<std::uint8_t> bytes(15);
  CHECK_THAT(refusal([&] { return Mask::from_alpha(bytes, 4, 4); }), mentions("15 bytes"));
  CHECK_THAT(refusal([&] { return Mask::from_rgba(bytes, 2, 2); }), mentions("15 bytes"));
  CHECK_THAT(refusal([&] { return Mask::from_alpha(bytes, -1, 4); }), mentions("-1 by 4"));
  CHECK_THAT(refusal([&] { return Mask::from_alpha(bytes, 4, 2, {.stride = 3}); }),
             mentions("stride is 3"));
  CHECK_THAT(refusal([&] { return Mask::from_alpha(bytes, 4, 3, {.stride = SIZE_MAX / 2 + 1}); }),
             mentions("15 bytes"));
  CHECK_THAT(refusal([&] { return Mask::from_alpha(bytes, 1, 1, {.threshold = 256}); }),
             mentions("threshold is 256"));
}

TEST_CASE("Two masks share just the pixels that a double loop finds, at any offset", "[geometry]") {
  ShapeMaker maker(1);
  const float share = GENERATE(0.02F, 0.6F);
  int overlapping = 0;
  for (int count = 0; count < 300; ++count) {
    const Mask own = maker.mask(1 + maker.below(200), 1 + maker.below(40), share);
    const Mask other = maker.mask(1 + maker.below(200), 1 + maker.below(40), share);
    const Pixel offset{count % 4 == 0 ? 64 * (maker.below(5) - 2) : maker.below(260) - 130,
                       maker.below(40) - 20};
    const std::vector<Pixel> shared = shared_pixels(own, other, offset);
    REQUIRE(own.overlap_area(other, offset) == std::ssize(shared));
    REQUIRE(own.overlaps(other, offset) == !shared.empty());
    REQUIRE(own.first_overlap(other, offset) ==
            (shared.empty() ? std::nullopt : std::optional(shared[0])));
    overlapping += shared.empty() ? 0 : 1;
  }
  CHECK(overlapping > 30);
  CHECK(!picture({"#"}).overlaps(
      picture({"#"}), {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()}));
}

TEST_CASE("Every SIMD level finds and counts the same pixels", "[geometry]") {
  using namespace detail::geometry;
  std::vector<std::uint64_t> own(1000 + Bitmap::padding);
  const std::vector<std::uint64_t> left(own.size(), 0xff00);
  const std::vector<std::uint64_t> right(own.size(), 1);
  std::fill(own.begin() + 37, own.begin() + 1000, ~std::uint64_t{0});
  const Overlay overlay{own.data(), left.data(), right.data(), 12, 1000};
  const auto& kernel = detail::kernels<MaskKernels>(GENERATE(from_range(simd_levels())));
  CHECK(kernel.count_shared(overlay) == 5 * (1000 - 37));
  CHECK(kernel.first_shared(overlay).row == 37);
  CHECK(kernel.first_shared(overlay).pixels == ((std::uint64_t{1} << 52U) | 15U));
}

TEST_CASE("A placed mask overlaps just what one of its pixels does", "[geometry]") {
  ShapeMaker maker(1, GENERATE(false, true));
  const Touching touching = GENERATE(Touching::ignored, Touching::counts);
  for (int count = 0; count < 2000; ++count) {
    const auto placed = std::get<PlacedMask>(maker.shape(4, 2, 4));
    const Shape other = maker.any(3, 4);
    const bool expected = std::ranges::any_of(
        pixels_of(placed), [&](const Shape& pixel) { return overlaps(pixel, other, touching); });
    CAPTURE(other.index());
    REQUIRE(overlaps(placed, other, touching) == expected);
    REQUIRE(overlaps(other, placed, touching) == expected);
  }
}

TEST_CASE("A mask knows its count and its bounds", "[geometry]") {
  const Mask mask = picture({"....", "..#.", ".#..", ".#.."});
  CHECK(mask.count() == 3);
  CHECK(mask.bounds() == Rect{1, 1, 2, 3});
  CHECK(Mask().bounds() == Rect{});
}

TEST_CASE("An outline has a loop for each island and each hole", "[geometry]") {
  using Loop = std::vector<Vec2>;
  CHECK(picture({"###.", "#.#.", "###.", "...#"}).outline() ==
        std::vector<Loop>{{{0, 0}, {3, 0}, {3, 3}, {0, 3}},
                          {{2, 1}, {1, 1}, {1, 2}, {2, 2}},
                          {{3, 3}, {4, 3}, {4, 4}, {3, 4}}});

  const Mask noise = ShapeMaker(1).mask(70, 30, 0.6F);
  double area = 0;
  for (const Loop& loop : noise.outline()) {
    for (std::size_t at = 0; at < loop.size(); ++at) {
      const Vec2 next = loop[(at + 1) % loop.size()];
      area += (loop[at].x * next.y - loop[at].y * next.x) / 2;
    }
  }
  CHECK(area == noise.count());
}

}  // namespace carom::test
