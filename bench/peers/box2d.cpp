#include <array>

#include <box2d/box2d.h>

#include "contest.hpp"

namespace carom::bench {
namespace {

/// It is tuned for things of 0.1 to 10 metres.
constexpr float metres = 0.1F;

b2Vec2 in_metres(Vec2 vector) { return {vector.x * metres, vector.y * metres}; }

template <int velocity_iterations, int position_iterations>
class Box2d {
 public:
  explicit Box2d(const Contest& contest) : contest_(contest), world_(in_metres(contest.gravity)) {
    world_.SetContinuousPhysics(false);
    const auto add = [&](const b2BodyDef& definition, const b2Shape& shape, float density) {
      b2FixtureDef fixture;
      fixture.shape = &shape;
      fixture.density = density;
      fixture.friction = 0;
      fixture.restitution = contest.restitution;
      fixture.restitutionThreshold = 0;
      b2Body* const body = world_.CreateBody(&definition);
      body->CreateFixture(&fixture);
      return body;
    };

    // Each wall is a copy of the box, next to it.
    const b2Vec2 half = in_metres(contest.size / 2);
    for (const auto [x, y] : std::array<Vec2, 4>{{{-1, 1}, {3, 1}, {1, -1}, {1, 3}}}) {
      b2PolygonShape wall;
      wall.SetAsBox(half.x, half.y, {half.x * x, half.y * y}, 0);
      add({}, wall, 0);
    }
    for (const Particle& disk : contest.disks) {
      b2BodyDef definition;
      definition.type = b2_dynamicBody;
      definition.position = in_metres(disk.position);
      definition.linearVelocity = in_metres(disk.velocity);
      definition.fixedRotation = true;
      b2CircleShape circle;
      circle.m_radius = disk.radius * metres;
      bodies_.push_back(add(definition, circle, disk.mass / Particle{.radius = disk.radius}.mass));
    }
  }

  static std::string label() { return "Box2D " CAROM_BOX2D_VERSION; }
  void step() { world_.Step(contest_.dt, velocity_iterations, position_iterations); }

  [[nodiscard]] std::vector<Particle> disks() const {
    std::vector<Particle> all = contest_.disks;
    for (std::size_t at = 0; at < all.size(); ++at) {
      const b2Body& body = *bodies_[at];
      all[at].position = Vec2{body.GetPosition().x, body.GetPosition().y} / metres;
      all[at].velocity = Vec2{body.GetLinearVelocity().x, body.GetLinearVelocity().y} / metres;
    }
    return all;
  }

 private:
  const Contest& contest_;
  b2World world_;
  std::vector<b2Body*> bodies_;
};

// At its fastest, and with the iterations that its manual suggests.
const bool is_registered =
    register_engine<Box2d<1, 1>>("box2d_quick") && register_engine<Box2d<8, 3>>("box2d");

}  // namespace
}  // namespace carom::bench
