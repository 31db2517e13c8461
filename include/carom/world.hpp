#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <carom/boundary.hpp>
#include <carom/error.hpp>
#include <carom/events.hpp>
#include <carom/execution.hpp>
#include <carom/link.hpp>
#include <carom/material.hpp>
#include <carom/particle.hpp>
#include <carom/source.hpp>
#include <carom/space.hpp>
#include <carom/statistics.hpp>
#include <carom/vec2.hpp>

namespace carom {

namespace detail {
class Inspector;
}

/// How a step finds and resolves hits.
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

/// For a `World`. The keys of a scene file have the same names.
struct WorldOptions {
  /// A box from (0, 0), at most 2^20 times the smallest radius. {0, 0} is an unbounded plane.
  Vec2 size = {};
  /// A periodic axis must be over 4 times the largest radius. Without a size, there are no walls.
  Boundaries boundary = Boundary::walls;
  /// An acceleration.
  Vec2 gravity = {};
  /// The speed at which two disks part along their normal, over that at which they met: 0 to 1.
  float restitution = 1;
  /// The same at a wall or an obstacle. Left out, it follows `restitution`.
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

  /// A hit, or a sensor's entry or exit, is reported if either side has one of these layers.
  Layers report_hits = 0;
  Layers report_sensors = all_layers;

  Broadphase broadphase = Broadphase::grid;
  /// The most threads to take from the caller's oneTBB arena, or from `parallel_for`. 0 takes all.
  int threads = 0;
  Simd simd = Simd::best;
  /// A step that finds more pairs is refused. 0 stands for 2^22, or 32 a disk if that is more; with
  /// the discrete solver, for 2^26 or 16 a disk.
  std::uint64_t max_pairs = 0;

  /// Islands of lasting contacts that are at rest cost next to no time, until something wakes them.
  bool sleep = true;
  /// The most substeps that an island takes in a step, for games that prefer speed to firm piles.
  /// Only elastic disks bounce within a large pile that it binds, and the step counts in
  /// `Statistics::limited_steps`.
  std::optional<std::uint32_t> max_substeps = std::nullopt;

  /// A change of this, `threads` or `simd` passes on to `obstacles()`.
  ParallelFor parallel_for = {};

  /// The most torque against rolling, over the normal force times the rolling radius. That radius
  /// is r1 r2 / (r1 + r2), or r on a flat surface. From 0 to 100.
  float rolling_friction = 0;
  /// Whether each disk's `angle` follows its spin. Nothing in a step depends on it.
  bool track_angles = false;

  /// Thermal walls, as for `Collider::temperature`.
  WallTemperatures wall_temperature = 0;
  /// As kT. Each disk that has any drag, the world's or its own, gets the noise that holds it at
  /// this temperature. Nothing sleeps in a bath.
  float bath_temperature = 0;
  /// For all that is random: thermal walls, the bath, sources and `scatter`.
  std::uint64_t seed = 0;
  /// Once the pressure passes this, as a mean over ten hits a disk or more, every disk's
  /// `growth_rate` becomes 0. It needs a box.
  std::optional<float> max_pressure = std::nullopt;
  /// One that keeps its place in this list keeps its timing, however it is changed.
  std::vector<Source> sources = {};

  friend bool operator==(const WorldOptions&, const WorldOptions&) = default;
};

/// The version of the format that snapshots and checkpoints are written in. All earlier ones are
/// read.
inline constexpr std::uint32_t snapshot_format = 2;

/// Disks that move and collide, with each other and with obstacles.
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
  /// or the solver would not suit a disk, a link or an obstacle. A new size or boundary starts the
  /// count of wraps afresh.
  void set_options(const WorldOptions& options);

