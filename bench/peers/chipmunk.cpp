#include <array>

#include <chipmunk/chipmunk.h>

#include "contest.hpp"

namespace carom::bench {
namespace {

template <int iterations>
class Chipmunk {
 public:
  explicit Chipmunk(const Contest& contest) : contest_(contest), space_(cpSpaceNew()) {
    // For disks of about one size, its spatial hash is faster than its tree.
    constexpr double cell = 20;
    cpSpaceUseSpatialHash(space_, cell, 10 * static_cast<int>(contest.disks.size()));
    cpSpaceSetIterations(space_, iterations);
    cpSpaceSetGravity(space_, cpv(contest.gravity.x, contest.gravity.y));

    // Thick walls, so that a pile presses no disk through them.
    constexpr double half = 20;
    const double right = double{contest.size.x} + half;
    const double top = double{contest.size.y} + half;
    const std::array corners{cpv(-half, -half), cpv(right, -half), cpv(right, top),
                             cpv(-half, top)};
    for (std::size_t at = 0; at < corners.size(); ++at) {
      add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corners[at],
                            corners[(at + 1) % corners.size()], half));
    }
    for (const Particle& disk : contest.disks) {
      cpBody* const body =
          bodies_.emplace_back(cpSpaceAddBody(space_, cpBodyNew(disk.mass, INFINITY)));
      cpBodySetPosition(body, cpv(disk.position.x, disk.position.y));
      cpBodySetVelocity(body, cpv(disk.velocity.x, disk.velocity.y));
      add(cpCircleShapeNew(body, disk.radius, cpvzero));
    }
  }
  Chipmunk(const Chipmunk&) = delete;
  Chipmunk& operator=(const Chipmunk&) = delete;
  ~Chipmunk() {
    cpSpaceFree(space_);
    for (cpShape* const shape : shapes_) cpShapeFree(shape);
    for (cpBody* const body : bodies_) cpBodyFree(body);
  }

  static std::string label() { return std::string("Chipmunk ") + cpVersionString; }
  void step() { cpSpaceStep(space_, contest_.dt); }

  [[nodiscard]] std::vector<Particle> disks() const {
    const auto narrow = [](cpVect one) {
      return Vec2{static_cast<float>(one.x), static_cast<float>(one.y)};
    };
    std::vector<Particle> all = contest_.disks;
    for (std::size_t at = 0; at < all.size(); ++at) {
      all[at].position = narrow(cpBodyGetPosition(bodies_[at]));
      all[at].velocity = narrow(cpBodyGetVelocity(bodies_[at]));
    }
    return all;
  }

 private:
  void add(cpShape* shape) {
    // It multiplies those of the two shapes.
    cpShapeSetElasticity(shape, std::sqrt(contest_.restitution));
    shapes_.push_back(cpSpaceAddShape(space_, shape));
  }

  const Contest& contest_;
  cpSpace* space_;
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

// At its fastest, and with its default.
const bool is_registered =
    register_engine<Chipmunk<1>>("chipmunk_quick") && register_engine<Chipmunk<10>>("chipmunk");

}  // namespace
}  // namespace carom::bench
