// Compiled once for each instruction set: see platform/lanes.hpp.

#include "obstacles/screen_kernels.hpp"

#include <bit>
#include <cstring>

#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

using lanes::Floats;
using lanes::load;
using lanes::width;

/// A circle over more cells, or over one with more entries, is marked without a test.
constexpr std::int32_t most_cells = 32;
constexpr std::uint32_t fullest_cell = 128;

/// For each circle: its radius with room for rounding, and the cells that it covers.
struct Windows {
  alignas(64) float radius[CircleBlock::capacity];
  std::int32_t first_cell[CircleBlock::capacity];
  std::int32_t more_columns[CircleBlock::capacity];
  std::int32_t more_lines[CircleBlock::capacity];
};

/// The cells along one axis.
struct Ruler {
  Ruler(const Screen& screen, float Vec2::* axis, std::uint32_t count)
      : origin(screen.low.*axis),
        per_length(screen.per_length.*axis),
        overhang(screen.overhang),
        last(static_cast<float>(count - 1)),
        margin((lanes::abs(origin) * per_length + static_cast<float>(count)) * 0x1p-20F) {}

  float origin;
  float per_length;
  float overhang;
  float last;
  /// For the grid's own corner, which was not rounded when it was filled.
  float margin;
};

/// Where circles lie along it.
template <class F>
struct Extent {
  using I = decltype(lanes::to_ints(F()));

  Extent(const Ruler& ruler, F centre, F radius) {
    const auto in_cells = [&](F edge) { return (edge - F(ruler.origin)) * F(ruler.per_length); };
    const auto rounded = [](F place, float last) {
      return lanes::to_ints(lanes::min(F(last), lanes::max(F(0.0F), place)));
    };
    const F low = in_cells(centre - radius) - F(ruler.margin);
    first = rounded(low, ruler.last);
    more = lanes::max(
        I(0),
        rounded(in_cells(centre + (radius - F(ruler.overhang))) + F(ruler.margin), ruler.last) -
            first);
    const auto strip = [&](F place) {
      return lanes::power_of_two(rounded(
          (place - lanes::to_floats(first)) * F(Screen::strips_in_a_cell), Screen::strips - 1));
    };
    shadow = (strip(in_cells(centre + radius) + F(ruler.margin)) << 1) - strip(low);
  }

  /// The first cell, how many more they need, and their shadows in the first.
  I first;
  I more;
  I shadow;
};

/// Returns a bit for each circle that may touch an entry.
template <class F>
std::uint64_t find_windows(const Screen& screen, const Ruler& columns, const Ruler& lines,
                           const CircleBlock& block, std::uint32_t at, Windows& windows) {
  const F x = load<F>(block.x + at);
  const F y = load<F>(block.y + at);
  const F radius =
      load<F>(block.radius + at) * F(1 + 0x1p-6F) + (lanes::abs(x) + lanes::abs(y)) * F(0x1p-20F);
  const auto is_beyond = (x + radius < F(screen.low.x)) || (x - radius > F(screen.high.x)) ||
                         (y + radius < F(screen.low.y)) || (y - radius > F(screen.high.y));
  const std::uint32_t within = lanes::bits(is_beyond) ^ ((1U << lanes::width_of<F>)-1);
  if (within == 0) return 0;

  const Extent along_x(columns, x, radius);
  const Extent along_y(lines, y, radius);
  using I = decltype(lanes::to_ints(x));
  lanes::store(windows.radius + at, radius);
  lanes::store(windows.first_cell + at,
               lanes::multiply_add(along_y.first, I(static_cast<std::int32_t>(screen.columns)),
                                   along_x.first));
  lanes::store(windows.more_columns + at, along_x.more);
  lanes::store(windows.more_lines + at, along_y.more);

  const auto shadows = std::bit_cast<I>(lanes::collect<F>([&](std::uint32_t lane) {
    return std::bit_cast<float>(screen.shadows[windows.first_cell[at + lane]]);
  }));
  const auto is_any = [](I bits) { return lanes::bits(bits > I(0)); };
  return within &
         ((is_any(shadows & along_x.shadow) & is_any(shadows >> Screen::strips & along_y.shadow)) |
          is_any(along_x.more | along_y.more));
}

/// The entries of one cell.
struct Cell {
  Cell() = default;
  Cell(const Screen& screen, std::int32_t number)
      : count(screen.starts[number + 1] - screen.starts[number]),
        values(screen.values + std::size_t{screen.starts[number]} * screen.fields_kept) {}

  /// A bit for each entry of the batch from `first` on that touches the circle. Those beyond the
  /// last entry mean nothing.
  template <bool has_only_circles>
  [[nodiscard]] std::uint32_t touching(Ball ball, std::uint32_t first) const {
    const auto field = [&](Screen::Field which) {
      return load<Floats>(values + which * count + first);
    };
    Floats x = Floats(ball.x) - field(Screen::x);
    Floats y = Floats(ball.y) - field(Screen::y);
    if constexpr (!has_only_circles) {
      x = lanes::max(lanes::abs(x) - field(Screen::half_width), Floats(0.0F));
      y = lanes::max(lanes::abs(y) - field(Screen::half_height), Floats(0.0F));
    }
    const Floats reach = Floats(ball.radius) + field(Screen::rounding);
    return lanes::bits(x * x + y * y <= reach * reach);
  }
  [[nodiscard]] std::uint32_t live(std::uint32_t first) const {
    return (1U << lanes::min(static_cast<std::uint32_t>(count) - first, width)) - 1;
  }

