#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "io/stream.hpp"

namespace carom::detail {

/// Where writing to that name would land, which need not exist yet.
std::filesystem::path behind_links(std::filesystem::path file);

/// Writes beside the target, and takes its place only at `commit`. Whatever goes wrong before
/// that, an older file stays as it was. Every failure throws `std::system_error`.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& target);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void commit();

 private:
  std::filesystem::path target_;
  /// Empty if the target is written in place, as a pipe or a terminal is.
  std::filesystem::path draft_;
  Stream stream_;
};

}  // namespace carom::detail
