#pragma once

// These bring memory into the cache by reading it. A long burst of prefetch instructions would not:
// the CPU drops those that it has no room for. No other thread may be writing what they read.

#include <cstddef>

namespace carom::detail {

inline constexpr std::size_t cache_line_bytes = 64;

template <class T>
void warm(const T& value) {
  static_cast<void>(*reinterpret_cast<const volatile unsigned char*>(&value));
}

/// For code that will visit the values in an order that the CPU cannot predict.
template <class T>
void warm_all(const T* values, std::size_t count) {
  static_assert(sizeof(T) <= cache_line_bytes);
  for (std::size_t at = 0; at < count; at += cache_line_bytes / sizeof(T)) warm(values[at]);
}

}  // namespace carom::detail
