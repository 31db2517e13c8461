#include "contacts/listing.hpp"

#include <array>
#include <bit>

namespace carom::detail {
namespace {

constexpr std::uint32_t most_colours = 32;

/// Gives each pair the first colour that neither of its bodies has yet, and lists the pairs colour
/// by colour. That makes blocks whose lanes are independent. It also breaks up the order of the
/// grid, in which corrections would run through a deep pile from one end, and make it unstable.
/// Leaves the pairs for which no colour was left.
void list_some_pairs(const BodyPointers& bodies, std::uint32_t* colours, Patch& patch) {
  for (const Pair pair : patch.pairs) colours[pair.a] = colours[pair.b] = 0;
  std::array<std::uint32_t, most_colours + 1> counts{};
  patch.colours.resize(patch.pairs.size());
  std::uint16_t* colour = patch.colours.data();
  for (const auto [a, b] : patch.pairs) {
    const std::uint32_t taken = colours[a] | colours[b];
    const std::uint32_t bit = ~taken & (taken + 1);
    colours[a] |= bit;
    colours[b] |= bit;
    ++counts[*colour++ = static_cast<std::uint16_t>(std::countr_zero(~std::uint64_t{taken}))];
  }

  std::array<std::size_t, most_colours> next{};
  for (std::uint32_t one = 0; one < most_colours; ++one)
    next[one] = open_blocks(patch.storage, counts[one], patch.blank);
  const auto size_of = [starts = bodies.starts, index = bodies.index](std::uint32_t body) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(starts[body].radius)} << 32U | index[body];
  };
  colour = patch.colours.data();
  patch.pairs.keep_if([&, blocks = patch.storage.data()](Pair pair) {
    const std::uint16_t own = *colour++;
    if (own == most_colours) [[unlikely]]
      return true;
    const std::size_t place = next[own]++;
    const std::uint32_t swap = (pair.a ^ pair.b) * (size_of(pair.a) < size_of(pair.b) ? 1U : 0U);
    blocks[place / Block::size].a[place % Block::size] = pair.a ^ swap;
    blocks[place / Block::size].b[place % Block::size] = pair.b ^ swap;
    return false;
  });
}

void list_wall(const Leg& leg, const Circles& circles, std::uint32_t side, Patch& patch) {
  const bool is_x = side < 2;
  const Axis& axis = is_x ? leg.physics.x : leg.physics.y;
  if (axis.boundary != Boundary::walls) return;
  const float inward = side % 2 == 0 ? 1 : -1;
  const float wall = side % 2 == 0 ? 0 : axis.extent;

  const float* const centres = is_x ? circles.x : circles.y;
  for (std::uint32_t body = patch.bodies.begin; body < patch.bodies.end; ++body) {
    if ((centres[body] - wall) * inward <= circles.radius[body])
      patch.pairs.push_back({side, body});
  }
  std::size_t place =
      open_wall_blocks(patch.storage, static_cast<std::uint32_t>(patch.pairs.size()), patch.blank,
                       leg.physics.surfaces.of_walls);
  for (const Pair pair : patch.pairs) {
    const auto [block, lane] = Lane(patch.storage.data(), place++);
    const Start& start = leg.bodies.starts[pair.b];
    block.a[lane] = side;
    block.b[lane] = pair.b;
    block.offset_x[lane] = is_x ? inward : 0;
    block.offset_y[lane] = is_x ? 0 : inward;
    block.touch[lane] = start.radius - ((is_x ? start.x : start.y) - wall) * inward;
    block.radius[lane] = start.radius;
  }
  patch.pairs.clear();
}

}  // namespace

void list_contacts(const Leg& leg, const Circles& circles, std::uint32_t* colours, Patch& patch) {
  while (!patch.pairs.empty()) list_some_pairs(leg.bodies, colours, patch);
  patch.first_at_wall = patch.storage.size();
  patch.footings.open(leg, patch.storage, patch.blank);
  for (std::uint32_t side = 0; side < sides_of_box; ++side) list_wall(leg, circles, side, patch);
}

}  // namespace carom::detail
