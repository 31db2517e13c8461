// Compiled once for each instruction set: see platform/lanes.hpp.

#include "impacts/search_kernels.hpp"

#include <bit>
#include <limits>

#include "grid/cell_lanes.hpp"
#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::Ints;
using lanes::load;
using lanes::width;

/// The lowest `count` bits, for a count below 64.
std::uint64_t low_bits(std::uint32_t count) { return (std::uint64_t{1} << count) - 1; }

CAROM_FLATTEN void box_words(const Circles& bounds, Range rows, WordBoxes boxes) {
  const auto extent = [&](const float* centres, std::uint32_t first, float* low, float* high) {
    Floats lowest(std::numeric_limits<float>::infinity());
    Floats highest = -lowest;
    lanes::for_each(
        first, lanes::min(rows.end, first + RowWord::rows), [&]<class F>(F, std::uint32_t row) {
          lowest =
              lanes::min(lowest, Floats(load<F>(centres + row) - load<F>(bounds.radius + row)));
          highest =
              lanes::max(highest, Floats(load<F>(centres + row) + load<F>(bounds.radius + row)));
        });
    low[first / RowWord::rows] = lanes::fold(lowest, lanes::min<float>);
    high[first / RowWord::rows] = lanes::fold(highest, lanes::max<float>);
  };
  for (std::uint32_t first = rows.begin; first < rows.end; first += RowWord::rows) {
    extent(bounds.x, first, boxes.min_x, boxes.max_x);
    extent(bounds.y, first, boxes.min_y, boxes.max_y);
  }
}

CAROM_FLATTEN void select(const Circles& bounds, std::uint32_t rows, WordBoxes boxes,
                          const Bounds& shared_box, RowWord* words) {
  const Bounds box = shared_box;
  const auto touch = [&](auto min_x, auto min_y, auto max_x, auto max_y) {
    using F = decltype(min_x);
    return lanes::bits((min_x <= F(box.max_x)) && (max_x >= F(box.min_x)) &&
                       (min_y <= F(box.max_y)) && (max_y >= F(box.min_y)));
  };
  const auto select_in = [&](std::uint32_t word) {
    const std::uint32_t first = word * RowWord::rows;
    lanes::for_each(
        first, lanes::min(rows, first + RowWord::rows), [&]<class F>(F, std::uint32_t row) {
          const F x = load<F>(bounds.x + row);
          const F y = load<F>(bounds.y + row);
          const F radius = load<F>(bounds.radius + row);
          words[word].has |= std::uint64_t{touch(x - radius, y - radius, x + radius, y + radius)}
                             << (row - first);
        });
  };
  lanes::for_each(
      0, (rows + RowWord::rows - 1) / RowWord::rows, [&]<class F>(F, std::uint32_t word) {
        lanes::for_each_bit(touch(load<F>(boxes.min_x + word), load<F>(boxes.min_y + word),
                                  load<F>(boxes.max_x + word), load<F>(boxes.max_y + word)),
                            [&](std::uint32_t lane) { select_in(word + lane); });
      });
}

CAROM_FLATTEN std::uint32_t rank(const RowWord* words, std::uint32_t row) {
  const RowWord& word = words[row / RowWord::rows];
  return word.before + lanes::count_bits(word.has & low_bits(row % RowWord::rows));
}

CAROM_FLATTEN Prediction* pick(const RowWord* words, const PairHit* hits, std::size_t count,
                               Prediction* picked) {
  const auto has = [&](std::uint32_t row) {
    return (words[row / RowWord::rows].has >> row % RowWord::rows & 1U) != 0;
  };
  for (const PairHit* hit = hits; hit != hits + count; ++hit) {
    const auto [a, b] = hit->rows;
    if (has(a) && has(b)) *picked++ = {hit->time, rank(words, a), rank(words, b), 0};
  }
  return picked;
}

