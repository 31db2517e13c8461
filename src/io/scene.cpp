#include <algorithm>

#include <carom/io.hpp>

#include "io/checkpoint.hpp"
#include "io/messages.hpp"
#include "io/scene_obstacles.hpp"
#include "io/scene_particles.hpp"
#include "io/text.hpp"
#include "io/toml_section.hpp"
#include "world/checks.hpp"

namespace carom {
namespace {

using detail::join;
using detail::MaterialLabels;
using detail::TomlSection;

WorldOptions read_world(const TomlSection& section, MaterialLabels& labels) {
  section.allow_only({"size", "boundary", "gravity", "restitution", "wall_restitution", "friction",
                      "drag", "wall_material", "solver", "sleep", "max_substeps"});
  WorldOptions options;
  options.size = section.vector("size").value_or(options.size);
  if (section.has("size") && options.size == Vec2{}) {
    section.refuse("size", "size is (0, 0), but must be positive: leave it out for an open plane");
  }
  if (const auto axes =
          section.choices("boundary", {Boundary::walls, Boundary::periodic, Boundary::open}, 2)) {
    options.boundary = {(*axes)[0], (*axes)[1]};
    if (!section.has("size") && options.boundary != Boundary::open) {
      section.refuse("boundary", "this boundary needs a box: give the world a size");
    }
  }
  options.gravity = section.vector("gravity").value_or(options.gravity);
  options.restitution = section.number("restitution").value_or(options.restitution);
  options.wall_restitution = section.number("wall_restitution");
  options.friction = section.number("friction").value_or(options.friction);
  options.drag = section.number("drag").value_or(options.drag);
  options.sleep = section.flag("sleep").value_or(options.sleep);
  if (const auto most = section.count("max_substeps"))
    options.max_substeps = static_cast<std::uint32_t>(std::min<std::uint64_t>(*most, ~0U));
  options.wall_material = section.material("wall_material", labels);
  if (const auto solver = section.choices("solver", {Solver::continuous, Solver::discrete}, 1)) {
    options.solver = solver->front();
  }
  if (const auto fault = detail::find_fault(options)) section.refuse(fault->key, fault->message);
  return options;
}

void read_material_pair(const TomlSection& section, MaterialLabels& labels,
                        std::vector<MaterialPair>& pairs) {
  section.allow_only({"between", "restitution", "friction"});
  std::optional<MaterialPair> pair = section.material_pair("between", labels);
  if (!pair) section.refuse("", "between is missing: [[material_pairs]] needs its two materials");
  pair->restitution = section.number("restitution");
  pair->friction = section.number("friction");
  if (const auto fault = detail::find_fault(*pair)) section.refuse(fault->key, fault->message);
  for (const MaterialPair& earlier : pairs) {
    if (std::minmax(earlier.between[0], earlier.between[1]) ==
        std::minmax(pair->between[0], pair->between[1])) {
      section.refuse("between", "these two materials are listed twice: keep one");
    }
  }
  pairs.push_back(*pair);
}

/// A name is likely to be misspelt if nothing is made of it, or if only its case is its own.
void warn_of_misspelt_materials(Scene& scene) {
  const WorldOptions& options = scene.world.options();
  const std::vector<std::string>& names = options.material_names;
  std::vector<bool> is_used(max_materials);
  for (const Material material : scene.world.particles().material) is_used[material] = true;
  if (options.wall_material) is_used[*options.wall_material] = true;
  const Space& obstacles = scene.world.obstacles();
  for (const ColliderId id : obstacles.ids())
    is_used[obstacles.get(id).material.value_or(0)] = true;
  const auto warn = [&](const auto&... parts) {
    scene.warnings.push_back(join(scene.files.front().string(), ": ", parts...));
  };
  for (Material material = 1; material < names.size(); ++material) {
    const std::string name = detail::quoted_text(names[material]);
    if (!is_used[material]) warn("nothing is made of the material ", name);
    for (Material earlier = 1; earlier < material; ++earlier) {
      if (detail::lower_case(names[earlier]) == detail::lower_case(names[material])) {
        warn(detail::quoted_text(names[earlier]), " and ", name, " are two materials");
      }
    }
  }
}

void read_run(const TomlSection& section, Scene& scene) {
  section.allow_only({"dt", "steps"});
  scene.dt = section.number("dt").value_or(scene.dt);
  if (scene.dt < 0) section.refuse("dt", join("dt is ", scene.dt, ", but must not be negative"));
  scene.steps = section.count("steps").value_or(scene.steps);
}

Scene read_scene_file(detail::InputFile& input) {
  const TomlSection top = TomlSection::parse(input);
  top.allow_only({"world", "material_pairs", "run", "particles", "obstacles"});

  Scene scene;
  scene.files.push_back(input.name());
  MaterialLabels labels({});
  WorldOptions options;
  if (const auto world = top.section("world")) options = read_world(*world, labels);
  for (const TomlSection& pair : top.sections("material_pairs")) {
    read_material_pair(pair, labels, options.material_pairs);
  }
  scene.world.set_options(options);

  if (const auto run = top.section("run")) read_run(*run, scene);
  for (const TomlSection& group : top.sections("obstacles")) {
    detail::read_obstacles(group, labels, scene.world.obstacles());
  }
  for (const TomlSection& group : top.sections("particles")) {
    detail::read_particles(group, labels, scene);
  }
  options.material_names = labels.names();
  scene.world.set_options(options);
  warn_of_misspelt_materials(scene);
  return scene;
}

}  // namespace

detail::SceneAndRun detail::read_scene_and_run(const std::filesystem::path& file) {
  InputFile input(file);
  return is_checkpoint(input) ? read_checkpoint(input) : SceneAndRun{read_scene_file(input)};
}

Scene read_scene(const std::filesystem::path& file) {
  return detail::read_scene_and_run(file).scene;
}

}  // namespace carom
