// The index against testing all pairs.

#include <future>

#include "support/shapes.hpp"
#include "support/test.hpp"
#include "support/threads.hpp"

namespace carom::test {
namespace {

/// Mostly small, with some giants, some long thin ones and some far away.
Collider random_collider(ShapeMaker& maker, int layer_sets) {
  const auto layer = static_cast<Layers>(1 + maker.below(layer_sets));
  const Vec2 at = maker.vector(40);
  switch (maker.below(40)) {
    case 0: return {maker.any(40, 64), layer};
    case 1: return {Rect{at.x, at.y, 90, 0.5F}, layer};
    case 2: return {Rect{at.x, at.y - 40, 1, 70}, layer};
    case 3: return {moved(maker.any(4, 4), {1e5F, -1e5F}), layer};
    default: return {maker.any(40, 4), layer};
  }
}

void change_some(Space& space, ShapeMaker& maker, int count, int layer_sets) {
  std::vector<ColliderId> ids = space.ids();
  for (; count > 0; --count) {
    ColliderId& id = ids[maker.below(static_cast<int>(ids.size()))];
    switch (maker.below(5)) {
      case 0:
        space.remove(id);
        id = space.add(random_collider(maker, layer_sets));
        break;
      case 1: space.set(id, random_collider(maker, layer_sets)); break;
      case 2: space.set_shape(id, maker.any(40, 4)); break;
      case 3: space.move_to(id, maker.vector(40)); break;
      default: space.move_by(id, maker.vector(2));
    }
  }
}

std::vector<ColliderPair> all_pairs(const Space& space, Layers first, Layers second) {
  std::vector<std::pair<ColliderId, Collider>> others;
  for (const ColliderId id : space.ids(second)) others.emplace_back(id, space.get(id));
  std::vector<ColliderPair> pairs;
  for (const ColliderId id : space.ids(first)) {
    const Collider own = space.get(id);
    for (const auto& [other_id, other] : others) {
      const bool fits_reversed = (own.layer & second) != 0 && (other.layer & first) != 0;
      if (fits_reversed && other_id <= id) continue;
      if (overlaps(own.shape, other.shape, space.options().touching))
        pairs.push_back({id, other_id});
    }
  }
  return pairs;
}

void check_searches(const Space& space, const Shape& shape, Vec2 motion, Layers layers) {
  std::vector<ColliderId> overlapping;
  std::vector<std::pair<float, ColliderId>> struck;
  for (const ColliderId id : space.ids(layers)) {
    const Shape other = space.get(id).shape;
    if (overlaps(shape, other, space.options().touching)) overlapping.push_back(id);
    if (const auto hit = sweep(shape, motion, other)) struck.emplace_back(hit->fraction, id);
  }
  std::sort(struck.begin(), struck.end());
  REQUIRE(space.query(shape, layers) == overlapping);

  std::vector<std::pair<float, ColliderId>> found;
  for (const ColliderCastHit& hit : space.cast_all(shape, motion, layers))
    found.emplace_back(hit.fraction, hit.id);
  REQUIRE(found == struck);
  REQUIRE(space.cast(shape, motion, layers).value_or(ColliderCastHit{}).id ==
          (struck.empty() ? ColliderId{} : struck[0].second));
}

Space random_space(ShapeMaker& maker, int count, int layer_sets, const SpaceOptions& options = {}) {
  Space space(options);
  for (; count > 0; --count) space.add(random_collider(maker, layer_sets));
  return space;
}

}  // namespace

TEST_CASE("Searches find just what testing every collider finds, as colliders change", "[space]") {
  const auto [on_lattice, layer_sets, cell_size] = GENERATE(table<bool, int, float>(
      {{false, 1, 0}, {true, 1, 0}, {true, 3, 0.01F}, {false, 3, 30}, {true, 100, 0}}));
  ShapeMaker maker(layer_sets, on_lattice);
  const int sets = layer_sets;
  Space space = random_space(
      maker, 700, sets,
      {.touching = sets == 3 ? Touching::counts : Touching::ignored, .cell_size = cell_size});
  for (const int changes : {0, 5, 40, 40, 1, 300, 2000}) {
    change_some(space, maker, changes, sets);
    for (int count = 0; count < 15; ++count) {
      const float reach = count % 3 == 0 ? 1e6F : count * 10.0F;
      const Vec2 motion =
          count % 4 == 0 ? Vec2{maker.number(-reach, reach), 0} : maker.vector(reach);
      check_searches(space, random_collider(maker, 1).shape, motion,
                     count % 2 == 0 ? all_layers : 1);
    }
    const Layers second = changes == 40 ? 2 : 3;
    REQUIRE(space.pairs(1, second) == all_pairs(space, 1, second));
  }
}

TEST_CASE("They do so at any scale, and far from the origin", "[space]") {
  const auto [unit, far] =
      GENERATE(table<float, float>({{1e-9F, 0}, {1e9F, 0}, {1, 3e6F}, {1e10F, 9e7F}}));
  ShapeMaker maker(1);
  const auto shape = [&] { return moved(maker.any(30 * unit, 4 * unit), {far * unit, 0}); };
  Space space;
  for (int count = 0; count < 500; ++count) space.add({shape()});
  CHECK(space.pairs(1, 1) == all_pairs(space, 1, 1));
  for (int count = 0; count < 40; ++count)
    check_searches(space, shape(), maker.vector(50 * unit), 1);
}

TEST_CASE("Pairs are the same on any thread count and SIMD level", "[space]") {
  const auto pairs = [](const SpaceOptions& options) {
    ShapeMaker maker(1);
    Space space(options);
    for (int count = 0; count < 9000; ++count)
      space.add({maker.shape(1 + count % 3, 200, 4), 1U << (count % 2)});
    return space.pairs(1, 3);
  };
  const auto expected = pairs({.threads = 1});
  CHECK(expected.size() > 1000);
  with_threads(5, [&] { CHECK(pairs({}) == expected); });
  for (const Simd level : simd_levels()) CHECK(pairs({.simd = level}) == expected);
}

TEST_CASE("Many threads may search at once, also straight after a change", "[space]") {
  ShapeMaker maker(1);
  Space space = random_space(maker, 1500, 3);
  for (int turn = 0; turn < 5; ++turn) {
    change_some(space, maker, 200, 3);
    const auto search = [&](Layers layers) {
      return std::pair(space.query(Circle{{}, 30}, layers), space.pairs(layers, 1));
    };
    std::vector<std::future<decltype(search(1))>> others;
    for (const Layers layers : {1, 2, 3})
      others.push_back(std::async(std::launch::async, search, layers));
    for (const Layers layers : {1, 2, 3}) CHECK(others[layers - 1].get() == search(layers));
  }
}

}  // namespace carom::test
