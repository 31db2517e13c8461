#pragma once

#include <carom/events.hpp>
#include <carom/world.hpp>

#include "dynamics/events/hit_list.hpp"
#include "dynamics/events/overlaps.hpp"
#include "dynamics/events/sensors.hpp"

namespace carom::detail {

/// A world's events: what gathers them during a step, and the lists that the caller reads after it.
class Reports {
 public:
  /// Gives the step its journal and its sensors.
  void begin(const WorldOptions& options, Step& step);
  /// After the solver. Returns how many disks the step removes.
  std::size_t conclude(const WorldOptions& options, const Calendar& calendar);
  /// Then replaces the events. If it throws, those of the last step stay.
  void publish(const WorldOptions& options, const Step& step, const Calendar& calendar);
  void clear();

  [[nodiscard]] std::span<const OpenOverlap> open_overlaps() const { return tracker_.open(); }
  void adopt(Buffer<OpenOverlap> open) noexcept {
    clear();
    tracker_.adopt(std::move(open));
  }

  [[nodiscard]] Events events() const {
    return {hits_.events(), tracker_.events(), removed_, crushed_};
  }

 private:
  Journal journal_;
  Sensors sensors_;
  OverlapTracker tracker_;
  HitList hits_;
  Buffer<ParticleId> removed_;
  Buffer<ParticleId> crushed_;
};

}  // namespace carom::detail
