#pragma once

#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

/// Calling a hit a contact takes all its energy. The nearer restitution is to 1, the slower a hit
/// must be for that, by this factor, or an elastic heap would freeze.
template <class F>
inline F caution_at(F restitution) {
  return lanes::min(lanes::max(F(10.0F) * (F(1.0F) - restitution), F(0.0625F)), F(1.0F));
}

/// The rule that tells an impact from a lasting contact: the speed of approach above which a pair
/// bounces. F is one float or a batch of them.
///
/// A hit is an impact if its rebound outlasts the step, against the acceleration that is `pressing`
/// the two together. Where nothing presses, as in free flight, every hit is one.
template <class F, class Mask>
inline F slowest_impact(F pressing, F restitution, Mask bears_force, F gentle_way, float dt) {
  // Even a hit with no rebound is an impact if it is fast: a contact would take it as a spring
  // does.
  const F rebound = lanes::max(restitution, F(0.125F));
  const F caution = lanes::select(bears_force, F(1.0F), caution_at(restitution));
  // Without a rebound, a contact does just what a gentle impact would, and costs far less. Such a
  // one comes no further than `gentle_way` in a step.
  const F gentle = gentle_way * F(1 / dt) * (F(1.0F) - F(8.0F) * restitution);
  return lanes::max(lanes::divide(caution * pressing * F(dt / 2), rebound), gentle);
}

}  // namespace
}  // namespace carom::detail
