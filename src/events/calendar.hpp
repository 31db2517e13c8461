#pragma once

#include <carom/events.hpp>

#include "disks/ids.hpp"
#include "events/journal.hpp"
#include "motion/drag.hpp"
#include "obstacles/obstacles.hpp"

namespace carom::detail {

/// What it takes to turn a journal's entries into events.
struct Calendar {
  const Ids& ids;
  const Obstacles& obstacles;
  /// The world's time at the step's start.
  double start;
  const Drag& drag;

  [[nodiscard]] double time(float share) const { return start + drag.time_at(share); }
  [[nodiscard]] bool exists(const Party& party) const {
    if (party.is_particle()) return ids.contains(party.particle);
    return party.is_wall() || obstacles.space().contains(party.obstacle);
  }
  [[nodiscard]] Party party(Who who) const {
    if (who.code < Who::obstacle) return {.particle = ids.id_in_use(who.code), .layer = who.layer};
    if (who.code == Who::wall) return {};
    return {.obstacle = obstacles.id(who.code - Who::obstacle), .layer = who.layer};
  }
};

}  // namespace carom::detail
