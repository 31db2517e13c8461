#include <algorithm>
#include <utility>

#include <carom/io.hpp>

#include "io/checkpoint.hpp"
#include "io/file_names.hpp"
#include "io/messages.hpp"
#include "io/scene_fields.hpp"
#include "io/scene_links.hpp"
#include "io/scene_obstacles.hpp"
#include "io/scene_particles.hpp"
#include "io/text.hpp"
#include "motion/physics.hpp"
#include "world/checks.hpp"
#include "world/fields.hpp"

namespace carom {

/// Those that are keys of [run].
template <>
inline constexpr std::tuple detail::fields_of<Scene>{Field{"dt", &Scene::dt, "", not_negative},
                                                     Field{"steps", &Scene::steps}};

namespace {

using detail::join;
using detail::MaterialLabels;
using detail::TomlSection;

/// Parsed, a file may take fifty times its size. A line is enough for a polyline of 50,000 points.
constexpr std::size_t most_scene_bytes = std::size_t{16} << 20U;
constexpr std::size_t longest_scene_line = std::size_t{1} << 20U;

WorldOptions read_world(const TomlSection& section, MaterialLabels& labels) {
  WorldOptions options;
  read_keys(section, options, labels, {},
            [](const auto& field) { return has_role(field, detail::Role::physics); });
  if (section.has("size") && options.size == Vec2{}) {
    section.refuse("size", "size is (0, 0), but must be positive: leave it out for an open plane");
  }
  if (section.has("boundary") && !section.has("size") && options.boundary != Boundary::open) {
    section.refuse("boundary", "this boundary needs a box: give the world a size");
  }
  refuse_any(section, detail::find_fault(options));
  return options;
}

void read_material_pair(const TomlSection& section, MaterialLabels& labels,
                        std::vector<MaterialPair>& pairs) {
  MaterialPair pair;
  read_keys(section, pair, labels);
  if (!section.has("between"))
    section.refuse("", "between is missing: [[material_pairs]] needs its two materials");
  for (const MaterialPair& earlier : pairs) {
    if (std::ranges::is_permutation(earlier.between, pair.between)) {
      section.refuse("between", "these two materials are listed twice: keep one");
    }
  }
  pairs.push_back(pair);
}

/// A name is likely to be misspelt if nothing is made of it, or if only its case is its own.
void warn_of_misspelt_materials(Scene& scene) {
  const WorldOptions& options = scene.world.options();
  const std::vector<std::string>& names = options.material_names;
  std::vector<bool> is_used(max_materials);
  for (const Material material : std::as_const(scene.world).particles().material)
    is_used[material] = true;
  if (options.wall_material) is_used[*options.wall_material] = true;
  for (const Source& source : options.sources) is_used[source.material] = true;
  const Space& obstacles = scene.world.obstacles();
  for (const ColliderId id : obstacles.ids())
    is_used[obstacles.get(id).material.value_or(0)] = true;
  const auto warn = [&](const auto&... parts) {
    scene.warnings.push_back(join(detail::name_of(scene.files.front()), ": ", parts...));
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

void warn_of_idle_heat(Scene& scene) {
  const WorldOptions& options = scene.world.options();
  const auto warn = [&](std::string_view what) {
    scene.warnings.push_back(join(detail::name_of(scene.files.front()), ": ", what));
  };
  const bool has_drag =
      options.drag > 0 || !std::as_const(scene.world).particles().drag.empty() ||
      std::ranges::any_of(options.sources, [](const Source& source) { return source.drag > 0; });
  if (options.bath_temperature > 0 && !has_drag)
    warn("bath_temperature does nothing without a drag");
  const auto [low_x, high_x, low_y, high_y] = options.wall_temperature;
  const detail::Physics physics = detail::physics_of(options);
  if (options.wall_temperature != 0 &&
      !(physics.x.boundary == Boundary::walls && low_x + high_x > 0) &&
      !(physics.y.boundary == Boundary::walls && low_y + high_y > 0))
    warn("wall_temperature does nothing, as the box has no wall there");
}

/// The words of the comment lines at the top, up to the first line that has none.
std::string description_in(std::string_view text) {
  std::string description;
  while (!text.empty()) {
    const std::string_view line = detail::take_line(text);
    const std::size_t first = line.find_first_not_of("# \t");
    const bool is_blank = first == std::string_view::npos;
    if (is_blank && description.empty()) continue;
    if (is_blank || line.find('#') > first) break;
    if (!description.empty()) description += ' ';
    description += line.substr(first, line.find_last_not_of(" \t") + 1 - first);
  }
  return description;
}

Scene read_scene_file(detail::InputFile& input, std::optional<std::uint64_t> seed) {
  input.limit_to(most_scene_bytes, "a scene file");
  const std::string text = detail::read_text(input, longest_scene_line);
  const TomlSection top = TomlSection::parse(input.name(), text);
  top.allow_only({"world", "material_pairs", "run", "particles", "sources", "obstacles", "links"});

  Scene scene;
  scene.files.push_back(input.name());
  scene.description = description_in(text);
  MaterialLabels labels({});
  WorldOptions options;
  if (const auto world = top.section("world")) options = read_world(*world, labels);
  options.seed = seed.value_or(options.seed);
  for (const TomlSection& pair : top.sections("material_pairs")) {
    read_material_pair(pair, labels, options.material_pairs);
  }
  scene.world.set_options(options);

  if (const auto run = top.section("run")) read_keys(*run, scene, labels);
  detail::read_obstacles(top.sections("obstacles"), labels, scene.world.obstacles());
  for (const TomlSection& group : top.sections("particles")) {
    detail::read_particles(group, labels, scene);
  }
  for (const TomlSection& group : top.sections("links"))
    detail::read_links(group, labels, scene.world);
  for (const TomlSection& source : top.sections("sources"))
    options.sources.push_back(detail::read_source(source, labels, options));
  options.material_names = labels.names();
  scene.world.set_options(options);
  warn_of_misspelt_materials(scene);
  warn_of_idle_heat(scene);
  return scene;
}

}  // namespace

detail::SceneAndRun detail::read_scene_and_run(const std::filesystem::path& file,
                                               std::optional<std::uint64_t> seed) {
  InputFile input(file);
  if (!is_checkpoint(input)) return {read_scene_file(input, seed)};
  SceneAndRun read = read_checkpoint(input);
  WorldOptions options = read.scene.world.options();
  options.seed = seed.value_or(options.seed);
  read.scene.world.set_options(options);
  return read;
}

Scene read_scene(const std::filesystem::path& file) {
  return detail::read_scene_and_run(file).scene;
}

}  // namespace carom
