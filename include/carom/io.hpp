#pragma once

// Tables, scene files, checkpoints and trajectories: the target carom::io. A fault in a file throws
// an `Error` whose message starts with its name, and in text with "name:line:". docs/ describes the
// formats.
//
// A file that is written over keeps its owner and mode, and a read-only one is refused. A pipe, a
// device or /dev/stdout is written to, and never replaced.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <carom/particle.hpp>
#include <carom/world.hpp>

namespace carom {

/// What `read_table` found.
struct Table {
  /// One a row, in the file's order.
  std::vector<Particle> particles;
  /// The options' `material_names`, and those that the table added to them.
  std::vector<std::string> material_names;
  /// What was left unread, such as an unknown column.
  std::vector<std::string> warnings;
};

/// Reads a table of particles, or the last frame of a LAMMPS dump or an extended XYZ file. Checks
/// that a world with these options would take each particle.
[[nodiscard]] Table read_table(const std::filesystem::path& file, const WorldOptions& options = {});

/// Writes every disk, in order of index, so that `read_table` gives the same bits. It leaves out
/// the columns that `World::particles` does not have, the forces if all are 0, and the layers and
/// flags that no disk has changed. A table has no links. An older file is replaced whole or not at
/// all. Throws `std::system_error` if the file cannot be written.
void write_table(const std::filesystem::path& file, const World& world);

/// A world, and how to run it.
struct Scene {
  World world{WorldOptions{}};
  /// The time of a step, and how many to take.
  float dt = 1.0F / 60;
  std::uint64_t steps = 600;
  /// The file itself, and the tables that it names.
  std::vector<std::filesystem::path> files = {};
  /// What is allowed but looks like a slip, such as a material that nothing is made of.
  std::vector<std::string> warnings = {};
  /// If not, it came from a scene file.
  bool is_checkpoint = false;
  /// The first paragraph of the comment that a scene file opens with, as one line.
  std::string description = {};
};

/// Reads a scene file, or a checkpoint. Indices count up from 0, in the order of the file.
[[nodiscard]] Scene read_scene(const std::filesystem::path& file);

/// Writes the world's snapshot, and how to run it on. An older file is replaced whole or not at
/// all, even if the process is killed. Throws `Error` for a `dt` that `step` would refuse, and
/// `std::system_error` if the file cannot be written.
void write_checkpoint(const std::filesystem::path& file, const World& world, float dt,
                      std::uint64_t steps_left = 0);
/// The scene's `steps` are those that were left, or the default if none were. Throws `Error` if the
/// file is no checkpoint, or is damaged, cut short or of a newer format.
[[nodiscard]] Scene read_checkpoint(const std::filesystem::path& file);

/// A file of frames in extended XYZ, as OVITO and ASE read it. If it cannot be written, a member
/// throws `std::system_error`, and the file ends with the last whole frame.
class Trajectory {
 public:
  /// Empties an older file.
  explicit Trajectory(const std::filesystem::path& file);
  /// One that was moved from can only be assigned to or destroyed.
  Trajectory(Trajectory&& other) noexcept;
  Trajectory& operator=(Trajectory&& other) noexcept;
  Trajectory(const Trajectory&) = delete;
  Trajectory& operator=(const Trajectory&) = delete;
  ~Trajectory();

  /// Every disk, in order of index. It is in the file when this returns.
  void add_frame(const World& world);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
