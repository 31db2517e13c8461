#include "dynamics/contacts/listing.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace carom::detail {
namespace {

constexpr std::uint32_t most_colours = 32;

/// Appends contacts to a patch, in blocks of one colour.
class BlockWriter {
 public:
  BlockWriter(const Leg& leg, const Bodies& bodies, const ContactMemory& last, Patch& patch)
      : pointers_(leg.bodies), bodies_(bodies), forces_(last.forces.data()), patch_(patch) {}

  /// The first lane of a new block.
  std::uint32_t open_block() {
    const auto number = static_cast<std::uint32_t>(patch_.storage.size());
    patch_.storage.resize(number + 1);
    Block& block = patch_.storage[number];
    block.count = 0;
    block.hot = 0;
    std::fill_n(block.a, Block::size, patch_.blank);
    std::fill_n(block.b, Block::size, patch_.blank);
    std::fill_n(block.push, Block::size, 0.0F);
    std::fill_n(block.rub, Block::size, 0.0F);
    return number;
  }

  void add_pair(Block& block, Pair pair) const {
    const auto weight = [&](std::uint32_t body) {
      return std::uint64_t{std::bit_cast<std::uint32_t>(pointers_.starts[body].mass)} << 32U |
             pointers_.index[body];
    };
    const std::uint32_t a = weight(pair.a) > weight(pair.b) ? pair.a : pair.b;
    const std::uint32_t b = pair.a ^ pair.b ^ a;
    const std::uint32_t lane = block.count++;
    block.a[lane] = a;
    block.b[lane] = b;
    if (pointers_.loads[a] > 0) recall(block, lane, pointers_.index[a]);
  }

  void add_wall(Block& block, std::uint32_t side, float extent, std::uint32_t body) const {
    const Start& start = pointers_.starts[body];
    const float inward = side % 2 == 0 ? 1 : -1;
    const float centre = side < 2 ? start.x : start.y;
    const std::uint32_t lane = block.count++;
    block.a[lane] = side;
    block.b[lane] = body;
    (side < 2 ? block.offset_x : block.offset_y)[lane] = inward;
    block.touch[lane] = start.radius - (side % 2 == 0 ? centre : extent - centre);
    block.radius[lane] = start.radius;
    recall(block, lane, ContactMemory::partner_of_wall(side));
  }

 private:
  void recall(Block& block, std::uint32_t lane, std::uint32_t partner) const {
    std::uint32_t place = bodies_.first_force(block.b[lane]);
    while (place != ContactMemory::none && forces_[place].partner != partner)
      place = forces_[place].next;
    if (place == ContactMemory::none) return;
    block.push[lane] = forces_[place].push;
    block.rub[lane] = forces_[place].rub;
  }

