#pragma once

// The simulation that defines the continuous solver's result, in double and as plainly as it can be
// written: find the earliest hit of all, move everything there, and resolve it.

#include <algorithm>
#include <cmath>
#include <vector>

#include <carom/carom.hpp>

namespace carom::test {

/// Takes walls, periodic edges, gravity, friction, layers, sensors, removal, and moving round pegs.
class Sequential {
 public:
  struct Body {
    Particle disk;
    Vec2d at;
    Vec2d velocity;
    double spin;
    bool is_peg = false;
    bool is_removed = false;
  };

  std::vector<Body> bodies;
  std::uint64_t hits = 0;

  Sequential(WorldOptions options, const std::vector<Particle>& disks)
      : options_(std::move(options)) {
    for (const Particle& disk : disks) bodies.push_back(body_of(disk));
  }

  void add_peg(Circle circle, Vec2 velocity) {
    bodies.push_back(body_of(
        {.position = circle.centre, .velocity = velocity, .radius = circle.radius, .mass = 1e30F}));
    bodies.back().is_peg = true;
  }

  void advance(double duration) {
    while (true) {
      const Next next = earliest(duration);
      for (Body& body : bodies) {
        body.at = body.at + (body.velocity + fall(body) * (next.wait / 2)) * next.wait;
        body.velocity = body.velocity + fall(body) * next.wait;
      }
      duration -= next.wait;
      if (next.a == nullptr) return;
      Body wall{.disk = {.radius = 0, .mass = 1e30F}, .at = {}, .velocity = {}, .spin = 0};
      if (next.b == nullptr) {
        resolve(*next.a, wall, next.to_wall);
      } else {
        const Vec2d offset = nearest(next.b->at - next.a->at);
        resolve(*next.a, *next.b, offset / std::sqrt(dot(offset, offset)));
      }
    }
  }

  /// The offset of the nearest periodic image.
  [[nodiscard]] Vec2d nearest(Vec2d offset) const {
    const auto along = [](double value, Boundary boundary, double size) {
      return boundary == Boundary::periodic ? std::remainder(value, size) : value;
    };
    return {along(offset.x, options_.boundary.x, options_.size.x),
            along(offset.y, options_.boundary.y, options_.size.y)};
  }

 private:
  struct Next {
    double wait;
    Body* a = nullptr;
    /// Null for a wall.
    Body* b = nullptr;
    Vec2d to_wall = {};
  };

  static double dot(Vec2d a, Vec2d b) { return a.x * b.x + a.y * b.y; }
  static Body body_of(const Particle& disk) {
    return {
        disk, {disk.position.x, disk.position.y}, {disk.velocity.x, disk.velocity.y}, disk.spin};
  }
  [[nodiscard]] Vec2d fall(const Body& body) const {
    return body.is_peg ? Vec2d{} : Vec2d{options_.gravity.x, options_.gravity.y};
  }

  /// When gap + speed t + pull t² / 2 comes down to 0.
  static double time_to_close(double gap, double speed, double pull) {
    const double square = speed * speed - 2 * pull * std::max(gap, 0.0);
    if (square < 0 || (speed >= 0 && pull >= 0)) return HUGE_VAL;
    return speed < 0 ? 2 * std::max(gap, 0.0) / (std::sqrt(square) - speed)
                     : (speed + std::sqrt(square)) / -pull;
  }

  /// Two disks cannot touch before they reach the plane between them, so it goes from plane to
  /// plane.
  [[nodiscard]] double time_to_meet(const Body& a, const Body& b, double limit) const {
    const Vec2d start = nearest(b.at - a.at);
    const Vec2d velocity = b.velocity - a.velocity;
    const Vec2d pull = fall(b) - fall(a);
    double time = 0;
    while (time < limit) {
      const Vec2d offset = start + (velocity + pull * (time / 2)) * time;
      const double distance = std::sqrt(dot(offset, offset));
      const double gap = distance - (double{a.disk.radius} + b.disk.radius);
      const double speed = dot(velocity + pull * time, offset) / distance;
      if (gap < 1e-10 && speed < -1e-10) break;
      time += std::max(1e-12, time_to_close(gap, speed, dot(pull, offset) / distance));
    }
    return time;
  }

  static bool push_each_other(const Body& a, const Body& b) {
    return (a.disk.layer & b.disk.collides_with) != 0 &&
           (b.disk.layer & a.disk.collides_with) != 0 && !a.disk.sensor && !b.disk.sensor &&
           !b.is_removed;
  }

  Next earliest(double duration) {
    Next next{.wait = duration};
    for (auto a = bodies.begin(); a != bodies.end() && !a->is_peg; ++a) {
      if (a->is_removed) continue;
      for (auto b = a + 1; b != bodies.end(); ++b) {
        if (!push_each_other(*a, *b)) continue;
        if (const double wait = time_to_meet(*a, *b, next.wait); wait < next.wait)
          next = {wait, &*a, &*b};
      }
      for (const Vec2d out : {Vec2d{-1, 0}, Vec2d{1, 0}, Vec2d{0, -1}, Vec2d{0, 1}}) {
        if ((out.x != 0 ? options_.boundary.x : options_.boundary.y) != Boundary::walls) continue;
        const double wall = std::max(0.0, dot(out, {options_.size.x, options_.size.y}));
        const double wait = time_to_close(wall - dot(a->at, out) - a->disk.radius,
                                          -dot(a->velocity, out), -dot(fall(*a), out));
        if (wait < next.wait) next = {wait, &*a, nullptr, out};
      }
    }
    return next;
  }

  /// The normal points from a to b.
  void resolve(Body& a, Body& b, Vec2d normal) {
    const Vec2d tangent{-normal.y, normal.x};
    const Vec2d velocity = b.velocity - a.velocity;
    const double mass = 1 / (1 / double{a.disk.mass} + 1 / double{b.disk.mass});
    const double normal_impulse =
        -(1 + double{options_.restitution}) * mass * dot(velocity, normal);
    const double slip = dot(velocity, tangent) - a.spin * a.disk.radius - b.spin * b.disk.radius;
    const double tangent_impulse = std::clamp(mass * slip / 3, -options_.friction * normal_impulse,
                                              options_.friction * normal_impulse);
    const auto kick = [&](Body& body, double sign) {
      body.velocity = body.velocity + (tangent * tangent_impulse - normal * normal_impulse) *
                                          (sign / body.disk.mass);
      if (body.disk.radius > 0)
        body.spin += 2 * tangent_impulse / (double{body.disk.mass} * body.disk.radius);
      body.is_removed = body.disk.removed_on_hit;
    };
    kick(a, 1);
    kick(b, -1);
    ++hits;
  }

  WorldOptions options_;
};

}  // namespace carom::test
