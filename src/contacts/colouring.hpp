#pragma once

#include <cstdint>
#include <span>

#include <carom/pair_finder.hpp>

#include "contacts/block.hpp"
#include "contacts/bodies.hpp"

namespace carom::detail {

/// Sorts pairs into *colours*, within each of which no body comes twice. That makes blocks whose
/// lanes are independent. It also breaks up the order of the grid, in which corrections would run
/// through a deep pile from one end, and make it unstable.
class Colouring {
 public:
  /// Lanes that are left over get the body `blank`. `taken` is scratch, a word for each body.
  void fill_blocks(std::span<const Pair> pairs, const BodyPointers& bodies, std::uint32_t blank,
                   std::uint32_t* taken, Buffer<Block>& blocks);
  /// The same for links. Each gets its number among the pairs as its `entry`. Returns where the
  /// third colour begins.
  std::uint32_t fill_blocks(std::span<const Pair> pairs, std::uint32_t blank, std::uint32_t* taken,
                            Buffer<LinkBlock>& blocks);

 private:
  void colour(std::span<const Pair> pairs, std::uint32_t* taken);
  template <class AnyBlock>
  void open_blocks(std::uint32_t blank, Buffer<AnyBlock>& blocks);

  /// By pair.
  Buffer<std::uint32_t> colours_;
  /// By colour: its pairs, and then the place of its next among all lanes.
  Buffer<std::uint32_t> counts_;
};

}  // namespace carom::detail
