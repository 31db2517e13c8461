#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <carom/boundary.hpp>
#include <carom/execution.hpp>
#include <carom/material.hpp>
#include <carom/particle.hpp>
#include <carom/statistics.hpp>
#include <carom/vec2.hpp>

namespace carom {

enum class Solver : std::uint8_t {
  /// Moves every disk, then gives one impulse to each pair that overlaps. It is the faster one, but
  /// misses fast disks, and is not accurate in a crowd.
  discrete,
  /// Sweeps every disk along its path, and takes each hit at its time of impact. Disks that stay
  /// together get lasting contacts, so piles come to rest.
  continuous,
};

/// The enumerator as it is spelled in code, scene files and flags.
[[nodiscard]] std::string_view name(Solver solver);

/// Write these with designated initialisers: later versions add fields.
struct WorldOptions {
  /// A box from (0, 0), at most 2^20 times the smallest radius. {0, 0} is an unbounded plane.
  Vec2 size = {};
  /// A periodic axis must be over 4 times the largest radius. Without a size, there are no walls.
  Boundaries boundary = Boundary::walls;
  /// An acceleration.
  Vec2 gravity = {};
  /// The speed at which two disks part along their normal, over that at which they met: 0 to 1.
  float restitution = 1;
  /// The same at a wall. Left out, it follows `restitution`.
  std::optional<float> wall_restitution = std::nullopt;
  /// Coulomb's coefficient, between disks and at walls: the most impulse along two surfaces, over
  /// that between them. From 0 to 100.
  float friction = 0;
  /// A rate: left to themselves, velocity and spin fall as exp(-drag * time).
  float drag = 0;
  Solver solver = Solver::continuous;

  /// Exceptions to the restitution and friction above. Each pair may come once.
  std::vector<MaterialPair> material_pairs = {};
  /// Left out, the walls are in none of those pairs.
  std::optional<Material> wall_material = std::nullopt;
  /// By material, what files call it; an empty name stands for its number. A name starts with a
  /// letter, and has up to 64 bytes of letters, digits, spaces and "_-.".
  std::vector<std::string> material_names = {};

  Broadphase broadphase = Broadphase::grid;
  /// The most threads to take from the caller's oneTBB arena. 0 takes all of them.
  int threads = 0;
  Simd simd = Simd::best;
  /// A step that finds more pairs is refused. 0 stands for 2^26, or 16 a disk if that is more.
  std::uint64_t max_pairs = 0;
};

/// Disks that move and collide.
///
/// The same calls give the same bits, whatever `threads` and `simd` are. Worlds share no state.
/// Many threads may call the const members of one world at once; any other call needs it alone.
/// Every member that takes an id throws `Error` if the world does not contain it.
class World {
 public:
  /// Throws `Error` if an option is out of range.
  explicit World(const WorldOptions& options = {});
  /// A world that was moved from can only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] const WorldOptions& options() const;
  /// Takes effect at the next step. Throws `Error` if an option is out of range, or if the box
  /// would not suit a disk. A new size or boundary starts the count of wraps afresh.
  void set_options(const WorldOptions& options);

  /// Until a disk is removed, indices count up from 0. Disks may overlap: they are moved apart, and
  /// gain no speed by it. Throws `Error` for a value that is not finite, a radius, mass or material
  /// out of range, a centre outside the walls, or a disk too large or too small for the box. On a
  /// periodic axis, a centre outside the box is wrapped into it.
  ParticleId add(const Particle& particle);
  /// Adds all of them, or none. The ids are in the same order.
  std::vector<ParticleId> add(std::span<const Particle> particles);
  void remove(ParticleId id);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool contains(ParticleId id) const;
  /// The id of the disk that has this index now. Throws `Error` if none has.
  [[nodiscard]] ParticleId id(std::uint32_t index) const;

  /// The first use of an id after a step takes one quick pass over all disks; the rest take
  /// constant time.
  [[nodiscard]] Particle get(ParticleId id) const;
  /// The position, plus the box's size for each time that the disk has crossed a periodic edge.
  /// Crossings are counted in integers, so this is as fine as the position, however far it gets.
  [[nodiscard]] Vec2d unwrapped_position(ParticleId id) const;
  /// The count of crossings is kept. Throws what `add` throws.
  void set(ParticleId id, const Particle& particle);
  /// Adds `impulse / mass` to the velocity. Throws `Error` if the result is not finite.
  void apply_impulse(ParticleId id, Vec2 impulse);

  [[nodiscard]] ParticleSpans particles();
  [[nodiscard]] ConstParticleSpans particles() const;

  /// Gives each row of `particles()` a new radius; masses stay. Throws `Error`, and changes none,
  /// if the length is not `size()` or `add` would refuse one.
  void set_radii(std::span<const float> radii);
  /// Multiplies every velocity and spin. Throws `Error`, and changes none, unless all stay finite.
  void scale_velocities(float factor);

  /// Advances by `dt`; 0 does nothing. Allocates only while its buffers still grow. Throws `Error`
  /// if `dt` is negative or not finite, a velocity or spin is not finite, or there are over
  /// `max_pairs`.
  void step(float dt);

  /// The sum of all `dt` so far.
  [[nodiscard]] double time() const;
  /// The number of steps so far.
  [[nodiscard]] std::uint64_t steps() const;
  /// Those of the last step.
  [[nodiscard]] const Statistics& statistics() const;
  /// A digest of every disk and its index, to compare runs. It ignores the storage order.
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
