#include "io/scene_particles.hpp"

#include <carom/scatter.hpp>

#include "io/messages.hpp"
#include "io/table_reader.hpp"
#include "world/checks.hpp"

namespace carom::detail {
namespace {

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
  section.allow_only(
      {"file", "radius", "mass", "material", "layer", "collides_with", "sensor", "removed_on_hit"});
  const std::filesystem::path file = scene.files.front().parent_path() / name;
  std::error_code ignored;
  if (!exists(file, ignored) || is_directory(file, ignored)) {
    section.refuse("file", join("file is ", quoted_text(name),
                                ", but there is no such file, counting from the scene's folder"));
  }
  const GivenColumns given{section.number("radius"), section.number("mass"),
                           section.has("material")};
  const Particle sample{.radius = given.radius.value_or(1), .mass = given.mass.value_or(1)};
  if (const auto fault = find_fault(sample, {})) section.refuse(fault->key, fault->message);

  auto [table, columns] = read_table(file, scene.world.options(), labels, given);
  for (const std::string_view column : columns) {
    if (column != "material" && section.has(column)) {
      section.refuse(column, join(column, " is given here, and is also a column of ",
                                  quoted_text(name), ": keep one"));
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
  options.region = section.rect("region");
  if (const auto fault = find_fault(options, world)) {
    section.refuse(fault->key, fault->message);
  }
  try {
    scatter(world, options);
  } catch (const Error& no_room) {
    section.refuse("count", no_room.what());
  }
}

}  // namespace

void read_particles(const TomlSection& section, MaterialLabels& labels, Scene& scene) {
  if (const auto name = section.text("file")) {
    add_from_table(section, *name, labels, scene);
  } else {
    add_scattered(section, labels, scene.world);
  }
}

}  // namespace carom::detail
