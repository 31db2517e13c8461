// Compiled once for each instruction set: see platform/lanes.hpp.

#include "disks/gather_kernels.hpp"

#include <cstring>

#include "platform/compiler.hpp"
#include "platform/dispatch.hpp"
#include "platform/lanes.hpp"

namespace carom::detail {
namespace {

void copy_value(const ColumnMove& column, std::size_t origin, std::size_t row) {
  std::memcpy(static_cast<float*>(column.to) + row, static_cast<const float*>(column.from) + origin,
              sizeof(float));
}

#ifdef CAROM_LANES_CAN_PICK

using lanes::Ints;

constexpr std::uint32_t word_rows = 64;
constexpr std::uint32_t most_rows = 8 * word_rows;

/// The CPU does not follow this many streams by itself. Reading runs far enough ahead to cover the
/// disks that come from the next line of cells.
constexpr std::uint32_t line_rows = 16;
constexpr std::uint32_t read_ahead = 1536;
constexpr std::uint32_t write_ahead = 256;

std::int32_t median(std::int32_t a, std::int32_t b, std::int32_t c) {
  return lanes::max(lanes::min(a, b), lanes::min(lanes::max(a, b), c));
}

/// Gathers the rows of one batch whose origins lie close together, and returns a bit for each of
/// the others.
std::uint64_t pick_batch(const ColumnMove* columns, std::size_t column_count,
                         const std::int32_t* origins, std::uint32_t row) {
  constexpr std::int32_t width = lanes::width;
  const std::int32_t* const own = origins + row;
  const std::int32_t window =
      median(own[width / 2 - 2], own[width / 2], own[width / 2 + 2]) - width;
  const Ints place = lanes::load<Ints>(own) - Ints(window);
  CAROM_UNROLL(8)
  for (std::size_t column = 0; column < column_count; ++column) {
    const float* const from = static_cast<const float*>(columns[column].from) + window;
    float* const to = static_cast<float*>(columns[column].to) + row;
    if (row % line_rows == 0) {
      prefetch<Intent::read_later>(from + read_ahead);
      prefetch<Intent::write>(to + write_ahead);
    }
    lanes::store(to, lanes::pick(from, place));
  }
  return lanes::bits((place & Ints(-2 * width)) != Ints(0));
}

/// Most disks stay in their line of cells, and so keep their order: one shuffle moves a whole batch
/// of them. The few that came from another line are then copied singly. Returns the rows done.
std::uint32_t gather_words(const ColumnMove* columns, std::size_t column_count,
                           const std::uint32_t* origins, std::uint32_t count) {
  const auto* const signed_origins = reinterpret_cast<const std::int32_t*>(origins);
  std::uint32_t done = 0;
  while (count - done >= word_rows) {
    std::uint32_t outliers[most_rows];
    std::uint32_t outlier_count = 0;
    const std::uint32_t end = lanes::min(count, done + most_rows);
    for (; done + word_rows <= end; done += word_rows) {
      std::uint64_t missed = 0;
      for (std::uint32_t lane = 0; lane < word_rows; lane += lanes::width) {
        missed |= pick_batch(columns, column_count, signed_origins, done + lane) << lane;
      }
      lanes::for_each_bit(missed,
                          [&](std::uint32_t lane) { outliers[outlier_count++] = done + lane; });
    }
    std::uint32_t outlier = 0;
    for (; outlier + 4 <= outlier_count; outlier += 4) {
      const std::size_t rows[] = {outliers[outlier], outliers[outlier + 1], outliers[outlier + 2],
                                  outliers[outlier + 3]};
      const std::size_t from[] = {origins[rows[0]], origins[rows[1]], origins[rows[2]],
                                  origins[rows[3]]};
      for (std::size_t number = 0; number < column_count; ++number) {
        const ColumnMove column = columns[number];
        for (std::size_t at = 0; at < 4; ++at) copy_value(column, from[at], rows[at]);
      }
    }
    for (; outlier < outlier_count; ++outlier) {
      for (std::size_t number = 0; number < column_count; ++number) {
        copy_value(columns[number], origins[outliers[outlier]], outliers[outlier]);
      }
    }
  }
  return done;
}

#endif

CAROM_FLATTEN void gather(const ColumnMove* columns, std::size_t column_count,
                          const std::uint32_t* origins, std::uint32_t count) {
#ifdef CAROM_LANES_CAN_PICK
  const std::uint32_t done = gather_words(columns, column_count, origins, count);
#else
  const std::uint32_t done = 0;
#endif
  for (std::size_t number = 0; number < column_count; ++number) {
    const ColumnMove column = columns[number];
    CAROM_UNROLL(4)
    for (std::size_t row = done; row < count; ++row) copy_value(column, origins[row], row);
  }
}

constexpr GatherKernels table{gather};

}  // namespace

template <>
const GatherKernels& compiled_kernels<GatherKernels, lanes::level>() {
  return table;
}

}  // namespace carom::detail
