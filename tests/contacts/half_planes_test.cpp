#include "contacts/half_planes.hpp"

#include "geometry/convex.hpp"
#include "platform/random.hpp"
#include "support/test.hpp"

namespace carom::test {

using detail::HalfPlane;

TEST_CASE("A projection onto half-planes is the nearest vector that they all allow", "[contacts]") {
  using namespace detail::geometry;
  detail::Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec2d allowed = widened(random.direction()) * 2.0;
    std::vector<HalfPlane> planes(1 + trial % 6);
    for (HalfPlane& plane : planes) {
      plane.normal = unit(widened(random.direction()));
      plane.least = dot(plane.normal, allowed) - random.uniform(0, 1);
    }
    const Vec2d vector = widened(random.direction()) * 3.0;
    const Vec2d result = project(vector, planes).value_or(Vec2d{NAN, NAN});

    // The conditions of Karush, Kuhn and Tucker.
    Vec2d pushed = vector;
    for (const HalfPlane& plane : planes) {
      const double room = dot(plane.normal, result) - plane.least;
      REQUIRE(room > -1e-5);
      REQUIRE(plane.multiplier >= 0);
      REQUIRE_THAT(plane.multiplier * room, WithinAbs(0, 1e-5));
      pushed = pushed + plane.normal * plane.multiplier;
    }
    REQUIRE(length(pushed - result) < 1e-5);
  }
}

TEST_CASE("Half-planes that exclude each other allow no vector", "[contacts]") {
  std::array<HalfPlane, 2> planes{{{{1, 0}, 1}, {{-1, 0}, 1}}};
  CHECK_FALSE(project({0, 0}, planes));
}

}  // namespace carom::test
