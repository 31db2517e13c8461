#pragma once

// For the kernel file: how a block's contacts read and change their bodies.
//
// Gathering, normalising, solving and scattering are separate loops over a whole block. As one
// loop, they are a chain too long for the CPU to overlap with the next.

#include "contacts/kernels.hpp"
#include "platform/quads.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;

/// One value for each contact of a block.
using Column = float[Block::size];

/// As many of a block's contacts as there are lanes.
struct Batch {
  std::size_t first;

  [[nodiscard]] Floats operator()(const Column& column) const {
    return lanes::load<Floats>(column + first);
  }
  void set(Column& column, Floats values) const { lanes::store(column + first, values); }

  /// A function from a lane to the element of `by_body` that its body has.
  template <class Element>
  [[nodiscard]] auto pick(const std::uint32_t (&bodies)[Block::size], Element* by_body) const {
    return [own = bodies + first, by_body](std::uint32_t lane) -> Element& {
      return by_body[own[lane]];
    };
  }
  /// The same for records of four floats, as `lanes::load_quads` takes them.
  template <class Record>
  [[nodiscard]] lanes::Quad quads(const std::uint32_t (&bodies)[Block::size],
                                  const Record* by_body) const {
    return lanes::load_quads([record = pick(bodies, by_body)](std::uint32_t lane) {
      return reinterpret_cast<const float*>(&record(lane));
    });
  }
  /// A mask's bits, at this batch's place among those of the block.
  template <class Mask>
  [[nodiscard]] std::uint64_t bits(Mask mask) const {
    return std::uint64_t{lanes::bits(mask)} << first;
  }
};

/// No block is empty. The compiler sees that here, and so knows that scratch columns are set.
template <class Visit>
void for_each_batch(const auto& block, const Visit& visit) {
  for (std::size_t first = 0, count = block.count > 0 ? block.count : 1; first < count;
       first += lanes::width)
    visit(Batch{first});
}

/// Asks for a batch's share of the first bytes of a block. The CPU does not see one stream in its
/// many short columns.
inline void prefetch_some(const void* block, Batch at, std::size_t bytes) {
  constexpr std::size_t line = 64;
  const std::size_t share = (bytes / (Block::size / lanes::width) + line - 1) / line * line;
  const char* const from = static_cast<const char*>(block) + at.first / lanes::width * share;
  for (std::size_t offset = 0; offset < share; offset += line) prefetch(from + offset);
}

/// The motions of one side of a block's contacts. Their offsets are worked out in the lanes, which
/// spares each scalar access a shift.
class MotionsOf {
 public:
  MotionsOf(const auto& block, const std::uint32_t (&bodies)[Block::size], Motion* motions)
      : motions_(reinterpret_cast<char*>(motions)) {
    static_assert(2 * max_particles * sizeof(Motion) <= std::uint64_t{1} << 32U);
    const auto* const numbers = reinterpret_cast<const std::int32_t*>(bodies);
    for_each_batch(block, [&](Batch at) {
      const auto own = lanes::load<lanes::Ints>(numbers + at.first);
      lanes::store(offsets_ + at.first, own << std::countr_zero(sizeof(Motion)));
    });
  }

  Motion& operator()(Batch at, std::uint32_t lane) const {
    return *reinterpret_cast<Motion*>(motions_ +
                                      static_cast<std::uint32_t>(offsets_[at.first + lane]));
  }
  [[nodiscard]] lanes::Quad operator()(Batch at) const {
    return lanes::load_quads([&](std::uint32_t lane) { return &(*this)(at, lane).x; });
  }

 private:
  alignas(64) std::int32_t offsets_[Block::size];
  char* motions_;
};

/// Where a block's bodies are, and how they move. The block itself does not change its bodies until
/// `kick`.
template <class AnyBlock>
class Meeting {
 public:
  Meeting(const BodyPointers& bodies, const AnyBlock& block)
      : a_(block, block.a, bodies.motions),
        b_(block, block.b, bodies.motions),
        bodies_(bodies),
        block_(block) {
    for_each_batch(block, [&](Batch at) {
      const auto [x, y] = gather(at);
      at.set(normal_x, at(block.offset_x) + x);
      at.set(normal_y, at(block.offset_y) + y);
    });
    for_each_batch(block, [&](Batch at) { normalise(at); });
  }

