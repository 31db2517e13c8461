#pragma once

#include <cstdint>
#include <span>

#include "impacts/area.hpp"
#include "impacts/search_kernels.hpp"
#include "platform/buffer.hpp"
#include "platform/compiler.hpp"
#include "platform/executor.hpp"

namespace carom::detail {

/// Where the world's swept bounds lie, a word of rows at a time. Sorted rows keep together, so a
/// window can rule out most words whole.
class RowMap {
 public:
  void draw(const Executor& executor, const Circles& bounds, std::uint32_t rows);

 private:
  friend class Window;

  Circles bounds_;
  std::uint32_t rows_ = 0;
  Buffer<float> sides_;
  WordBoxes boxes_{};
};

/// Some of the world's rows. They keep their order, and are numbered anew from 0.
class Window {
 public:
  /// Takes all of that many rows.
  void open_wide(Simd simd, std::uint32_t rows);
  /// Takes those whose bounds reach the area.
  void open(Simd simd, const RowMap& map, const Area& area);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const RowWord* words() const { return words_.data(); }
  [[nodiscard]] bool has(std::uint32_t in_world) const {
    return (words_[in_world / RowWord::rows].has >> in_world % RowWord::rows & 1U) != 0;
  }
  /// Those that it has of the world's rows, by its own numbers.
  [[nodiscard]] Range rows_of(Range in_world) const {
    return {kernel_->rank(words(), in_world.begin), kernel_->rank(words(), in_world.end)};
  }
  /// Appends the hits among its disks, by its own numbers.
  void pick(std::span<const PairHit> hits, Buffer<Prediction>& picked) const;

  /// Calls `visit(rows, first)` for runs of the world's rows, with its own number for the first.
  /// The CPU cannot predict where the next run begins, so this prefetches it in the `columns`.
  template <class Visit>
  void for_each_run(std::initializer_list<const float*> columns, const Visit& visit) const {
    constexpr std::uint32_t line_rows = 16;
    constexpr std::uint32_t most_ahead = 256;
    std::uint32_t first = 0;
    for (const Range* run = runs_.begin(); run != runs_.end(); ++run) {
      const Range next = run + 1 == runs_.end() ? Range{} : run[1].piece(0, most_ahead);
      for (const float* const column : columns) {
        for (std::uint32_t row = next.begin; row < next.end; row += line_rows)
          prefetch(column + row);
      }
      visit(*run, std::exchange(first, first + run->size()));
    }
  }

 private:
  void number_rows();

  const SearchKernels* kernel_ = nullptr;
  /// With a word for the row after the last.
  Buffer<RowWord> words_;
  Buffer<Range> runs_;
  std::uint32_t size_ = 0;
};

}  // namespace carom::detail