  /// Until a disk is removed, indices count up from 0. Disks may overlap: they are moved apart, and
  /// gain no speed by it. Throws `Error` for a value that is not finite, a radius, mass or material
  /// out of range, a centre outside the walls, or a disk too large or too small for the box. On a
  /// periodic axis, a centre outside the box is wrapped into it.
  ParticleId add(const Particle& particle);
  /// Adds all of them, or none. The ids are in the same order.
  std::vector<ParticleId> add(std::span<const Particle> particles);
  /// The id is stale from now on, and its index is free for the next disk. Its links end too.
  void remove(ParticleId id);
  /// Removes all of them, or none. Throws `Error` if one comes twice.
  void remove(std::span<const ParticleId> ids);

  /// The number of disks. That of the box is in `options()`.
  [[nodiscard]] std::size_t size() const;
  /// False for a stale id, for which it does not throw.
  [[nodiscard]] bool contains(ParticleId id) const;
  /// The id of the disk that has this index now. Throws `Error` if none has.
  [[nodiscard]] ParticleId id(std::uint32_t index) const;
  /// Above every index that has been handed out: the length for the caller's own arrays.
  [[nodiscard]] std::size_t index_limit() const;
  /// The disks that have any of the layers, in order of index.
  [[nodiscard]] std::vector<ParticleId> ids(Layers layers = all_layers) const;
  /// The disks' area over the box's. There is none without a box.
  [[nodiscard]] std::optional<double> area_fraction() const;

  /// The first use of an id after a step takes one quick pass over all disks; the rest take
  /// constant time.
  [[nodiscard]] Particle get(ParticleId id) const;
  /// The position, plus the box's size for each time that the disk has crossed a periodic edge.
  /// Crossings are counted in integers, so this is as fine as the position, however far it gets.
  [[nodiscard]] Vec2d unwrapped_position(ParticleId id) const;
  /// The count of crossings is kept. Throws what `add` throws.
  void set(ParticleId id, const Particle& particle);
  /// Sets all of them, in order, or none. Throws `Error` if the lengths differ.
  void set(std::span<const ParticleId> ids, std::span<const Particle> particles);
  /// Adds `impulse / mass` to the velocity. Throws `Error` if the result is not finite.
  void apply_impulse(ParticleId id, Vec2 impulse);
  /// Applies all of them, in order, or none. Throws `Error` if the lengths differ.
  void apply_impulse(std::span<const ParticleId> ids, std::span<const Vec2> impulses);

  /// All disks without a copy. `BasicParticleSpans` says in what order, and for how long.
  [[nodiscard]] ParticleSpans particles();
  [[nodiscard]] ConstParticleSpans particles() const;

  /// Gives each row of `particles()` a new radius; masses stay. Throws `Error`, and changes none,
  /// if the length is not `size()` or `add` would refuse one.
  void set_radii(std::span<const float> radii);
  /// Multiplies every velocity and spin. Throws `Error`, and changes none, unless all stay finite.
  void scale_velocities(float factor);

  /// Linked disks still collide, unless a rigid link leaves them no room to. Throws `Error` for a
  /// stale id, a disk that is linked to itself, a value that is negative or not finite, a
  /// `min_length` above the `max_length`, a length of half a period or more, or the discrete
  /// solver.
  LinkId link(const Link& link);
  /// Makes all of them, or none. The ids are in the same order.
  std::vector<LinkId> link(std::span<const Link> links);
  void unlink(LinkId id);
  /// Ends all of them, or none. Throws `Error` if one comes twice.
  void unlink(std::span<const LinkId> ids);
  /// False for a stale id, for which it does not throw.
  [[nodiscard]] bool has_link(LinkId id) const;
  /// All of them, in order of index.
  [[nodiscard]] std::vector<LinkId> links() const;
  /// It has both lengths.
  [[nodiscard]] Link get_link(LinkId id) const;
  /// How hard it pulled as the last step ended. Negative if it pushed.
  [[nodiscard]] float link_force(LinkId id) const;

