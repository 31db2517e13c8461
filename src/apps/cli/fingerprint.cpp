#include "apps/cli/fingerprint.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include "io/file_system.hpp"

namespace carom::cli {

std::uint64_t size_at_stake(const std::filesystem::path& file) {
  return exists(file) && !detail::is_channel(file) ? file_size(file) : 0;
}

detail::Checksum checksum_of(const std::filesystem::path& file, std::uint64_t most) {
  detail::Checksum sum;
  if (size_at_stake(file) == 0) return sum;
  std::ifstream stream(file, std::ios::binary);
  std::string block(std::size_t{1} << 16U, '\0');
  while (stream && sum.bytes() < most) {
    const auto wanted = std::min<std::uint64_t>(block.size(), most - sum.bytes());
    stream.read(block.data(), static_cast<std::streamsize>(wanted));
    sum.add(std::as_bytes(std::span(block).first(static_cast<std::size_t>(stream.gcount()))));
  }
  return sum;
}

detail::Checksum checksum_of(detail::Text text, std::uint64_t most) {
  detail::Checksum sum;
  text([&](std::string_view piece) {
    sum.add(std::as_bytes(std::span(piece.substr(0, most - sum.bytes()))));
  });
  return sum;
}

bool agrees_with(const std::filesystem::path& file, detail::Text text) {
  const Fingerprint shared = Fingerprint::of(checksum_of(text, size_at_stake(file)));
  return shared == Fingerprint::of(checksum_of(file, shared.bytes));
}

}  // namespace carom::cli
