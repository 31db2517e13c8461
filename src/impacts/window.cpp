#include "impacts/window.hpp"

#include <bit>

#include "platform/dispatch.hpp"

namespace carom::detail {

void RowMap::draw(const Executor& executor, const Circles& bounds, std::uint32_t rows) {
  static_assert(Executor::piece_rows % RowWord::rows == 0);
  bounds_ = bounds;
  rows_ = rows;
  const std::size_t words = Range{0, rows}.pieces(RowWord::rows);
  sides_.resize(4 * words);
  boxes_ = {sides_.data(), &sides_[words], &sides_[2 * words], &sides_[3 * words]};
  const auto& kernel = kernels<SearchKernels>(executor.simd());
  executor.for_each_piece(rows, [&](Range piece) { kernel.box_words(bounds, piece, boxes_); });
}

void Window::open_wide(Simd simd, std::uint32_t rows) {
  kernel_ = &kernels<SearchKernels>(simd);
  words_.assign(rows / RowWord::rows, {~std::uint64_t{0}, 0});
  words_.push_back({(std::uint64_t{1} << rows % RowWord::rows) - 1, 0});
  number_rows();
}

void Window::open(Simd simd, const RowMap& map, const Area& area) {
  kernel_ = &kernels<SearchKernels>(simd);
  words_.assign(map.rows_ / RowWord::rows + 1, {});
  area.for_each_image([&](const Bounds& image) {
    kernel_->select(map.bounds_, map.rows_, map.boxes_, image, words_.data());
  });
  number_rows();
}

void Window::number_rows() {
  runs_.clear();
  size_ = 0;
  for (std::uint32_t word = 0; word < words_.size(); ++word) {
    words_[word].before = size_;
    for (std::uint64_t left = words_[word].has; left != 0;) {
      const auto skipped = static_cast<std::uint32_t>(std::countr_zero(left));
      const auto length = static_cast<std::uint32_t>(std::countr_one(left >> skipped));
      const std::uint32_t begin = word * RowWord::rows + skipped;
      if (runs_.empty() || runs_.end()[-1].end != begin) runs_.push_back({begin, begin});
      runs_.end()[-1].end += length;
      size_ += length;
      left &= left + (std::uint64_t{1} << skipped);
    }
  }
}

void Window::pick(std::span<const PairHit> hits, Buffer<Prediction>& picked) const {
  picked.reserve(picked.size() + hits.size());
  const Prediction* const end = kernel_->pick(words(), hits.data(), hits.size(), picked.end());
  picked.resize(static_cast<std::size_t>(end - picked.data()));
}

}  // namespace carom::detail
