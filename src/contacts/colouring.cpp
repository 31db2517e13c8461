#include "contacts/colouring.hpp"

#include <algorithm>
#include <bit>

namespace carom::detail {

void Colouring::fill_blocks(std::span<const Pair> pairs, const BodyPointers& bodies,
                            std::uint32_t blank, std::uint32_t* taken, Buffer<Block>& blocks) {
  colour(pairs, taken);
  open_blocks(blank, blocks);
  for (Block& block : blocks) {
    block.impacts = block.overlaps = block.fresh = block.touching = 0;
    for (std::uint32_t lane = block.count; lane % Block::widest_batch != 0; ++lane)
      block.normal[lane] = block.tangent[lane] = block.rolling[lane] = 0;
  }
  const auto size_of = [starts = bodies.starts, index = bodies.index](std::uint32_t body) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(starts[body].radius)} << 32U | index[body];
  };
  const std::uint32_t* colour = colours_.data();
  std::uint32_t* const next = counts_.data();
  Block* const all = blocks.data();
  for (const auto [a, b] : pairs) {
    const std::uint32_t place = next[*colour++]++;
    const std::uint32_t swap = (a ^ b) * (size_of(a) < size_of(b) ? 1U : 0U);
    all[place / Block::size].a[place % Block::size] = a ^ swap;
    all[place / Block::size].b[place % Block::size] = b ^ swap;
  }
}

std::uint32_t Colouring::fill_blocks(std::span<const Pair> pairs, std::uint32_t blank,
                                     std::uint32_t* taken, Buffer<LinkBlock>& blocks) {
  colour(pairs, taken);
  open_blocks(blank, blocks);
  const std::uint32_t third = counts_[2] / Block::size;
  for (std::uint32_t at = 0; at < pairs.size(); ++at) {
    const std::uint32_t place = counts_[colours_[at]]++;
    LinkBlock& block = blocks[place / Block::size];
    block.a[place % Block::size] = pairs[at].a;
    block.b[place % Block::size] = pairs[at].b;
    block.entry[place % Block::size] = at;
  }
  return third;
}

/// Each pair gets the first colour that neither of its bodies has yet. Beyond the 32 that a word
/// can tell, as around a giant, it gets the one after their last.
void Colouring::colour(std::span<const Pair> pairs, std::uint32_t* taken) {
  constexpr std::uint32_t beyond = 32;
  for (const auto [a, b] : pairs) taken[a] = taken[b] = 0;
  counts_.assign(beyond + 1, 0);
  colours_.resize(pairs.size());
  std::uint32_t* colour = colours_.data();
  std::uint32_t* const counts = counts_.data();
  for (const auto [a, b] : pairs) {
    const std::uint32_t either = taken[a] | taken[b];
    const std::uint32_t bit = ~either & (either + 1);
    taken[a] |= bit;
    taken[b] |= bit;
    ++counts[*colour++ = static_cast<std::uint32_t>(std::countr_zero(~std::uint64_t{either}))];
  }
  if (std::exchange(counts[beyond], 0) == 0) return;

  for (const auto [a, b] : pairs) taken[a] = taken[b] = beyond;
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    if (colours_[at] != beyond) continue;
    const auto [a, b] = pairs[at];
    const std::uint32_t own = colours_[at] = std::max(taken[a], taken[b]);
    taken[a] = taken[b] = own + 1;
    if (own == counts_.size()) counts_.push_back(0);
    ++counts_[own];
  }
}

template <class AnyBlock>
void Colouring::open_blocks(std::uint32_t blank, Buffer<AnyBlock>& blocks) {
  std::size_t total = 0;
  for (const std::uint32_t count : counts_) total += Range{0, count}.pieces(Block::size);
  blocks.resize(total);
  std::uint32_t next = 0;
  for (std::uint32_t& count : counts_) {
    const Range all{0, std::exchange(count, next * Block::size)};
    for (std::uint32_t number = 0; number < all.pieces(Block::size); ++number) {
      AnyBlock& block = blocks[next++];
      block.count = all.piece(number, Block::size).size();
      for (std::uint32_t lane = block.count; lane % Block::widest_batch != 0; ++lane)
        block.a[lane] = block.b[lane] = blank;
    }
  }
}

}  // namespace carom::detail