CAROM_FLATTEN void locate(const CommonCells& shared_cells, const Queries& queries,
                          QueryCells& located) {
  const CommonCells cells = shared_cells;
  const Lattice& lattice = cells.lattice;
  const Floats per_length(lattice.per_length);
  const Floats room(cells.room * lattice.per_length);
  // Beyond it, a line might run over the end of the ring.
  const Floats last_plain_key(
      (static_cast<float>(lattice.size) - 2 * static_cast<float>(lattice.stride)) * (1 - 0x1p-20F) -
      QueryCells::most_lines);
  const Floats one(1.0F);
  const Floats zero(0.0F);
  located.not_at_home.count = located.awkward.count = 0;
  for (std::uint32_t at = 0; at < queries.count; at += width) {
    const auto in_cells = [&](const float* column) {
      return load<Floats>(column + at) * per_length;
    };
    const Floats column = in_cells(lattice.transposed ? queries.y : queries.x);
    const Floats line = in_cells(lattice.transposed ? queries.x : queries.y);
    const Floats home_column = in_cells(lattice.transposed ? queries.home_y : queries.home_x);
    const Floats home_line = in_cells(lattice.transposed ? queries.home_x : queries.home_y);
    const Floats radius = in_cells(queries.radius);
    // Half as far as for binning, since an edge is rounded once more than a centre.
    const Floats farthest(farthest_cell / 2);
    const auto is_usable = (lanes::abs(column) + lanes::abs(line) + radius < farthest) &&
                           (lanes::abs(home_column) + lanes::abs(home_line) < farthest);
    const auto cell = [&](Floats place) {
      return lanes::floor(lanes::select(is_usable, place, zero));
    };

    const auto stays_near = [&](Floats place, Floats home) {
      return lanes::abs(place - (cell(home) + Floats(0.5F))) + radius <= Floats(0.5F) + room;
    };
    const auto is_within = [&](const Bounds& box) {
      const auto x = load<Floats>(queries.x + at);
      const auto y = load<Floats>(queries.y + at);
      const auto size = load<Floats>(queries.radius + at);
      return (x - size > Floats(box.min_x)) && (x + size < Floats(box.max_x)) &&
             (y - size > Floats(box.min_y)) && (y + size < Floats(box.max_y));
    };
    const auto list_unless = [&](auto mask, QueryCells::List& list) {
      const std::uint64_t live = low_bits(lanes::min(queries.count - at, width));
      lanes::for_each_bit(~lanes::bits(mask) & live,
                          [&](std::uint32_t lane) { list.at[list.count++] = at + lane; });
    };
    list_unless(is_usable && is_within(cells.around_box) && stays_near(column, home_column) &&
                    stays_near(line, home_line),
                located.not_at_home);

    const Floats reach = radius + room + Floats(2 * cell_rounding);
    const Floats first_column = cell(column - reach);
    const Floats first_line = cell(line - reach);
    const Floats columns = cell(column + reach) - first_column + one;
    const Floats lines = cell(line + reach) - first_line + one;
    const Ints key = slot_of(lattice, lanes::to_ints(first_line), lanes::to_ints(first_column));
    const auto is_plain = is_usable && (lanes::to_floats(key) < last_plain_key) &&
                          (lanes::max(lines, columns) <= Floats(QueryCells::most_lines));
    lanes::store(located.first_key + at, key);
    lanes::store(located.columns + at, lanes::to_ints(lanes::select(is_plain, columns, zero)));
    lanes::store(located.lines + at, lanes::to_ints(lanes::select(is_plain, lines, zero)));
    list_unless(is_plain && is_within(cells.far_from_edges), located.awkward);
  }
}

constexpr std::uint32_t block_rows = SearchKernels::block_rows;
constexpr std::uint32_t batches = block_rows / width;

/// Which of the bounds from that row on touch that one.
auto touching(const Circles& bounds, const Ball& bound, std::size_t row) {
  const Floats across = Floats(bound.x) - load<Floats>(bounds.x + row);
  const Floats up = Floats(bound.y) - load<Floats>(bounds.y + row);
  const Floats reach = Floats(bound.radius) + load<Floats>(bounds.radius + row);
  return across * across + up * up <= reach * reach;
}

