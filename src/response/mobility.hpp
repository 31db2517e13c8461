#pragma once

#include <carom/vec2.hpp>

namespace carom::detail {

/// What an impulse does to a body, over what it does to a free disk of its mass: a symmetric matrix
/// for its velocity, and a factor for its spin. F is a float, a double or a batch of floats.
template <class F>
struct Mobility {
  F xx = F(1.0F);
  F xy = F(0.0F);
  F yy = F(1.0F);
  F turn = F(1.0F);
};

inline Vec2d applied(const Mobility<double>& mobility, Vec2d impulse) {
  return {mobility.xx * impulse.x + mobility.xy * impulse.y,
          mobility.xy * impulse.x + mobility.yy * impulse.y};
}

}  // namespace carom::detail