  [[nodiscard]] std::uint32_t id(std::uint32_t entry) const {
    std::uint32_t bits = 0;
    std::memcpy(&bits, values + Screen::id * count + entry, sizeof bits);
    return bits ^ Screen::id_mark;
  }

  std::size_t count;
  const float* values;
};

constexpr std::uint32_t nothing = Few::many - 1;

void add(std::uint32_t id, Few& few) {
  if (id == few.first || id == few.second) return;
  if (few.first == nothing) {
    few = {id, id};
  } else {
    few = few.first == few.second && few.first != Few::many ? Few{few.first, id} : unknown;
  }
}

/// For any circle. Both ids may be `nothing`.
template <bool has_only_circles>
Few find_few(const Screen& screen, const Windows& windows, std::uint32_t at, Ball ball) {
  const std::int32_t more_columns = windows.more_columns[at];
  const std::int32_t more_lines = windows.more_lines[at];
  if (std::int64_t{more_columns + 1} * (more_lines + 1) > most_cells) return unknown;
  Few few{nothing, nothing};
  for (std::int32_t line = 0; line <= more_lines; ++line) {
    for (std::int32_t column = 0; column <= more_columns; ++column) {
      const Cell cell(screen, windows.first_cell[at] +
                                  line * static_cast<std::int32_t>(screen.columns) + column);
      if (cell.count > fullest_cell) return unknown;
      for (std::uint32_t first = 0; first < cell.count; first += width) {
        lanes::for_each_bit(cell.touching<has_only_circles>(ball, first) & cell.live(first),
                            [&](std::uint32_t lane) { add(cell.id(first + lane), few); });
        if (few.first == Few::many) return unknown;
      }
    }
  }
  return few;
}

/// For the 64 circles of one word of the marks. Nearly all have one cell, which fits a batch: those
/// are tested with no branch.
template <bool has_only_circles>
void mark_word(const Screen& screen, const CircleBlock& block, const Windows& windows,
               std::uint32_t word, std::uint64_t within, Marks& marks) {
  constexpr std::uint32_t untested = ~0U;
  const std::size_t first = std::size_t{word} * 64;
  const auto ball = [&](std::size_t at) {
    return Ball{block.x[at], block.y[at], windows.radius[at]};
  };
  // As one loop, these three are a chain too long for the CPU to overlap with the next.
  Cell cells[64];
  std::uint32_t entries[64];
  const auto has_more_cells = [&](std::uint32_t bit) {
    return windows.more_columns[first + bit] | windows.more_lines[first + bit];
  };
  std::uint64_t occupied = 0;
  lanes::for_each_bit(within, [&](std::uint32_t bit) {
    cells[bit] = Cell(screen, windows.first_cell[first + bit]);
    prefetch(cells[bit].values + width);
    occupied |= static_cast<std::uint64_t>(
                    (static_cast<std::int32_t>(cells[bit].count) | has_more_cells(bit)) != 0)
                << bit;
  });
  lanes::for_each_bit(occupied, [&](std::uint32_t bit) {
    entries[bit] = cells[bit].touching<has_only_circles>(ball(first + bit), 0);
  });
  std::uint64_t touching = 0;
  lanes::for_each_bit(occupied, [&](std::uint32_t bit) {
    const std::int32_t more =
        has_more_cells(bit) | static_cast<std::int32_t>(cells[bit].count > width);
    entries[bit] = (entries[bit] & cells[bit].live(0)) | -static_cast<std::uint32_t>(more != 0);
    touching |= static_cast<std::uint64_t>(entries[bit] != 0) << bit;
  });

  lanes::for_each_bit(touching, [&](std::uint32_t bit) {
    const auto at = static_cast<std::uint32_t>(first + bit);
    const std::uint32_t own = entries[bit];
    const std::uint32_t rest = own & (own - 1);
    Few few{};
    if (own == untested || (rest & (rest - 1)) != 0) [[unlikely]] {
      few = find_few<has_only_circles>(screen, windows, at, ball(at));
      if (few.first == nothing) return;
    } else {
      const Cell& cell = cells[bit];
      few = {cell.id(static_cast<std::uint32_t>(std::countr_zero(own))),
             cell.id(static_cast<std::uint32_t>(31 - std::countl_zero(own)))};
    }
    marks.few[at] = (marks.near[word] >> bit & 1U) != 0 ? unknown : few;
    marks.near[word] |= std::uint64_t{1} << bit;
  });
}

CAROM_FLATTEN void mark_near(const Screen& shared_screen, const CircleBlock& block,
                             std::uint32_t count, Marks& marks) {
  const Screen screen = shared_screen;
  const Ruler columns(screen, &Vec2::x, screen.columns);
  const Ruler lines(screen, &Vec2::y, screen.lines);
  Windows windows;
  std::uint64_t within[Marks::words] = {};
  lanes::for_each(0, count, [&]<class F>(F, std::uint32_t at) {
    within[at / 64] |= find_windows<F>(screen, columns, lines, block, at, windows) << (at % 64);
  });
  for (std::uint32_t word = 0; word < Marks::words; ++word) {
    if (screen.fields_kept < Screen::fields) {
      mark_word<true>(screen, block, windows, word, within[word], marks);
    } else {
      mark_word<false>(screen, block, windows, word, within[word], marks);
    }
  }
}

constexpr ScreenKernels table{mark_near};

}  // namespace

template <>
const ScreenKernels& compiled_kernels<ScreenKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
