#include "contacts/promotion.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "grid/period.hpp"

namespace carom::detail {
namespace {

constexpr std::uint8_t first_ring = 1;
constexpr std::uint8_t last_ring = 8;

/// In radii: a gap that a disk's settling may close.
constexpr float settling = 0.02F;

// Tasks read marks while others set them. That is harmless, as a reader treats a mark of the ring
// at hand just like no mark.
void poke(std::uint8_t& mark, std::uint8_t value) {
  std::atomic_ref(mark).store(value, std::memory_order_relaxed);
}

void lower_to(std::uint8_t& value, std::uint8_t to) {
  const std::atomic_ref shared(value);
  std::uint8_t seen = load_relaxed(value);
  while (to < seen && !shared.compare_exchange_weak(seen, to, std::memory_order_relaxed)) {
  }
}

/// Times within a part are counted in this many ticks.
constexpr std::uint8_t ticks = 254;
constexpr std::uint8_t no_tick = ticks + 1;

/// How soon two disks could meet, if either were stopped or turned back.
float ticks_to_meet(const Part& part, const Columns& disks, std::uint32_t known,
                    std::uint32_t other) {
  const auto travel = [&](std::uint32_t row) {
    return std::sqrt(disks.vx[row] * disks.vx[row] + disks.vy[row] * disks.vy[row]) * part.duration;
  };
  if (!is_slow_enough({disks.vx[other], disks.vy[other]}, disks.radius[other], part.duration))
    return no_tick;
  const auto [x, y] = nearest_image(
      {disks.x[other] - disks.x[known], disks.y[other] - disks.y[known]}, part.physics.period());
  const float gap = std::sqrt(x * x + y * y) - (disks.radius[known] + disks.radius[other]) -
                    settling * disks.radius[other];
  // Elastic disks have impacts, wherever they are.
  if (gap > 0 && !part.physics.surfaces.has_loss) return no_tick;
  return gap > 0 ? ticks * (gap / (travel(known) + travel(other))) : 0;
}

}  // namespace

void Promotion::begin(const Stage& stage, const Part& part, const Columns& disks,
                      const MemoryIndex& last, std::span<const std::uint32_t> also,
                      bool has_heaps) {
  disk_count_ = disks.size();
  kinds_ = stage.kinds->may_lose_disks() ? stage.kinds : nullptr;
  marks_.clear();
  rows_.clear();
  collapsed_.clear();
  for (const std::uint32_t index : last.memory().collapsed) collapsed_.push_back(index);
  for (const std::uint32_t index : also) collapsed_.push_back(index);
  std::ranges::sort(collapsed_);
  const auto lingers = [](const ContactMemory::Disk& disk) { return disk.lingering > 0; };
  if (collapsed_.empty() && !has_heaps && std::ranges::none_of(last.disks(), lingers)) return;

  marks_.resize(disk_count_);
  stage.executor.for_each_piece(disk_count_, [&](Range rows) {
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      const std::uint32_t index = disks.index[row];
      const bool is_due = lingers(last.disk(index)) || (disks.tag_of(row) & heaped) != 0 ||
                          std::ranges::binary_search(collapsed_, index);
      const bool is_one =
          is_due && may_be_one(disks, row) &&
          is_slow_enough({disks.vx[row], disks.vy[row]}, disks.radius[row], part.duration);
      marks_[row] = is_one ? first_ring : 0;
    }
  });
}

void Promotion::add(const Executor& executor, std::span<const std::uint32_t> rows) {
  if (empty() && !rows.empty()) assign(executor, marks_, disk_count_, 0);
  for (const std::uint32_t row : rows) marks_[row] = first_ring;
}

void Promotion::complete(const Executor& executor, const Part& part, const Strips& strips,
                         const Columns& disks) {
  if (empty()) return;
  assign(executor, soonest_, disk_count_, no_tick);
  const Executor sized = executor.sized_for(static_cast<std::size_t>(strips.pair_count()));
  std::atomic<std::uint64_t> grown = 1;
  for (std::uint8_t ring = first_ring + 1; grown.exchange(0) > 0; ++ring) {
    sized.for_each(strips.size(), [&](std::size_t number) {
      add_if_any(grown, add_ring(ring, part, strips[number], disks) ? 1 : 0);
    });
  }
  list_rows(executor);
  if (rows_.empty()) marks_.clear();
}

/// Returns whether any disk joined.
bool Promotion::add_ring(std::uint8_t ring, const Part& part, const Strip& strip,
                         const Columns& disks) {
  std::uint8_t* const marks = marks_.data();
  bool has_grown = false;
  const auto reach_out = [&](std::uint32_t known, std::uint32_t other) {
    if (const std::uint8_t mark = load_relaxed(marks[other]); mark != 0 && mark != ring) return;
    const float soonest = ring > first_ring + 1 ? soonest_[known] : 0;
    const float meeting = soonest + ticks_to_meet(part, disks, known, other);
    if (ring <= last_ring && meeting <= ticks && may_be_one(disks, other)) {
      lower_to(soonest_[other], static_cast<std::uint8_t>(meeting));
      poke(marks[other], ring);
      has_grown = true;
    }
  };
  for (const auto [a, b] : strip.pairs) {
    if (load_relaxed(marks[a]) == load_relaxed(marks[b])) continue;
    if (load_relaxed(marks[a]) == ring - 1) reach_out(a, b);
    if (load_relaxed(marks[b]) == ring - 1) reach_out(b, a);
  }
  return has_grown;
}

void Promotion::list_rows(const Executor& executor) {
  const auto piece_of = [](Range rows) { return rows.begin / Executor::piece_rows; };
  piece_starts_.assign(Range{0, disk_count_}.pieces(Executor::piece_rows) + 1, 0);
  executor.for_each_piece(disk_count_, [&](Range rows) {
    const auto outside = std::count(&marks_[rows.begin], marks_.data() + rows.end, 0);
    piece_starts_[piece_of(rows) + 1] = rows.size() - static_cast<std::uint32_t>(outside);
  });
  std::partial_sum(piece_starts_.begin(), piece_starts_.end(), piece_starts_.begin());
  rows_.resize(piece_starts_[piece_starts_.size() - 1]);
  executor.for_each_piece(disk_count_, [&](Range rows) {
    std::uint32_t next = piece_starts_[piece_of(rows)];
    const std::uint32_t end = piece_starts_[piece_of(rows) + 1];
    for (std::uint32_t row = rows.begin; next < end; ++row) {
      rows_[next] = row;
      next += has(row) ? 1U : 0U;
    }
  });
}

}  // namespace carom::detail
