#include "apps/python/bound_world.hpp"

#include <chrono>

#include "apps/python/arrays.hpp"

namespace carom::python {

void BoundWorld::Chronicle::clear() {
  hits.clear();
  sensed.clear();
  removed.clear();
  crushed.clear();
  parted.clear();
  statistics = {};
}

void BoundWorld::Chronicle::add_last_step(const World& world) {
  const auto extend = [](auto& all, auto more) { all.insert(all.end(), more.begin(), more.end()); };
  const Events last = world.events();
  extend(hits, last.hits);
  extend(sensed, last.sensed);
  extend(removed, last.removed);
  extend(crushed, last.crushed);
  extend(parted, last.parted);
  statistics += world.statistics();
}

Guarded<Space> BoundWorld::obstacles() const {
  return {std::shared_ptr<Space>(world_.object, &world_.object->obstacles()), world_.usage};
}

nb::object BoundWorld::column(std::string_view name) {
  const Access reading = read();
  return views_.open(world_.object, name);
}

std::uint64_t BoundWorld::step(float dt, std::uint64_t steps, Meter* meter) {
  // Ctrl-C then feels instant. Getting the lock back from a busy thread takes 5 ms.
  constexpr std::chrono::milliseconds between_signals(50);
  using Clock = std::chrono::steady_clock;

  const Access world = write();
  if (steps == 0) {
    events_.reset();
    chronicle_.clear();
  }
  for (std::uint64_t done = 0; done < steps;) {
    views_.detach(*world);
    events_.reset();
    {
      const Unlocked unlocked;
      const Clock::time_point pause = Clock::now() + between_signals;
      do {
        world->step(dt);
        if (done++ == 0) chronicle_.clear();
        chronicle_.add_last_step(*world);
        if (meter != nullptr) meter->record(*world);
      } while (done < steps && Clock::now() < pause);
    }
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  return chronicle_.statistics.limited_steps;
}

void BoundWorld::restore(std::span<const std::byte> snapshot) {
  rearrange([&](World& world) {
    world.restore(snapshot);
    events_.reset();
    chronicle_.clear();
  });
}

nb::object BoundWorld::events() {
  const Access reading = read();
  if (!events_.is_valid()) {
    nb::dict fields;
    fields["hits"] = columns_of(chronicle_.hits);
    fields["sensed"] = columns_of(chronicle_.sensed);
    fields["removed"] = array_of(chronicle_.removed);
    fields["crushed"] = array_of(chronicle_.crushed);
    fields["parted"] = columns_of(chronicle_.parted);
    events_ = construct(class_named("Events"), fields);
  }
  return events_;
}

Statistics BoundWorld::statistics() const {
  const Access reading = read();
  return chronicle_.statistics;
}

}  // namespace carom::python
