#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace carom::detail {

/// XXH64 of the bytes that have been added, however they were cut into pieces.
class Checksum {
 public:
  explicit Checksum(std::uint64_t seed = 0);

  Checksum& add(std::span<const std::byte> bytes);
  [[nodiscard]] std::uint64_t value() const;
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  struct State;
  std::unique_ptr<State, void (*)(State*)> state_;
  std::uint64_t bytes_ = 0;
};

}  // namespace carom::detail
