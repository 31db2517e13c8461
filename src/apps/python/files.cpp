#include <nanobind/stl/filesystem.h>

#include <carom/io.hpp>

#include "apps/python/arrays.hpp"
#include "apps/python/bindings.hpp"
#include "apps/python/bound_world.hpp"

namespace carom::python {
namespace {

using std::filesystem::path;

/// As bytes, since they may quote a file in any encoding.
nb::list raw_texts(const std::vector<std::string>& texts) {
  nb::list all;
  for (const std::string& text : texts) all.append(nb::bytes(text.data(), text.size()));
  return all;
}

template <auto reader>
nb::dict scene_from(const path& file) {
  Scene scene = [&] {
    const Unlocked unlocked;
    return reader(file);
  }();
  nb::dict fields;
  fields["world"] = BoundWorld(std::move(scene.world));
  fields["dt"] = scene.dt;
  fields["steps"] = scene.steps;
  fields["files"] = to_python(scene.files);
  fields["is_checkpoint"] = scene.is_checkpoint;
  fields["warnings"] = raw_texts(scene.warnings);
  return fields;
}

nb::dict table_from(const path& file, const nb::dict& options) {
  const Table table = read_table(file, updated(WorldOptions(), options));
  nb::dict fields;
  fields["particles"] = columns_of(table.particles);
  fields["material_names"] = to_python(table.material_names);
  fields["warnings"] = raw_texts(table.warnings);
  return fields;
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def("read_scene", scene_from<read_scene>);
  module.def("read_checkpoint", scene_from<read_checkpoint>);
  module.def("read_table", table_from);
  module.def("write_table",
             [](const path& file, const BoundWorld& world) { write_table(file, *world.read()); });
  module.def("write_checkpoint",
             [](const path& file, const BoundWorld& world, Any dt, Any steps_left) {
               write_checkpoint(file, *world.read(), as<float>(dt, "dt"),
                                as<std::uint64_t>(steps_left, "steps_left"));
             });
  nb::class_<Trajectory>(module, "Trajectory")
      .def(nb::init<const path&>())
      .def("add_frame",
           [](Trajectory& self, const BoundWorld& world) { self.add_frame(*world.read()); });
}

}  // namespace carom::python
