// What a grid gives without SIMD or threads: sort by cell, and one impulse for each overlap.

#include <algorithm>
#include <numeric>

#include "contest.hpp"

namespace carom::bench {
namespace {

class PlainGrid {
 public:
  explicit PlainGrid(const Contest& contest) : contest_(contest) {
    for (const Particle& one : contest.disks) {
      disks_.push_back({one.position, one.velocity, one.radius, 1 / one.mass});
      side_ = std::max(side_, 2 * one.radius);
    }
    // With a spare column on each side, and a spare line above.
    columns_ = static_cast<std::size_t>(contest.size.x / side_) + 3;
    ends_.resize(columns_ * (static_cast<std::size_t>(contest.size.y / side_) + 2) + 1);
    unsorted_.resize(disks_.size());
    cells_.resize(disks_.size());
  }

  static std::string label() { return "scalar, impulses only"; }

  void step() {
    std::swap(disks_, unsorted_);
    std::ranges::fill(ends_, 0);
    for (std::size_t at = 0; at < unsorted_.size(); ++at) {
      fly(unsorted_[at]);
      ++ends_[(cells_[at] = cell_of(unsorted_[at])) + 1];
    }
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for (std::size_t at = 0; at < unsorted_.size(); ++at)
      disks_[ends_[cells_[at]]++] = unsorted_[at];

    for (std::size_t at = 0; at < disks_.size(); ++at) {
      const std::size_t cell = cell_of(disks_[at]);
      for (std::size_t other = at + 1; other < ends_[cell + 1]; ++other)
        hit(disks_[at], disks_[other]);
      const std::size_t above = cell + columns_;
      for (std::size_t other = ends_[above - 2]; other < ends_[above + 1]; ++other)
        hit(disks_[at], disks_[other]);
    }
  }

  [[nodiscard]] std::vector<Particle> disks() const {
    std::vector<Particle> all(disks_.size());
    std::ranges::transform(disks_, all.begin(), [](const Disk& one) {
      return Particle{one.position, one.velocity, one.radius, 1 / one.inverse_mass};
    });
    return all;
  }

 private:
  struct Disk {
    Vec2 position;
    Vec2 velocity;
    float radius = 0;
    float inverse_mass = 0;
  };

  [[nodiscard]] std::uint32_t cell_of(const Disk& disk) const {
    const auto cell = [&](float along) { return static_cast<std::uint32_t>(along / side_); };
    return cell(disk.position.y) * static_cast<std::uint32_t>(columns_) + cell(disk.position.x) + 1;
  }

  void fly(Disk& disk) const {
    disk.velocity = disk.velocity + contest_.gravity * contest_.dt;
    disk.position = disk.position + disk.velocity * contest_.dt;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      const float inside =
          std::clamp(disk.position.*axis, disk.radius, contest_.size.*axis - disk.radius);
      if ((inside - disk.position.*axis) * disk.velocity.*axis < 0)
        disk.velocity.*axis *= -contest_.restitution;
      disk.position.*axis = inside;
    }
  }

  void hit(Disk& a, Disk& b) const {
    const Vec2 offset = b.position - a.position;
    const float square = offset.x * offset.x + offset.y * offset.y;
    if (square > (a.radius + b.radius) * (a.radius + b.radius)) return;
    const Vec2 velocity = a.velocity - b.velocity;
    const float approach = velocity.x * offset.x + velocity.y * offset.y;
    if (approach <= 0) return;
    const Vec2 impulse = offset * ((1 + contest_.restitution) * approach /
                                   (square * (a.inverse_mass + b.inverse_mass)));
    a.velocity = a.velocity - impulse * a.inverse_mass;
    b.velocity = b.velocity + impulse * b.inverse_mass;
  }

  const Contest& contest_;
  float side_ = 0;
  std::size_t columns_ = 0;
  std::vector<Disk> disks_;
  std::vector<Disk> unsorted_;
  std::vector<std::uint32_t> cells_;
  /// After the sort, where each cell's disks end.
  std::vector<std::uint32_t> ends_;
};

const bool is_registered = register_engine<PlainGrid>("plain_grid");

}  // namespace
}  // namespace carom::bench
