#pragma once

#include <cstdint>
#include <optional>

#include "dynamics/motion/path.hpp"
#include "dynamics/obstacles/guard.hpp"
#include "dynamics/part.hpp"

namespace carom::detail {

/// The hits of disks on obstacles, for the rounds. Tasks may call it together, for different rows.
///
/// Where the rounds cannot vouch for a disk's way, it is *doubted*, and left to a `Guard`.
class ObstacleImpacts {
 public:
  using Doubts = Buffer<Guard::Way>;

  /// The step and the part must outlast their use.
  void begin(const Step& step, const Part& part, const DiskPointers& disks, std::size_t rows);
  void clear(Range rows);
  [[nodiscard]] bool is_on() const { return is_on_; }
  [[gnu::always_inline]] void prefetch(std::uint32_t row) const {
    if (!is_on_) return;
    __builtin_prefetch(&marks_[row]);
    __builtin_prefetch(&foreseen_[row]);
  }
  /// Some time after that.
  [[gnu::always_inline]] void prefetch_obstacle(std::uint32_t row) const {
    if (is_on_ && marks_[row].has_hit) (*step_->obstacles)[foreseen_[row].obstacle].prefetch();
  }

  /// Drops most of the candidates that have no hit, with no branch. They are places among `rows`.
  /// `may_overlap` says that the paths are those that the part starts with.
  [[nodiscard]] std::span<Obstacles::Candidate> sift(std::span<Obstacles::Candidate> candidates,
                                                     const std::uint32_t* rows, const Path* paths,
                                                     bool may_overlap) const;
  /// The path's first hit. With `may_last`, it is `Hit::stuck` if the disk needs a lasting contact.
  [[nodiscard]] std::optional<Hit> foresee(std::uint32_t row, const Path& path, bool may_last,
                                           Few few, Nearby& nearby);
  /// Whether a disk's hit is that one, and not one at a wall.
  [[nodiscard]] bool has_foreseen(const Hit& hit, const Path& path) const {
    const Foreseen& foreseen = foreseen_[hit.rows.a];
    return marks_[hit.rows.a].has_hit && foreseen.time == hit.time &&
           foreseen.velocity == Vec2{path.vx, path.vy};
  }
  /// Takes it. Returns false if the disk rattles: it then keeps no speed into the obstacle, and has
  /// no more such hits in this part.
  bool bounce(const Hit& hit, Path& path, Journal::Writer& writer, Doubts& doubts);

  /// For a disk that is about to have any hit, at that time.
  void before_hit(std::uint32_t row, const Path& path, float time, bool is_member, Doubts& doubts) {
    if (is_member) {
      // Its path is made up, and only its end is true.
      doubt({row, {disks_.x[row], disks_.y[row]}, part_->duration, part_->duration, false}, doubts);
    } else if (time < path.since || (std::abs(path.vx) + std::abs(path.vy)) * part_->duration >
                                        fastest_to_trust * path.radius) {
      doubt(row, path, doubts);
    }
  }
  /// Doubts all that follows the path's last hit.
  void doubt(std::uint32_t row, const Path& path, Doubts& doubts);

 private:
  /// In radii a part. Beyond it, the rounding of a hit's time is a good share of a radius.
  static constexpr float fastest_to_trust = 0x1p14F;

  [[nodiscard]] Course course_of(const Path& path) const;
  [[nodiscard]] const Kind& kind_at(std::uint32_t row) const {
    return (*step_->kinds)[disks_.tag_of(row)];
  }
  void doubt(const Guard::Way& way, Doubts& doubts);

  const Step* step_ = nullptr;
  const Part* part_ = nullptr;
  DiskPointers disks_{};
  bool is_on_ = false;

  struct Marks {
    std::uint8_t rattles = 0;
    bool is_doubted = false;
    /// Whether `foreseen_` is of this part.
    bool has_hit = false;
  };
  struct Foreseen {
    float time;
    /// That of the path that it was foreseen for.
    Vec2 velocity;
    Vec2 normal;
    std::uint32_t obstacle;
  };
  /// By row.
  Buffer<Marks> marks_;
  Buffer<Foreseen> foreseen_;
};

}  // namespace carom::detail
