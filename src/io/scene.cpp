#include <algorithm>

#include <carom/io.hpp>
#include <carom/scatter.hpp>

#include "dynamics/checks.hpp"
#include "io/checkpoint.hpp"
#include "io/scene_obstacles.hpp"
#include "io/table_reader.hpp"
#include "io/text.hpp"
#include "io/toml_section.hpp"

namespace carom {
namespace {

using detail::join;
using detail::MaterialLabels;
using detail::TomlSection;

WorldOptions read_world(const TomlSection& section, MaterialLabels& labels) {
  section.allow_only({"size", "boundary", "gravity", "restitution", "wall_restitution", "friction",
                      "drag", "wall_material", "solver"});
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

/// For a `Particle` or `ScatterOptions`.
template <class Target>
void read_layering(const TomlSection& section, std::span<Target> targets) {
  const std::optional<Layers> layer = section.layers("layer");
  const std::optional<Layers> collides_with = section.layers("collides_with");
  const std::optional<bool> sensor = section.flag("sensor");
  const std::optional<bool> removed_on_hit = section.flag("removed_on_hit");
  for (Target& target : targets) {
    target.layer = layer.value_or(target.layer);
    target.collides_with = collides_with.value_or(target.collides_with);
    target.sensor = sensor.value_or(target.sensor);
    target.removed_on_hit = removed_on_hit.value_or(target.removed_on_hit);
  }
}

void add_from_table(const TomlSection& section, const std::string& name, MaterialLabels& labels,
                    Scene& scene) {
  section.allow_only({"file", "material", "layer", "collides_with", "sensor", "removed_on_hit"});
  const std::filesystem::path file = scene.files.front().parent_path() / name;
  std::error_code ignored;
  if (!exists(file, ignored) || is_directory(file, ignored)) {
    section.refuse("file", join("file is ", detail::quoted_text(name),
                                ", but there is no such file, counting from the scene's folder"));
  }
  std::vector<std::string_view> columns;
  Table table = detail::read_table(file, scene.world.options(), labels, &columns);
  for (const std::string_view column : columns) {
    if (column != "material" && section.has(column)) {
      section.refuse(column, join(column, " is given here, and is also a column of ",
                                  detail::quoted_text(name), ": keep one"));
    }
  }
  if (const auto material = section.material("material", labels)) {
    for (Particle& particle : table.particles) {
      if (particle.material == 0) particle.material = *material;
    }
  }
  read_layering(section, std::span(table.particles));
  scene.world.add(table.particles);
  scene.files.push_back(file);
  scene.warnings.insert(scene.warnings.end(), table.warnings.begin(), table.warnings.end());
}

void add_scattered(const TomlSection& section, MaterialLabels& labels, World& world) {
  section.allow_only({"file", "count", "radius", "speed", "density", "mass", "region", "seed",
                      "material", "layer", "collides_with", "sensor", "removed_on_hit"});
  const std::optional<std::uint64_t> count = section.count("count");
  const std::optional<Uniform> radius = section.uniform("radius");
  if (!count || !radius) {
    section.refuse("", join(count ? "radius" : "count",
                            " is missing: [[particles]] needs a file, or a count and a radius"));
  }
  if (section.has("mass") && section.has("density")) {
    section.refuse("mass", "mass and density are both given, but each sets the mass: keep one");
  }

  ScatterOptions options{.count = *count, .radius = *radius};
  options.speed = section.uniform("speed").value_or(options.speed);
  options.density = section.uniform("density").value_or(options.density);
  options.mass = section.uniform("mass");
  options.seed = section.count("seed").value_or(options.seed);
  options.material = section.material("material", labels).value_or(options.material);
  read_layering(section, std::span(&options, 1));
  if (const auto box = section.numbers("region", {"x", "y", "width", "height"})) {
    options.region = Rect{(*box)[0], (*box)[1], (*box)[2], (*box)[3]};
  }
  if (const auto fault = detail::find_fault(options, world)) {
    section.refuse(fault->key, fault->message);
  }
  try {
    scatter(world, options);
  } catch (const Error& no_room) {
    section.refuse("count", no_room.what());
  }
}

}  // namespace

Scene read_scene(const std::filesystem::path& file) {
  detail::InputFile input(file);
  if (detail::is_checkpoint(input)) return detail::read_checkpoint(input);
  const TomlSection top = TomlSection::parse(input);
  top.allow_only({"world", "material_pairs", "run", "particles", "obstacles"});

  Scene scene;
  scene.files.push_back(file);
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
    if (const auto name = group.text("file")) {
      add_from_table(group, *name, labels, scene);
    } else {
      add_scattered(group, labels, scene.world);
    }
  }
  options.material_names = labels.names();
  scene.world.set_options(options);
  warn_of_misspelt_materials(scene);
  return scene;
}

}  // namespace carom
