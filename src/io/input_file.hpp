#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "io/stream.hpp"

namespace carom::detail {

/// A file that is read into memory a block at a time, so that a reader can refuse it early. It may
/// be a pipe. A file that cannot be read throws `Error`.
class InputFile {
 public:
  /// Reads the first block.
  explicit InputFile(std::filesystem::path name);

  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  /// All that has been read.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  [[nodiscard]] std::string take() { return std::move(bytes_); }

  /// Returns false if there was no more.
  bool read_more();
  /// From now on, `read_more` throws `Error` once there are more bytes. `what` is the kind of file.
  void limit_to(std::size_t most_bytes, std::string_view what);

 private:
  [[noreturn]] void fail_to_read() const;

  std::filesystem::path name_;
  Stream stream_;
  std::string bytes_;
  std::size_t most_bytes_ = std::string::npos;
  std::string_view what_;
};

}  // namespace carom::detail
