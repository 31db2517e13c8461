#include <algorithm>

#include "apps/python/bindings.hpp"
#include "apps/python/bound_world.hpp"
#include "apps/python/holder.hpp"

namespace carom::python {
namespace {

using Ids = Given<IdNumber>;

void give_default_mass(Particle& particle) {
  particle.mass = Particle{.radius = particle.radius}.mass;
}

std::vector<Particle> get_all(const World& world, std::span<const ParticleId> ids) {
  std::vector<Particle> particles;
  particles.reserve(ids.size());
  for (const ParticleId id : ids) particles.push_back(world.get(id));
  return particles;
}

void bind_disks(nb::class_<BoundWorld>& bound) {
  bound
      .def("add",
           [](BoundWorld& self, std::size_t count, const nb::dict& columns) {
             std::vector<Particle> particles(count);
             fill(particles, columns);
             if (!columns.contains("mass")) std::ranges::for_each(particles, give_default_mass);
             return array_of(self.rearrange([&](World& world) { return world.add(particles); }));
           })
      .def("scatter",
           [](BoundWorld& self, const nb::dict& given) {
             const ScatterOptions options = updated(ScatterOptions(), given);
             return array_of(self.rearrange([&](World& world) {
               const Unlocked unlocked;
               return scatter(world, options);
             }));
           })
      .def("remove",
           [](BoundWorld& self, const Ids& ids) {
             self.rearrange([&](World& world) { world.remove(rows_of<ParticleId>(ids)); });
           })
      .def("get_one", [](const BoundWorld& self,
                         Any id) { return self.read()->get(as<ParticleId>(id, "id")); })
      .def("get",
           [](const BoundWorld& self, const Ids& ids) {
             return columns_of(get_all(*self.read(), rows_of<ParticleId>(ids)));
           })
      .def("set",
           [](const BoundWorld& self, const Ids& given, const nb::dict& columns) {
             const Access world = self.write();
             const std::vector ids = rows_of<ParticleId>(given);
             std::vector particles = get_all(*world, ids);
             fill(particles, columns);
             world->set(ids, particles);
           })
      .def("apply_impulse",
           [](const BoundWorld& self, const Ids& ids, const Given<float>& impulses) {
             self.write()->apply_impulse(rows_of<ParticleId>(ids), rows_of<Vec2>(impulses));
           })
      .def("unwrapped_position",
           [](const BoundWorld& self, const Ids& ids) {
             const Access world = self.read();
             return array_of(rows_of<ParticleId>(ids),
                             [&](ParticleId id) { return world->unwrapped_position(id); });
           })
      .def("set_radii",
           [](const BoundWorld& self, const Given<float>& radii) {
             self.write()->set_radii(rows_of<float>(radii));
           })
      .def("scale_velocities",
           [](const BoundWorld& self, Any factor) {
             self.write()->scale_velocities(as<float>(factor, "factor"));
           })
      .def("column", &BoundWorld::column);
}

std::uint64_t step(BoundWorld& self, Any dt, Any steps, Guarded<Meter>* meter) {
  const auto run = [&](Meter* own) {
    return self.step(as<float>(dt, "dt"), as<std::uint64_t>(steps, "steps"), own);
  };
  return run(meter == nullptr ? nullptr : &*meter->write());
}

}  // namespace

void bind_world(nb::module_& module) {
  nb::class_<BoundWorld> bound(module, "World");
  bind_ids<ParticleId>(bound);
  bind_searches<ParticleId, Shape>(bound, "");
  bind_disks(bound);
  bound
      .def_static("create",
                  [](const nb::dict& options) {
                    return BoundWorld(World(updated(WorldOptions(), options)));
                  })
      .def("set_options",
           [](BoundWorld& self, const nb::dict& changes) {
             const WorldOptions options = updated(WorldOptions(self.read()->options()), changes);
             self.rearrange([&](World& world) { world.set_options(options); });
           })
      .def("obstacles", &BoundWorld::obstacles)
      .def("step", step, nb::arg("dt"), nb::arg("steps"), nb::arg("meter").none())
      .def("events", &BoundWorld::events)
      .def("contacts",
           [](const BoundWorld& self, Any layers) {
             return columns_of(self.read()->contacts(as<Layers>(layers, "layers")));
           })
      .def("statistics", &BoundWorld::statistics)
      .def("nearest",
           [](const BoundWorld& self, Any point, Any layers, Any max_distance, Any filter) {
             return self.read()->nearest(as<Vec2>(point, "point"), as<Layers>(layers, "layers"),
                                         as<float>(max_distance, "max_distance"),
                                         as<ParticleFilter>(filter, "filter"));
           })
      .def("snapshot", [](const BoundWorld& self) { return to_bytes(self.read()->snapshot()); })
      .def("restore",
           [](BoundWorld& self, const nb::bytes& snapshot) { self.restore(span_of(snapshot)); })
      .def("time", [](const BoundWorld& self) { return self.read()->time(); })
      .def("steps", [](const BoundWorld& self) { return self.read()->steps(); })
      .def("state_hash", [](const BoundWorld& self) { return self.read()->state_hash(); });
}

}  // namespace carom::python
