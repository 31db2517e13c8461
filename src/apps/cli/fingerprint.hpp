#pragma once

// How a run that is carried on knows its own files: by what they hold, wherever they have moved.

#include <cstdint>
#include <filesystem>

#include "io/checksum.hpp"
#include "io/stream.hpp"
#include "platform/archive.hpp"

namespace carom::cli {

/// Of some bytes. The default is that of none.
struct Fingerprint {
  std::uint64_t bytes = 0;
  std::uint64_t hash = 0;

  static Fingerprint of(const detail::Checksum& sum) {
    return {sum.bytes(), sum.bytes() > 0 ? sum.value() : 0};
  }
  friend bool operator==(Fingerprint, Fingerprint) = default;
};

void fields(auto& archive, detail::Either<Fingerprint> auto& print) {
  archive(print.bytes, print.hash);
}

/// 0 if there is no such file, and for a channel: neither has anything to lose.
std::uint64_t size_at_stake(const std::filesystem::path& file);

/// Of the first bytes of those, as far as they can be read.
detail::Checksum checksum_of(const std::filesystem::path& file, std::uint64_t most = UINT64_MAX);
detail::Checksum checksum_of(detail::Text text, std::uint64_t most = UINT64_MAX);

/// Whether the one begins with the other.
bool agrees_with(const std::filesystem::path& file, detail::Text text);

}  // namespace carom::cli
