#include "grid/grid.hpp"

#include <algorithm>
#include <array>

#include "platform/dispatch.hpp"

namespace carom::detail {

std::optional<std::uint32_t> Grid::bin(const Executor& executor, std::uint32_t count,
                                       CircleSource source, SurveyHints hints,
                                       const LayerClasses& classes) {
  count_ = count;
  classes_ = classes;
  common_ = survey(count, source, classes, hints);
  groups_.reserve(size_levels);
  groups_.assign(1, {common_.layer_class, common_.max_radius, common_.lattice, {}});

  // Until the rows are keyed, nobody knows how many are uncommon. So allow for all of them.
  const std::uint32_t most_groups = classes.of_row == nullptr ? size_levels : group_codes;
  sort_.begin(count, 2 * most_keys_per_circle * count + fewest_keys * (most_groups + 1));
  if (chunks_.size() < sort_.chunks()) chunks_.resize(sort_.chunks());

  const auto& kernel = kernels<GridKernels>(executor.simd());
  executor.for_each(sort_.chunks(), [&](std::size_t number) {
    bin_chunk(kernel, source, sort_.chunk(number), chunks_[number]);
  });
  for (const Chunk& chunk : std::span(chunks_).first(sort_.chunks())) {
    if (chunk.bad_row) return chunk.bad_row;
  }
  bin_uncommon(executor);
  return std::nullopt;
}

void Grid::sort(const Executor& executor, RowMover move) {
  const Lattice& last = groups_[groups_.size() - 1].lattice;
  sort_.finish(executor, last.first_key + last.size, move);
  for (Group& group : groups_) {
    const Lattice& lattice = group.lattice;
    group.rows = {starts()[lattice.first_key], starts()[lattice.first_key + lattice.size]};
  }
}

void Grid::add_to(Buffer<Census>& censuses, const Census& more) {
  Census* const known = std::find_if(censuses.begin(), censuses.end(),
                                     [&](const Census& one) { return one.code == more.code; });
  if (known == censuses.end()) {
    censuses.push_back(more);
    return;
  }
  known->count += more.count;
  known->max_radius = std::max(known->max_radius, more.max_radius);
  known->bounds.include(more.bounds);
}

void Grid::bin_chunk(const GridKernels& kernel, CircleSource source, Range rows, Chunk& chunk) {
  chunk.uncommon.clear();
  chunk.uncommon.reserve(rows.size());
  chunk.censuses.clear();
  chunk.censuses.reserve(size_levels);
  chunk.bad_row.reset();

  CircleBlock block;
  for (std::uint32_t number = 0; number < rows.pieces(CircleBlock::capacity); ++number) {
    const Range piece = rows.piece(number, CircleBlock::capacity);
    Key* const keys = sort_.unsorted_keys() + piece.begin;
    source(piece, block);
    KeySpan span = kernel.bin(block, piece.size(), common_, keys);
    if (classes_.of_row != nullptr) {
      for (std::uint32_t at = 0; at < piece.size(); ++at) {
        if (classes_.of(piece.begin + at) != common_.layer_class) span.lowest = keys[at] = no_key;
      }
    }
    if (span.lowest == no_key) set_aside(block, piece, chunk);
    sort_.count_block(piece, span);
  }
}

/// Looks at the circles of a block that the kernel gave no key.
void Grid::set_aside(const CircleBlock& block, Range rows, Chunk& chunk) {
  Key* const keys = sort_.unsorted_keys() + rows.begin;
  for (std::uint32_t at = 0; at < rows.size(); ++at) {
    if (keys[at] != no_key) continue;
    const std::uint32_t row = rows.begin + at;
    const float x = block.x[at];
    const float y = block.y[at];
    const float radius = block.radius[at];
    const std::uint8_t layer_class = classes_.of(row);

    if (!is_binnable(x, y, radius)) {
      if (!chunk.bad_row) chunk.bad_row = row;
    } else if (layer_class == common_.layer_class && radius > common_.min_radius &&
               radius <= common_.max_radius) {
      keys[at] = static_cast<Key>(common_.lattice.key(x, y));  // Only far out.
    } else {
      const auto code =
          static_cast<GroupCode>(layer_class * size_levels + size_level(common_, radius));
      chunk.uncommon.push_back({row, x, y, code});
      add_to(chunk.censuses, {code, 1, radius, {x, y, x, y}});
    }
  }
}

void Grid::bin_uncommon(const Executor& executor) {
  censuses_.clear();
  censuses_.reserve(size_levels);
  for (const Chunk& chunk : std::span(chunks_).first(sort_.chunks())) {
    for (const Census& census : chunk.censuses) add_to(censuses_, census);
  }
  if (censuses_.empty()) return;
  std::sort(censuses_.begin(), censuses_.end(),
            [](const Census& a, const Census& b) { return a.code < b.code; });

  std::array<std::uint16_t, group_codes> group_of_code;
  std::uint32_t next_key = common_.lattice.size;
  std::size_t total = 0;
  for (const Census& census : censuses_) {
    Lattice lattice =
        fit_lattice(census.bounds, census.max_radius, census.count, common_.lattice.transposed);
    lattice.first_key = next_key;
    next_key += lattice.size;
    total += census.count;
    group_of_code[census.code] = static_cast<std::uint16_t>(groups_.size());
    const auto layer_class = static_cast<std::uint8_t>(census.code / size_levels);
    groups_.push_back({layer_class, census.max_radius, lattice, {}});
  }

  executor.sized_for(total).for_each(sort_.chunks(), [&](std::size_t number) {
    for (const Uncommon& circle : chunks_[number].uncommon) {
      const Lattice& lattice = groups_[group_of_code[circle.code]].lattice;
      sort_.count_late(circle.row, static_cast<Key>(lattice.key(circle.x, circle.y)));
    }
  });
}

}  // namespace carom::detail
