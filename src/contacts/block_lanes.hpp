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
                                  Record* by_body) const {
    return lanes::load_quads(
        [record = pick(bodies, by_body)](std::uint32_t lane) { return &record(lane).x; });
  }
  /// A mask's bits, at this batch's place among those of the block.
  template <class Mask>
  [[nodiscard]] std::uint64_t bits(Mask mask) const {
    return std::uint64_t{lanes::bits(mask)} << first;
  }
};

template <class Visit>
void for_each_batch(const Block& block, const Visit& visit) {
  for (std::size_t first = 0, count = block.count; first < count; first += lanes::width)
    visit(Batch{first});
}

template <bool value>
struct AtWall {};

/// Calls `visit(block, AtWall<...>())` for each, in order or in reverse.
template <class Visit>
void for_each_block(const Blocks& blocks, bool is_reversed, const Visit& visit) {
  for (std::ptrdiff_t done = 0; done < blocks.end - blocks.first; ++done) {
    Block* const block = is_reversed ? blocks.end - 1 - done : blocks.first + done;
    if (block < blocks.first_at_wall) {
      visit(*block, AtWall<false>());
    } else {
      visit(*block, AtWall<true>());
    }
  }
}

template <class Visit>
void for_each_block(const Blocks& blocks, const Visit& visit) {
  for_each_block(blocks, false, visit);
}

/// The motions of one side of a block's contacts. Their offsets are worked out in the lanes, which
/// spares each scalar access a shift.
class MotionsOf {
 public:
  MotionsOf(const Block& block, const std::uint32_t (&bodies)[Block::size], Motion* motions)
      : motions_(reinterpret_cast<char*>(motions)) {
    static_assert(2 * max_particles * sizeof(Motion) <= std::uint64_t{1} << 32U);
    const auto* const numbers = reinterpret_cast<const std::int32_t*>(bodies);
    for_each_batch(block, [&](Batch at) {
      const auto own = lanes::load<lanes::Ints>(numbers + at.first);
      lanes::store(offsets_ + at.first, own << __builtin_ctz(sizeof(Motion)));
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
template <bool at_wall>
class Meeting {
 public:
  Meeting(const BodyPointers& bodies, const Block& block)
      : a_(block, block.a, bodies.motions),
        b_(block, block.b, bodies.motions),
        bodies_(bodies),
        block_(block) {
    for_each_batch(block, [&](Batch at) { gather(at); });
    if constexpr (!at_wall) for_each_batch(block, [&](Batch at) { normalise(at); });
  }

  /// How fast `b` moves relative to `a`, along the normal and at right angles to it.
  [[nodiscard]] Floats parting(Batch at) const {
    return vx(at) * at(normal_x) + vy(at) * at(normal_y);
  }
  [[nodiscard]] Floats sliding(Batch at) const {
    return vy(at) * at(normal_x) - vx(at) * at(normal_y);
  }

  /// The distance from each centre to where friction acts, in its radii.
  [[nodiscard]] Floats arm(Batch at) const {
    return at_wall ? Floats(1.0F) : lanes::divide(at(distance), at(block_.touch));
  }

  /// Changes the velocity of `b`, relative to `a`, by that much.
  void kick(const Column& x, const Column& y) const {
    for_each_batch(block_, [&](Batch at) {
      const auto write = [&](const MotionsOf& side, Floats vx, Floats vy) {
        lanes::store_twos([&](std::uint32_t lane) { return &side(at, lane).vx; }, vx, vy);
      };
      if constexpr (at_wall) {
        write(b_, at(vx_b_) + at(x), at(vy_b_) + at(y));
      } else {
        const Floats share_a = at(block_.share_a);
        const Floats share_b = at(block_.share_b);
        write(a_, at(vx_a_) - at(x) * share_a, at(vy_a_) - at(y) * share_a);
        write(b_, at(vx_b_) + at(x) * share_b, at(vy_b_) + at(y) * share_b);
      }
    });
  }

  /// Calls `change` with the sum of the speeds of the two rims, and turns them by what it returns:
  /// a change in friction's impulse times its arm.
  template <class Change>
  void turn(Batch at, const Change& change) const {
    const auto rim_a = at.pick(block_.a, bodies_.rims);
    const auto rim_b = at.pick(block_.b, bodies_.rims);
    const auto of_b = lanes::collect<Floats>(rim_b);
    if constexpr (at_wall) {
      lanes::hand_out(of_b + Floats(2.0F) * change(of_b), rim_b);
    } else {
      const auto of_a = lanes::collect<Floats>(rim_a);
      const Floats both = Floats(2.0F) * change(of_a + of_b);
      lanes::hand_out(of_a + both * at(block_.share_a), rim_a);
      lanes::hand_out(of_b + both * at(block_.share_b), rim_b);
    }
  }

  alignas(64) Column normal_x;
  Column normal_y;
  Column distance;

 private:
  [[nodiscard]] Floats vx(Batch at) const {
    return at(vx_b_) - at(at_wall ? block_.wall_vx : vx_a_);
  }
  [[nodiscard]] Floats vy(Batch at) const {
    return at(vy_b_) - at(at_wall ? block_.wall_vy : vy_a_);
  }

  void gather(Batch at) {
    Floats x = at(block_.offset_x);
    Floats y = at(block_.offset_y);
    const lanes::Quad b = b_(at);
    at.set(vx_b_, b.third);
    at.set(vy_b_, b.fourth);
    if constexpr (at_wall) {
      at.set(distance, x * b.first + y * b.second);
    } else {
      const lanes::Quad a = a_(at);
      at.set(vx_a_, a.third);
      at.set(vy_a_, a.fourth);
      x = x + (b.first - a.first);
      y = y + (b.second - a.second);
    }
    at.set(normal_x, x);
    at.set(normal_y, y);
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
  const Block& block_;
};

}  // namespace
}  // namespace carom::detail
