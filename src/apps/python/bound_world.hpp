#pragma once

#include <cstdint>
#include <vector>

#include <nanobind/nanobind.h>

#include <carom/measure.hpp>
#include <carom/world.hpp>

#include "apps/python/access.hpp"
#include "apps/python/views.hpp"

namespace carom::python {

/// A world, and what Python keeps beside it.
class BoundWorld {
 public:
  explicit BoundWorld(World world) : world_(Guarded<World>::around(std::move(world), "world")) {}

  [[nodiscard]] Access<const World> read() const { return world_.read(); }
  /// For a change that leaves the rows where they are.
  [[nodiscard]] Access<World> write() const { return world_.write(); }
  /// For any other. It detaches the views.
  template <class Change>
  auto rearrange(const Change& change) {
    const Access world = write();
    views_.detach(*world);
    return change(*world);
  }

  [[nodiscard]] Guarded<Space> obstacles() const;
  [[nodiscard]] nanobind::object column(std::string_view name);

  /// Lets other threads run, and between steps the signal handlers. `meter` may be null.
  /// Returns how many of the steps were limited.
  std::uint64_t step(float dt, std::uint64_t steps, Meter* meter);
  void restore(std::span<const std::byte> snapshot);

  /// These two cover the steps of the last call.
  [[nodiscard]] nanobind::object events();
  [[nodiscard]] Statistics statistics() const;

 private:
  struct Chronicle {
    std::vector<HitEvent> hits;
    std::vector<SensorEvent> sensed;
    std::vector<ParticleId> removed;
    std::vector<ParticleId> crushed;
    std::vector<PartingEvent> parted;
    Statistics statistics;

    void clear();
    void add_last_step(const World& world);
  };

  Guarded<World> world_;
  Views views_;
  Chronicle chronicle_;
  /// The chronicle's events in Python, once they have been asked for.
  nanobind::object events_;
};

}  // namespace carom::python
