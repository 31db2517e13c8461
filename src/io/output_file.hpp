#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "io/stream.hpp"

namespace carom::detail {

/// Writes beside the target, and takes its place only at `commit`, with its permissions.
/// Whatever goes wrong before that, an older file stays as it was. A channel is simply written to.
/// Every failure throws `std::system_error`.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& target);

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  void commit();

 private:
  /// Deletes the file, unless the name has been cleared.
  struct Draft {
    Draft() = default;
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    std::filesystem::path name;
  };

  std::filesystem::path target_;
  /// It has no name if the target is a channel.
  Draft draft_;
  Stream stream_;
};

/// All of that for a text.
void replace_file(const std::filesystem::path& target, Text text);

}  // namespace carom::detail
