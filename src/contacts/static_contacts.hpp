#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "contacts/half_planes.hpp"
#include "contacts/kernels.hpp"
#include "contacts/warm_start_scale.hpp"
#include "obstacles/nearby.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// The box's walls, as obstacles that fill all that lies beyond them.
using Walls = std::array<Solid, ContactMemory::walls>;
Walls walls_of(const Physics& physics);

/// What static contacts need of the world, for one part.
struct Surroundings {
  const Stage* stage;
  const Part* part;
  Walls walls;
  DiskPointers disks;
};

/// The contacts of some bodies with walls and obstacles.
///
/// An obstacle lies wholly behind the plane at its nearest point. So a body whose velocity is
/// projected onto all those planes at once cannot enter any, under any load. These contacts are
/// thus rigid, and have the last word in each substep.
class StaticContacts {
 public:
  /// A wall or an obstacle that a body may reach.
  struct Contact {
    Near near;
    /// As in `ContactMemory`. An obstacle has several sides, and this is the first of them.
    std::uint32_t side;
    /// As last measured.
    Clearance clearance;
    /// The gap is at least this, so it need not be measured while the body goes less far.
    double room;
    /// As in `Block`.
    double normal = 0;
    double tangent = 0;
    double rolling = 0;
    double normal_sum = 0;
    /// Of the last substep: the speed that keeps the body on a curved or swerving surface.
    double aim = 0;
    /// The sum of `impulse_of` over the substeps.
    Vec2d impulse_sum = {};
    bool is_fresh = true;
    bool was_touching = false;
  };

  /// The contact's whole impulse in the last substep.
  static Vec2d impulse_of(const Contact& contact);

  /// A body that has static contacts.
  struct Holder {
    std::uint32_t body;
    Range contacts;
    /// They are all that it can reach while its centre stays within this circle.
    Vec2d middle;
    double range;
    /// Where it was as their rooms were last brought up to date.
    Vec2d centre;
    /// The highest speed of its obstacles, plus its growth.
    double fastest = 0;
    /// The sum of its impulses in the last substep, of each times its obstacle's velocity, and of
    /// what each did to its surface speed.
    Vec2d impulse = {};
    double work = 0;
    double turn = 0;
    /// That of its island.
    UnfeltRise unfelt_rise = {};
    /// Set while its centre is inside a fixed obstacle: the shift that frees it, or 0 if none does.
    std::optional<Vec2d> way_out = std::nullopt;
    bool is_crushed = false;
  };

  /// Starts a part, with the forces that lasted from the memory. All arguments but the range must
  /// outlast the part.
  void find(const Surroundings& around, const Substepping& cohort, Range bodies,
            const ContactMemory& last);
  /// Applies the impulses of those forces.
  void warm_up();

  /// Corrects the velocities for the substep that starts at that time in the part. Appends the rows
  /// that may have an impact instead.
  void solve(float time, Buffer<std::uint32_t>& impacts);
  /// The same for a body that has just been given a new skin, if that brings it its first static
  /// contact. Returns whether it did.
  bool solve_displaced(std::uint32_t body, float time, Buffer<std::uint32_t>& impacts);

  /// After the last: takes the bodies as other disks have moved them since, and moves them out of
  /// the obstacles. None is moved by more than that many radii in all.
  void undo_overlap(float most_radii);

  [[nodiscard]] std::span<const Holder> holders() const { return holders_; }
  [[nodiscard]] std::span<Holder> holders() { return holders_; }
  [[nodiscard]] std::span<const Contact> contacts_of(const Holder& holder) const {
    return std::span(contacts_).subspan(holder.contacts.begin, holder.contacts.size());
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  enum class State : std::uint8_t { open, ignored, enforced, impact };
  struct Close {
    Contact* contact;
    State state;
  };

  // static_contacts.cpp
  [[nodiscard]] std::span<Contact> own(const Holder& holder) {
    return std::span(contacts_).subspan(holder.contacts.begin, holder.contacts.size());
  }
  [[nodiscard]] double radius_at(std::uint32_t body, double time) const;
  Holder* hold(std::uint32_t body, Vec2d middle, double range, double time, Few few);
  Holder* hold_skin(std::uint32_t body, double time, Few few);
  [[nodiscard]] Contact* find_heir(const Holder& holder, std::uint32_t partner);
  void load_warm_start(Holder& holder, const ContactMemory& last);
  void list_close(Holder& holder, double reach, double time, double duration);
  [[nodiscard]] bool is_solid_to(const Holder& holder, const Contact& contact, Vec2d velocity,
                                 double time) const;
  [[nodiscard]] Contact* find_front(const Holder& holder, const Contact& contact,
                                    double time) const;
  [[nodiscard]] Surface surface_of(const Holder& holder, const Contact& contact) const;
  void find_way_out(Holder& holder);
  Vec2d shift_out(Holder& holder, Vec2d wanted, double most, double time);

  // static_solve.cpp
  bool solve(Holder& holder, double time);
  bool keep_impulses(Holder& holder, Vec2d velocity);
  bool lean_on_wall(Holder& holder);
  bool enforce_more(Holder& holder, Vec2d velocity, Vec2d warm, double time);
  [[nodiscard]] bool is_impact(const Holder& holder, const Contact& contact, Vec2d warm,
                               double time) const;
  [[nodiscard]] double pull_on(const Holder& holder, const Contact& contact, Vec2d velocity,
                               double time) const;
  [[nodiscard]] double slowest_bounce(const Holder& holder, Vec2d normal,
                                      double swerving = 0) const;
  [[nodiscard]] float temperature_of(const Contact& contact) const;
  /// Corrects the contact's two impulses of friction once, from that velocity and surface speed.
  /// Changes the latter, and returns the change of the tangent impulse.
  double solve_friction(const Holder& holder, Contact& contact, double normal_impulse,
                        Vec2d velocity, double& surface_speed) const;
  /// What those impulses have added to the surface speed.
  [[nodiscard]] double turn_by(const Holder& holder, const Contact& contact) const;
  [[nodiscard]] double work_of(const Holder& holder, const Contact& contact) const;
  Vec2d project_velocity(const Holder& holder, Vec2d velocity);

  const Surroundings* around_ = nullptr;
  const Substepping* cohort_ = nullptr;
  Range bodies_;
  /// By body, from the first: its place among the holders, or `none`.
  Buffer<std::uint32_t> places_;
  Buffer<Holder> holders_;
  Buffer<Contact> contacts_;

  /// For the body at hand: the contacts within its reach, nearest first, and their obstacles.
  Buffer<Close> close_;
  Buffer<Near> close_obstacles_;
  /// Those that are enforced, and their planes.
  Buffer<Contact*> enforced_;
  Buffer<HalfPlane> planes_;
};

}  // namespace carom::detail
