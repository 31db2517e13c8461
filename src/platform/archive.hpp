#pragma once

// Values to bytes and back. Both directions go through one `fields(archive, value)` for each type,
// so they cannot disagree. docs/format.md has the encoding.

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

#include "platform/compiler.hpp"
#include "platform/fail.hpp"

namespace carom::detail {

static_assert(std::endian::native == std::endian::little,
              "numbers are copied as they lie in memory, and the format is little-endian");

/// `T`, or `const T`.
template <class Given, class T>
concept Either = std::same_as<std::remove_const_t<Given>, T>;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

template <class... Parts>
[[noreturn]] void fail_as_damaged(const Parts&... parts) {
  fail("the snapshot is damaged: ", parts...);
}

class Saver {
 public:
  /// Appends to those.
  explicit Saver(std::vector<std::byte>& bytes) : bytes_(bytes) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }
  /// Inlined, it draws false warnings from GCC 12.
  CAROM_NOINLINE void raw(std::span<const std::byte> more) {
    bytes_.insert(bytes_.end(), more.begin(), more.end());
  }

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  /// Changes a number that has been written at that position.
  void overwrite(std::size_t position, Number auto value) {
    std::memcpy(&bytes_[position], &value, sizeof value);
  }

 private:
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class T>
  void put(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      raw(std::as_bytes(std::span(&value, 1)));
    } else if constexpr (std::is_enum_v<T>) {
      put(static_cast<std::uint8_t>(value));
    } else if constexpr (std::ranges::contiguous_range<T>) {
      put(static_cast<std::uint32_t>(value.size()));
      if constexpr (Number<std::ranges::range_value_t<T>>) {
        raw(std::as_bytes(std::span(value)));
      } else {
        for (const auto& item : value) put(item);
      }
    } else {
      fields(*this, value);
    }
  }

  std::vector<std::byte>& bytes_;
};

/// Throws `Error` for bytes that run out, and takes memory only in proportion to those it has read.
class Loader {
 public:
  explicit Loader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }
  template <class T>
  [[nodiscard]] T next() {
    T value{};
    take(value);
    return value;
  }
  [[nodiscard]] std::span<const std::byte> raw(std::uint64_t count) {
    if (count > rest_.size()) fail("the snapshot is cut short");
    const std::span<const std::byte> taken = rest_.first(static_cast<std::size_t>(count));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }
  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  /// Throws `Error` if anything is left.
  void finish() const {
    if (left() > 0) fail_as_damaged("it goes on for ", left(), " bytes after its end");
  }

 private:
  void take(bool& value) {
    const auto number = next<std::uint8_t>();
    if (number > 1) fail_as_damaged("a flag is ", number);
    value = number == 1;
  }
  template <class T>
  void take(std::optional<T>& value) {
    value = next<bool>() ? std::optional(next<T>()) : std::nullopt;
  }
  template <class T>
  void take(T& value) {
    if constexpr (Number<T>) {
      std::memcpy(&value, raw(sizeof value).data(), sizeof value);
    } else if constexpr (std::is_enum_v<T>) {
      value = T{next<std::uint8_t>()};
      if (name(value) == "unknown") fail_as_damaged("a choice is ", static_cast<int>(value));
    } else if constexpr (std::ranges::contiguous_range<T>) {
      take_list(value);
    } else {
      fields(*this, value);
    }
  }
  template <class List>
  void take_list(List& list) {
    using Item = std::ranges::range_value_t<List>;
    const auto count = next<std::uint32_t>();
    list.clear();
    if constexpr (Number<Item>) {
      const std::span<const std::byte> bytes = raw(std::uint64_t{count} * sizeof(Item));
      list.resize(count);
      if (count > 0) std::memcpy(list.data(), bytes.data(), bytes.size());
    } else {
      while (list.size() < count) list.push_back(next<Item>());
    }
  }

  std::span<const std::byte> rest_;
};

}  // namespace carom::detail
