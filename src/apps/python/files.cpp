#include <carom/io.hpp>

#include "apps/python/bound_world.hpp"

namespace carom::python {
namespace {

using File = const std::filesystem::path&;

void warn_of_each(const std::vector<std::string>& warnings) {
  for (const std::string& text : warnings)
    nb::module_::import_("warnings").attr("warn")(decoded(text));
}

template <auto reader>
nb::object scene_from(File file) {
  Scene scene = [&] {
    const Unlocked unlocked;
    return reader(file);
  }();
  warn_of_each(scene.warnings);
  return class_named("Scene")(BoundWorld(std::move(scene.world)), scene.dt, scene.steps,
                              to_python(scene.files), scene.is_checkpoint, scene.description);
}

nb::object table_from(File file, const Keywords<WorldOptions>& options) {
  const Table table = read_table(file, options.over());
  warn_of_each(table.warnings);
  return class_named("Table")(to_python(table.particles), to_python(table.material_names));
}

void bind_trajectory(Module& module) {
  struct Self {
    std::optional<Trajectory> frames;
  };
  class_name<Self> = "Trajectory";
  auto bound = bind_class<Self>(module, "A file of frames in extended XYZ, for OVITO and ASE.");
  bound.def("__init__(file)", "Empties an older file.",
            [](Self* self, File file) { new (self) Self{Trajectory(file)}; });
  bound.def("add_frame(world)",
            "Every disk, in order of index. It is in the file when this returns.",
            [](Self* self, const World& world) {
              if (!self->frames) detail::fail("this trajectory is closed");
              self->frames->add_frame(world);
            });
  bound.def("close()", "Closes the file, as the end of a `with` block does.",
            [](Self* self) { self->frames.reset(); });
  bound.def("__enter__() -> Trajectory", "", [](Self* self) { return nb::find(self); });
  using Any = const nb::object&;
  bound.def("__exit__(kind, error, traceback)", "",
            [](Self* self, Any, Any, Any) { self->frames.reset(); });
}

}  // namespace

void bind_files(Module& module) {
  bind_trajectory(module);
  module.def("read_scene(file) -> Scene",
             "Reads a scene file, or a checkpoint. What looks like a slip gets a `UserWarning`.",
             &scene_from<read_scene>);
  module.def("read_checkpoint(file) -> Scene",
             "Its `steps` are those that were left, or 600 if none were.",
             &scene_from<read_checkpoint>);
  module.def("read_table(file, **options) -> Table",
             "Reads particles, and checks that a world with these options would take each.",
             &table_from);
  module.def("write_table(file, world)",
             "Writes every disk, in order of index. An older file is replaced whole or not at all.",
             &write_table);
  module.def("write_checkpoint(file, world, dt, steps_left=0)",
             "Writes a state to run on from. An older file is replaced whole or not at all.",
             &write_checkpoint);
}

}  // namespace carom::python
