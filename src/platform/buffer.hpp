#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "platform/compiler.hpp"

namespace carom::detail {

/// Bytes before and after every buffer's capacity that a kernel may read or write.
inline constexpr std::size_t buffer_padding = 128;

/// For a large block, before it is written. A pass over a million rows crosses thousands of small
/// pages: each costs a fault at first, and then a TLB miss, and restarts the prefetcher.
void prefer_huge_pages(std::byte* block, std::size_t bytes);

/// Uninitialised memory, aligned to a cache line and padded at both ends.
class Allocation {
 public:
  Allocation() = default;
  explicit Allocation(std::size_t bytes);
  [[nodiscard]] void* data() const { return data_; }

 private:
  struct Release {
    void operator()(void* block) const { ::operator delete(block); }
  };
  std::unique_ptr<void, Release> block_;
  void* data_ = nullptr;
};

/// A vector of plain values that leaves new elements uninitialised, and never shrinks its memory.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }

  [[nodiscard]] T* data() { return static_cast<T*>(memory_.data()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.data()); }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  T& operator[](std::size_t position) { return data()[position]; }
  const T& operator[](std::size_t position) const { return data()[position]; }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] const T* end() const { return data() + size_; }

  /// Takes half as much again as is asked for, and a little more, so that a count that wavers
  /// settles at once. Pages that are never written cost no memory.
  void reserve(std::size_t count) {
    if (count > capacity_) move_to_larger(count + count / 2 + 2048 / sizeof(T));
  }
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }
  void assign(std::size_t count, const T& value) {
    clear();
    resize(count);
    std::fill_n(data(), count, value);
  }
  void push_back(const T& value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  /// Keeps the order. It does not branch on `wanted`, which may thus be unpredictable.
  template <class Predicate>
  void keep_if(const Predicate& wanted) {
    T* kept = data();
    for (const T value : *this) {
      const bool is_wanted = wanted(value);
      *kept = value;
      kept += static_cast<std::size_t>(is_wanted);
    }
    size_ = static_cast<std::size_t>(kept - data());
  }

 private:
  CAROM_NOINLINE void move_to_larger(std::size_t capacity) {
    Allocation larger(capacity * sizeof(T));
    if (size_ > 0) std::memcpy(larger.data(), static_cast<const void*>(data()), size_ * sizeof(T));
    memory_ = std::move(larger);
    capacity_ = capacity;
  }

  Allocation memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// Replaces `rows` with those below `count` that are wanted. Like `keep_if`, it does not branch.
template <class Predicate>
void list_rows_if(std::uint32_t count, const Predicate& wanted, Buffer<std::uint32_t>& rows) {
  rows.resize(count);
  std::uint32_t* next = rows.data();
  for (std::uint32_t row = 0; row < count; ++row) {
    const bool is_wanted = wanted(row);
    *next = row;
    next += static_cast<std::size_t>(is_wanted);
  }
  rows.resize(static_cast<std::size_t>(next - rows.data()));
}

}  // namespace carom::detail
