#pragma once

// Tables and scene files: the target carom::io. A fault in a file throws an `Error` whose message
// starts "name:line:". docs/scenes.md and docs/tables.md describe the formats.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <carom/particle.hpp>
#include <carom/world.hpp>

namespace carom {

struct Table {
  /// One a row, in the file's order.
  std::vector<Particle> particles;
  /// The options' `material_names`, and those that the table added to them.
  std::vector<std::string> material_names;
  /// What was left unread, such as an unknown column.
  std::vector<std::string> warnings;
};

/// Reads a table of particles, and checks that a world with these options would take each.
[[nodiscard]] Table read_table(const std::filesystem::path& file, const WorldOptions& options = {});

/// Writes every disk, in order of index, so that `read_table` gives the same bits. Spin and
/// material are left out if `World::particles` has no such column, and so are layers and flags that
/// no disk has changed. An older file is replaced whole or not at all. Throws `std::system_error`
/// if the file cannot be written.
void write_table(const std::filesystem::path& file, const World& world);

struct Scene {
  World world{WorldOptions{}};
  float dt = 1.0F / 60;
  std::uint64_t steps = 600;
  /// The scene file, and the tables that it names.
  std::vector<std::filesystem::path> files;
  std::vector<std::string> warnings;
};

[[nodiscard]] Scene read_scene(const std::filesystem::path& file);

}  // namespace carom