/// The bits of that block that count: up to the end, and neither the query nor its partner.
std::uint32_t wanted(Range rows, std::uint32_t row, std::uint32_t partner) {
  const auto bit_of = [&](std::uint32_t one) {
    return 1U << lanes::min(one - rows.begin, block_rows);
  };
  return (bit_of(rows.end) - 1) & ~(bit_of(row) | bit_of(partner));
}

Pair in_order(std::uint32_t a, std::uint32_t b) { return {lanes::min(a, b), lanes::max(a, b)}; }

constexpr std::uint32_t most_lines = QueryCells::most_lines;

/// By line and query: the tile's rows that its cells have.
struct Runs {
  alignas(64) std::int32_t begin[most_lines][Queries::capacity];
  /// At first their number, and then a bit for each of the first block that counts.
  alignas(64) std::int32_t wanted[most_lines][Queries::capacity];
};

void find_runs(const CommonCells& cells, const QueryCells& located, std::uint32_t count,
               Runs& runs) {
  for (std::uint32_t line = 0; line < most_lines; ++line) {
    // Each stage is a loop of its own, so that the CPU can wait for many loads at once.
    std::int32_t* const firsts = runs.begin[line];
    std::int32_t* const ends = runs.wanted[line];
    for (std::uint32_t at = 0; at < count; at += width) {
      const auto is_wanted = load<Ints>(located.lines + at) > Ints(static_cast<Key>(line));
      const Ints first =
          load<Ints>(located.first_key + at) +
          lanes::select(is_wanted, Ints(static_cast<Key>(line * cells.lattice.stride)), Ints(0));
      lanes::store(firsts + at, first);
      lanes::store(ends + at,
                   first + lanes::select(is_wanted, load<Ints>(located.columns + at), Ints(0)));
    }
    for (std::size_t at = 0; at < count; ++at) {
      const std::uint32_t in_world = cells.starts[firsts[at]];
      // At a window's edge, that takes in some rows of the next line, which does no harm.
      ends[at] = static_cast<std::int32_t>(cells.starts[ends[at]] - in_world);
      firsts[at] = static_cast<std::int32_t>(in_world);
    }
    for (std::size_t at = 0; at < count; ++at)
      firsts[at] =
          static_cast<std::int32_t>(rank(cells.words, static_cast<std::uint32_t>(firsts[at])));
  }
}

/// 2 to that power if it is from 0 to `block_rows`, and otherwise no bit of a block.
Ints bit_at(Ints place) {
  return lanes::power_of_two(lanes::min(lanes::max(place, Ints(-1)), Ints(block_rows)));
}

/// Leaves out the query and its partner, and appends scans for what lies beyond the first blocks.
void mask_runs(const CommonCells& cells, const Queries& queries, Runs& runs, Scan*& more) {
  const auto rows_at = [](const std::uint32_t* rows) {
    return load<Ints>(reinterpret_cast<const std::int32_t*>(rows));
  };
  for (std::uint32_t at = 0; at < queries.count; at += width) {
    const std::uint64_t live = low_bits(lanes::min(queries.count - at, width));
    for (std::uint32_t line = 0; line < most_lines; ++line) {
      const auto begin = load<Ints>(runs.begin[line] + at);
      const Ints size = lanes::min(load<Ints>(runs.wanted[line] + at),
                                   Ints(static_cast<std::int32_t>(cells.count)) - begin);
      lanes::for_each_bit(lanes::bits(size > Ints(block_rows)) & live, [&](std::uint32_t lane) {
        const std::uint32_t one = at + lane;
        const auto first = static_cast<std::uint32_t>(runs.begin[line][one]);
        const std::uint32_t end =
            lanes::min(cells.count, first + static_cast<std::uint32_t>(runs.wanted[line][one]));
        *more++ = {{queries.x[one], queries.y[one], queries.radius[one]},
                   queries.row[one],
                   queries.partner[one],
                   {first + block_rows, end}};
      });
      const Ints unwanted =
          bit_at(rows_at(queries.row + at) - begin) | bit_at(rows_at(queries.partner + at) - begin);
      lanes::store(runs.wanted[line] + at,
                   (bit_at(lanes::max(size, Ints(0))) - Ints(1)) & ~unwanted);
    }
  }
}

