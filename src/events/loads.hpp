#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <span>

#include <carom/collider.hpp>

#include "platform/exact_sum.hpp"
#include "platform/shared_log.hpp"
#include "response/plane.hpp"
#include "response/virial.hpp"

namespace carom::detail {

class Obstacles;

/// What the disks have borne in a step, and passed on to walls and obstacles. It is gathered only
/// for a step that is being measured. All impulses are true ones, and no sum depends on the order
/// of the tasks.
class Loads {
 public:
  enum class Detail : std::uint8_t { none, totals, by_disk };
  /// A *side* is the number of a wall, or this plus the index of an obstacle.
  static constexpr std::uint32_t first_obstacle = 4;

  class Writer;

  void begin_step(Detail detail, std::uint32_t index_limit, const Obstacles& obstacles);
  /// Before each try at the step.
  void clear();
  void end_part();
  /// Adds those of a unit of time, for that long. They must have the same detail.
  void add(const Loads& rates, double time);

  [[nodiscard]] Detail detail() const { return detail_; }
  [[nodiscard]] bool is_on() const { return detail_ != Detail::none; }

  [[nodiscard]] Virial virial() const;
  /// By index. A pair's is shared out as their radii are.
  [[nodiscard]] std::span<const Virial> by_disk() const { return by_disk_; }

  struct Side {
    std::uint32_t number;
    /// If it is one.
    ColliderId obstacle;
    /// The impulse on it along x and y, and the heat that it gave.
    std::array<double, 3> sums = {};
    /// For `end_part`.
    std::array<double, 3> in_part = {};
    std::array<float, 3> largest = {};
  };
  /// Those that had any impulse, in no order.
  [[nodiscard]] std::span<const Side> sides() const { return sides_; }

 private:
  struct SideImpulse {
    std::uint32_t side;
    std::array<float, 3> values;
  };

  Side& side(std::uint32_t number);

  Detail detail_ = Detail::none;
  const Obstacles* obstacles_ = nullptr;
  std::mutex adding_;
  Tensor<ExactSum> sums_;
  Virial added_{};
  Buffer<Virial> by_disk_;
  SharedLog<SideImpulse> side_impulses_;
  Buffer<Side> sides_;
  /// By side: its place among those, if it has one.
  Buffer<std::uint32_t> places_;
};

/// One task's way in. It must have its disks to itself, and names them by index.
class Loads::Writer {
 public:
  explicit Writer(Loads& loads) : loads_(loads), side_impulses_(loads.side_impulses_) {}

  [[nodiscard]] bool is_by_disk() const { return loads_.detail_ == Detail::by_disk; }
  /// A virial takes both of these.
  void add_to_total(const Virial& virial) {
    sums_.xx.add(static_cast<float>(virial.xx));
    sums_.xy.add(static_cast<float>(virial.xy));
    sums_.yy.add(static_cast<float>(virial.yy));
  }
  void add_to_disk(std::uint32_t index, const Virial& virial) {
    if (is_by_disk()) loads_.by_disk_[index] += virial;
  }
  struct Disk {
    std::uint32_t index;
    float radius;
  };
  /// The second, for the virial of a pair.
  void share_out(Disk a, Disk b, const Virial& virial) {
    const double share = a.radius / (a.radius + b.radius);
    add_to_disk(a.index, virial * share);
    add_to_disk(b.index, virial * (1 - share));
  }
  /// Both, and the other half of an impulse that a side gives a disk. The arm is as for
  /// `virial_of`.
  void against(std::uint32_t index, std::uint32_t side, Vec2d arm, const Exchange& given);

  void finish();

 private:
  Loads& loads_;
  Tensor<ExactSum> sums_;
  SharedLog<SideImpulse>::Pen side_impulses_;
};

}  // namespace carom::detail
