#include "contacts/block.hpp"

#include <algorithm>

#include "platform/range.hpp"

namespace carom::detail {

std::size_t open_blocks(Buffer<Block>& blocks, std::uint32_t contacts, std::uint32_t blank) {
  const std::size_t first = blocks.size();
  const Range all{0, contacts};
  blocks.resize(first + all.pieces(Block::size));
  for (std::size_t number = first; number < blocks.size(); ++number) {
    Block& block = blocks[number];
    block.count = all.piece(number - first, Block::size).size();
    block.hot = block.struck = block.struck_before = block.fresh = block.touching = 0;
    for (std::uint32_t lane = block.count; lane % Block::widest_batch != 0; ++lane) {
      block.a[lane] = block.b[lane] = blank;
      block.offset_x[lane] = block.offset_y[lane] = block.touch[lane] = block.radius[lane] = 0;
      block.push[lane] = block.rub[lane] = 0;
    }
  }
  return first * Block::size;
}

std::size_t open_wall_blocks(Buffer<Block>& blocks, std::uint32_t contacts, std::uint32_t blank,
                             Material material) {
  const std::size_t first = open_blocks(blocks, contacts, blank);
  for (Block& block : std::span(blocks).subspan(first / Block::size)) {
    std::ranges::fill(block.wall_vx, 0.0F);
    std::ranges::fill(block.wall_vy, 0.0F);
    std::ranges::fill(block.wall_material, material);
  }
  return first;
}

}  // namespace carom::detail
