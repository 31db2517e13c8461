#include "apps/python/arrays.hpp"
#include "apps/python/bindings.hpp"
#include "apps/python/bound_world.hpp"

namespace carom::python {
namespace {

template <auto measure>
auto measured(const BoundWorld& world) {
  return measure(*world.read());
}

template <auto measure>
nb::object distribution(const BoundWorld& world, Any end, std::string_view end_name, Any bins) {
  const Distribution found =
      measure(*world.read(), as<float>(end, end_name), as<std::size_t>(bins, "bins"));
  nb::dict fields;
  fields["bin_width"] = found.bin_width;
  fields["values"] = array_of(found.values);
  return construct(class_named("Distribution"), fields);
}

}  // namespace

void bind_measure(nb::module_& module) {
  module.def("kinetic_energy", measured<kinetic_energy>);
  module.def("potential_energy", measured<potential_energy>);
  module.def("momentum", measured<momentum>);
  module.def("angular_momentum", measured<angular_momentum>);
  module.def("temperature", measured<temperature>);
  module.def("worst_overlap", measured<worst_overlap>);
  module.def("longest_pair_distance", measured<longest_pair_distance>);
  module.def("speed_distribution", distribution<speed_distribution>);
  module.def("radial_distribution", distribution<radial_distribution>);

  nb::class_<Displacement>(module, "Displacement")
      .def_static("create", [](const BoundWorld& world) { return Displacement(*world.read()); })
      .def("mean_squared", [](const Displacement& self, const BoundWorld& world) {
        return self.mean_squared(*world.read());
      });

  using BoundMeter = Guarded<Meter>;
  nb::class_<BoundMeter>(module, "Meter")
      .def_static("create", [] { return BoundMeter::around({}, "meter"); })
      .def("copy", [](const BoundMeter& self) { return BoundMeter::around(*self.read(), "meter"); })
      .def("totals", [](const BoundMeter& self) { return self.read()->totals(); })
      .def("pressure", [](const BoundMeter& self) { return self.read()->pressure(); })
      .def("collision_rate", [](const BoundMeter& self) { return self.read()->collision_rate(); });
}

}  // namespace carom::python