  /// Before any body has moved, its `x` and `y` hold the velocity that it came with. This gives the
  /// speeds at which those part.
  Meeting(const BodyPointers& bodies, const AnyBlock& block, Column& first_parting)
      : a_(block, block.a, bodies.motions),
        b_(block, block.b, bodies.motions),
        bodies_(bodies),
        block_(block) {
    for_each_batch(block, [&](Batch at) {
      const auto [vx, vy] = gather(at);
      at.set(normal_x, at(block.offset_x));
      at.set(normal_y, at(block.offset_y));
      normalise(at);
      at.set(first_parting, vx * at(normal_x) + vy * at(normal_y));
    });
  }

  /// How fast `b` moves relative to `a`, along the normal and at right angles to it.
  [[nodiscard]] Floats parting(Batch at) const {
    return vx(at) * at(normal_x) + vy(at) * at(normal_y);
  }
  [[nodiscard]] Floats sliding(Batch at) const {
    return vy(at) * at(normal_x) - vx(at) * at(normal_y);
  }

  /// The distance from each centre to where friction acts, in its radii.
  [[nodiscard]] Floats arm(Batch at) const { return lanes::divide(at(distance), at(block_.touch)); }

  /// Changes the velocity of `b`, relative to `a`, by that much.
  void kick(const Column& x, const Column& y) const {
    for_each_batch(block_, [&](Batch at) {
      const auto write = [&](const MotionsOf& side, Floats vx, Floats vy) {
        lanes::store_twos([&](std::uint32_t lane) { return &side(at, lane).vx; }, vx, vy);
      };
      const Floats share_a = at(block_.share_a);
      const Floats share_b = at(block_.share_b);
      write(a_, at(vx_a_) - at(x) * share_a, at(vy_a_) - at(y) * share_a);
      write(b_, at(vx_b_) + at(x) * share_b, at(vy_b_) + at(y) * share_b);
    });
  }

  /// Calls `change` with the two surface speeds, for it to change.
  template <class Change>
  void turn(Batch at, const Change& change) const {
    const auto speed_a = at.pick(block_.a, bodies_.surface_speeds);
    const auto speed_b = at.pick(block_.b, bodies_.surface_speeds);
    auto of_a = lanes::collect<Floats>(speed_a);
    auto of_b = lanes::collect<Floats>(speed_b);
    change(of_a, of_b);
    lanes::hand_out(of_a, speed_a);
    lanes::hand_out(of_b, speed_b);
  }

  /// Adds to the work of each `b`.
  void add_work(Batch at, Floats more) const {
    const auto work = at.pick(block_.b, bodies_.work);
    lanes::hand_out(lanes::collect<Floats>(work) + more * at(block_.reduced), work);
  }

  alignas(64) Column normal_x;
  Column normal_y;
  Column distance;

 private:
  [[nodiscard]] Floats vx(Batch at) const { return at(vx_b_) - at(vx_a_); }
  [[nodiscard]] Floats vy(Batch at) const { return at(vy_b_) - at(vy_a_); }

  struct Difference {
    Floats x;
    Floats y;
  };
  Difference gather(Batch at) {
    const lanes::Quad a = a_(at);
    const lanes::Quad b = b_(at);
    at.set(vx_a_, a.third);
    at.set(vy_a_, a.fourth);
    at.set(vx_b_, b.third);
    at.set(vy_b_, b.fourth);
    return {b.first - a.first, b.second - a.second};
  }

  void normalise(Batch at) {
    constexpr float least_distance = 1e-20F;
    const Floats x = at(normal_x);
    const Floats y = at(normal_y);
    const Floats length = lanes::square_root(x * x + y * y) + Floats(least_distance);
    const Floats per_length = lanes::divide(Floats(1.0F), length);
    at.set(distance, length);
    at.set(normal_x, x * per_length);
    at.set(normal_y, y * per_length);
  }

  Column vx_a_;
  Column vy_a_;
  Column vx_b_;
  Column vy_b_;
  MotionsOf a_;
  MotionsOf b_;
  const BodyPointers& bodies_;
  const AnyBlock& block_;
};

/// How fast two bodies may part, from a gap that wide: it may just close in this substep, and an
/// overlap is to shrink slowly.
inline Floats allowed_by(Floats gap, Floats spring, float substep) {
  return gap * lanes::select(gap > Floats(0.0F), Floats(1 / substep), spring);
}

/// The scale of the warm start, and the spring, in each lane.
struct OfIsland {
  Floats scale;
  Floats spring;
};

inline OfIsland of_island(const BodyPointers& bodies, const auto& block, Batch at, bool is_one) {
  if (is_one) return {Floats(bodies.scale[block.b[0]]), Floats(bodies.spring[block.b[0]])};
  return {lanes::collect<Floats>(at.pick(block.b, bodies.scale)),
          lanes::collect<Floats>(at.pick(block.b, bodies.spring))};
}

}  // namespace
}  // namespace carom::detail
