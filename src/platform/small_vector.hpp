#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "platform/buffer.hpp"
#include "platform/compiler.hpp"

namespace carom::detail {

/// A vector of plain values for one task, that needs no allocation up to that many elements.
template <class T, std::size_t count>
class SmallVector {
 public:
  SmallVector() = default;
  SmallVector(const SmallVector&) = delete;
  SmallVector& operator=(const SmallVector&) = delete;

  [[nodiscard]] std::span<T> items() { return {data_, size_}; }

  void push_back(T value) {
    if (size_ == capacity_) grow();
    std::construct_at(data_ + size_++, value);
  }
  void clear() { size_ = 0; }

 private:
  CAROM_NOINLINE void grow() {
    Buffer<T> larger;
    larger.reserve(size_ + 1);
    std::uninitialized_copy_n(data_, size_, larger.data());
    heap_ = std::move(larger);
    data_ = heap_.data();
    capacity_ = heap_.capacity();
  }

  alignas(T) std::byte room_[count * sizeof(T)];
  Buffer<T> heap_;
  T* data_ = reinterpret_cast<T*>(room_);
  std::size_t size_ = 0;
  std::size_t capacity_ = count;
};

}  // namespace carom::detail