  BodyPointers pointers_;
  const Bodies& bodies_;
  const ContactMemory::Force* forces_;
  Patch& patch_;
};

/// Gives each pair the first colour that neither of its bodies has yet, and lists the pairs colour
/// by colour. That makes blocks whose lanes are independent. It also breaks up the order of the
/// grid, in which corrections would run through a deep pile from one end, and make it unstable.
void list_pairs(BlockWriter& writer, std::uint32_t* colours, Patch& patch) {
  // PAIRS
  Buffer<Pair>& waiting = patch.waiting;
  waiting.resize(patch.pairs.size());
  std::copy(patch.pairs.begin(), patch.pairs.end(), waiting.begin());
  while (!waiting.empty()) {
    for (const Pair pair : waiting) colours[pair.a] = colours[pair.b] = 0;
    std::array<std::uint32_t, most_colours + 1> counts{};
    patch.colours.resize(waiting.size());
    for (std::size_t at = 0; at < waiting.size(); ++at) {
      const auto [a, b] = waiting[at];
      const std::uint32_t taken = colours[a] | colours[b];
      const std::uint32_t bit = ~taken & (taken + 1);
      colours[a] |= bit;
      colours[b] |= bit;
      ++counts[patch.colours[at] = static_cast<std::uint8_t>(std::countr_one(taken))];
    }

    std::array<std::size_t, most_colours> next{};
    for (std::uint32_t colour = 0; colour < most_colours; ++colour) {
      next[colour] = patch.storage.size() * Block::size;
      for (std::uint32_t room = 0; room < counts[colour]; room += Block::size) writer.open_block();
    }
    const std::uint8_t* colour = patch.colours.data();
    waiting.keep_if([&](Pair pair) {
      const std::uint8_t own = *colour++;
      if (own < most_colours) writer.add_pair(patch.storage[next[own]++ / Block::size], pair);
      return own == most_colours;
    });
  }
}

void list_walls(BlockWriter& writer, const Physics& physics, const Circles& circles, Patch& patch) {
  for (std::uint32_t side = 0; side < 4; ++side) {
    const Axis& axis = side < 2 ? physics.x : physics.y;
    if (axis.boundary != Boundary::walls) continue;
    const float* const centres = side < 2 ? circles.x : circles.y;
    Block* block = nullptr;
    for (std::uint32_t body = patch.bodies.begin; body < patch.bodies.end; ++body) {
      if ((side % 2 == 0 ? centres[body] : axis.extent - centres[body]) > circles.radius[body])
        continue;
      if (block == nullptr || block->count == Block::size) {
        block = &patch.storage[writer.open_block()];
        for (float* const column :
             {block->offset_x, block->offset_y, block->touch, block->radius, block->share}) {
          std::fill_n(column, Block::size, 0.0F);
        }
      }
      writer.add_wall(*block, side, axis.extent, body);
    }
  }
}

}  // namespace

void list_contacts(const Leg& leg, const Bodies& bodies, const ContactMemory& last,
                   std::uint32_t* colours, Patch& patch) {
  BlockWriter writer(leg, bodies, last, patch);
  list_pairs(writer, colours, patch);
  patch.first_at_wall = patch.storage.size();
  list_walls(writer, leg.physics, bodies.circles(), patch);
}

ContactSum remember_contacts(const Leg& leg, float duration, Patch& patch,
                             std::uint32_t first_place, ContactMemory& next) {
  const BodyPointers bodies = leg.bodies;
  ContactMemory::Disk* const disks = next.disks.data();
  for (std::uint32_t body = patch.bodies.begin; body < patch.bodies.end; ++body) {
    disks[body] = {bodies.index[body], ContactMemory::none, 0};
  }

  ContactSum sum;
  const float per_substep = 1 / leg.pace.substep;
  std::uint32_t place = first_place;
  for (std::size_t number = 0; number < patch.storage.size(); ++number) {
    const Block& block = patch.storage[number];
    const bool at_wall = number >= patch.first_at_wall;
    for (std::uint32_t lane = 0; lane < block.count; ++lane) {
      if (block.pushed[lane] == 0) continue;
      const std::uint32_t a = block.a[lane];
      const std::uint32_t b = block.b[lane];
      const float share = block.share[lane];
      const double strain = block.pushed[lane] / (block.radius[lane] * duration);
      ++sum.strained;
      sum.strain += strain;
      sum.worst_strain = std::max(sum.worst_strain, strain);
      if (!at_wall) {
        sum.virial += double{block.pushed[lane] * (1 - share)} * double{bodies.starts[b].mass} *
                      double{block.touch[lane]};
      }

      const float push = block.push[lane] * per_substep;
      if (push == 0) continue;
      next.forces[place] = {at_wall ? ContactMemory::partner_of_wall(a) : bodies.index[a],
                            disks[b].first, push, block.rub[lane] * per_substep};
      disks[b].first = place++;
      disks[b].load += push * (1 - share);
      if (!at_wall) disks[a].load += push * share;
    }
  }
  sum.count = place - first_place;
  return sum;
}

}  // namespace carom::detail
