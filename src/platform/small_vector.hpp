#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

namespace carom::detail {

/// A vector for one task, that needs no allocation up to that many elements.
template <class T, std::size_t count>
class SmallVector {
 public:
  SmallVector() { items_.reserve(count); }

  [[nodiscard]] std::pmr::vector<T>& operator*() { return items_; }
  [[nodiscard]] std::pmr::vector<T>* operator->() { return &items_; }

 private:
  alignas(T) std::array<std::byte, count * sizeof(T)> room_;
  std::pmr::monotonic_buffer_resource memory_{room_.data(), room_.size()};
  std::pmr::vector<T> items_{&memory_};
};

}  // namespace carom::detail