CAROM_FLATTEN Pair* scan_cells(const CommonCells& shared_cells, const Circles& shared_bounds,
                               const Queries& queries, const QueryCells& located, Pair* pairs,
                               Scan*& more) {
  const CommonCells cells = shared_cells;
  const Circles bounds = shared_bounds;
  const std::uint32_t count = queries.count;
  Runs runs;
  find_runs(cells, located, count, runs);
  mask_runs(cells, queries, runs, more);

  std::uint64_t masks[Queries::capacity];
  for (std::size_t at = 0; at < count; ++at) {
    const Ball bound{queries.x[at], queries.y[at], queries.radius[at]};
    const std::uint64_t touches = lanes::bits_of<most_lines * batches>([&](std::uint32_t batch) {
      return touching(bounds, bound,
                      static_cast<std::size_t>(runs.begin[batch / batches][at]) +
                          std::size_t{batch % batches} * width);
    });
    const auto wanted = [&](std::uint32_t line) {
      return std::uint64_t{static_cast<std::uint32_t>(runs.wanted[line][at])} << line * block_rows;
    };
    masks[at] = touches & (wanted(0) | wanted(1) | wanted(2));
  }

  // How many a query finds is unpredictable. So each pass takes one pair of each that has any left.
  std::uint32_t left[Queries::capacity];
  std::uint32_t* end = left;
  for (std::uint32_t at = 0; at < count; ++at) {
    *end = at;
    end += masks[at] != 0 ? 1 : 0;
  }
  while (end != left) {
    std::uint32_t* kept = left;
    for (const std::uint32_t* next = left; next != end; ++next) {
      const std::uint32_t at = *next;
      const std::uint64_t mask = masks[at];
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(mask));
      *pairs++ =
          in_order(queries.row[at],
                   static_cast<std::uint32_t>(runs.begin[bit / block_rows][at]) + bit % block_rows);
      masks[at] = mask & (mask - 1);
      *kept = at;
      kept += masks[at] != 0 ? 1 : 0;
    }
    end = kept;
  }
  return pairs;
}

CAROM_FLATTEN Pair* scan(const Circles& shared_bounds, const Scan* scans, std::size_t count,
                         Pair* pairs) {
  const Circles bounds = shared_bounds;
  for (const Scan* one = scans; one != scans + count; ++one) {
    const Scan own = *one;
    for (Range rows = own.rows; !rows.empty(); rows.begin += block_rows) {
      const std::uint64_t touches = lanes::bits_of<batches>([&](std::uint32_t batch) {
        return touching(bounds, own.bound, rows.begin + batch * width);
      });
      lanes::for_each_bit(touches & wanted(rows, own.row, own.partner), [&](std::uint32_t bit) {
        *pairs++ = in_order(own.row, rows.begin + bit);
      });
    }
  }
  return pairs;
}

CAROM_FLATTEN std::uint32_t not_inside(const Circles& bounds, std::uint32_t count,
                                       const Bounds& shared_box, std::uint32_t* rows) {
  const Bounds box = shared_box;
  std::uint32_t found = 0;
  for (std::uint32_t first = 0; first < count; first += width) {
    const std::uint32_t inside =
        is_inside(box, load<Floats>(bounds.x + first), load<Floats>(bounds.y + first),
                  load<Floats>(bounds.radius + first));
    lanes::for_each_bit(inside ^ ((1U << width) - 1), [&](std::uint32_t lane) {
      if (first + lane < count) rows[found++] = first + lane;
    });
  }
  return found;
}

constexpr SearchKernels table{box_words, select, rank, pick, locate, scan_cells, scan, not_inside};

}  // namespace

template <>
const SearchKernels& compiled_kernels<SearchKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