  /// Disks meet its colliders, and cannot push them. What `move_and_slide` or `move_by` has moved
  /// goes that way in the next step, in a straight line, and pushes the disks on it. Any other
  /// change is a jump. The box's walls do not stop it. This space refuses what crosses a
  /// periodic edge.
  [[nodiscard]] Space& obstacles();
  [[nodiscard]] const Space& obstacles() const;

  /// That of `obstacles()`, for a character. The disks that have any of the layers `solid_disks`
  /// stop it too, and it pushes the rest. From then on, steps carry it with the collider that it
  /// ends on, if that moves, turns or conveys.
  SlideResult move_and_slide(ColliderId id, Vec2 motion, const SlideOptions& options = {},
                             Layers solid_disks = 0);

  /// Advances by `dt`; 0 only clears the events and statistics. Allocates only while its buffers
  /// still grow. Throws `Error` if `dt` is negative or not finite, a velocity, spin or force is not
  /// finite, an obstacle would move across a periodic edge, a disk would outgrow the box, or there
  /// are over `max_pairs`.
  void step(float dt);
  /// Those of the last step. The spans last until the next one, or a `restore`.
  [[nodiscard]] Events events() const;
  /// The contacts that bore a force as the last step ended, and of which a side has any of the
  /// layers. `first` is the disk that has, or else the one with the lower index, and they are in
  /// order of that. It leaves out those whose sides are now over 2% of the smaller radius apart, so
  /// in a moving pile it can list slightly fewer than `Statistics::contacts`. The discrete solver
  /// has none.
  [[nodiscard]] std::vector<LastingContact> contacts(Layers layers = all_layers) const;

  // Queries see the disks as they are now, also across periodic edges, up to four periods away.
  // They find only disks that have any of their `layers`. They throw `Error` for a shape or a
  // vector that `sweep` would refuse.

  /// The disks that overlap the shape, which may be a point, in order of index.
  [[nodiscard]] std::vector<ParticleId> query(const Shape& shape, Layers layers = all_layers,
                                              const ParticleFilter& filter = {}) const;
  /// The disk whose rim is nearest, or that the point is deepest in; of several, that with the
  /// lowest index. There is none if all rims are beyond `max_distance`.
  [[nodiscard]] std::optional<ParticleId> nearest(
      Vec2 point, Layers layers = all_layers,
      float max_distance = std::numeric_limits<float>::infinity(),
      const ParticleFilter& filter = {}) const;
  /// The first disk that `sweep` hits; of several at once, that with the lowest index.
  [[nodiscard]] std::optional<ParticleCastHit> cast(const Shape& shape, Vec2 motion,
                                                    Layers layers = all_layers,
                                                    const ParticleFilter& filter = {}) const;
  /// All of them, in that order.
  [[nodiscard]] std::vector<ParticleCastHit> cast_all(const Shape& shape, Vec2 motion,
                                                      Layers layers = all_layers,
                                                      const ParticleFilter& filter = {}) const;

  /// All that the world's future depends on, as bytes that are the same on every platform.
  [[nodiscard]] std::vector<std::byte> snapshot() const;
  /// The same in place of what `bytes` held, whose memory it reuses.
  void snapshot(std::vector<std::byte>& bytes) const;
  /// Becomes the world that took the snapshot: the same calls now give the same bits, ids and
  /// events. So ids that were handed out since then will be handed out again. `threads`, `simd`
  /// and `parallel_for` stay, and events and statistics are empty. Throws `Error` if the bytes are
  /// no snapshot, or are cut short, inconsistent or of a newer format.
  void restore(std::span<const std::byte> snapshot);

  /// The sum of all `dt` so far.
  [[nodiscard]] double time() const;
  /// The number of steps so far.
  [[nodiscard]] std::uint64_t steps() const;
  /// Those of the last step.
  [[nodiscard]] const Statistics& statistics() const;
  /// A digest of every disk, link and obstacle, with its index, to compare runs. It ignores the
  /// storage order, and the options.
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  friend class detail::Inspector;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom
