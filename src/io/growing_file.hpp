#pragma once

#include <cstdint>
#include <filesystem>

#include "io/stream.hpp"

namespace carom::detail {

/// A file that gains a record at a time, and can be watched as it does. Every failure throws
/// `std::system_error`.
class GrowingFile {
 public:
  /// Goes on after the first `kept` bytes of an older file, and cuts off the rest. A channel is
  /// simply written to.
  explicit GrowingFile(std::filesystem::path file, std::uint64_t kept = 0);

  /// It is in the file when this returns. If it fails, the file ends with the record before.
  void add(Text record);
  void add_line(std::string_view line) {
    add([&](TextSink sink) { sink(line); });
  }
  /// Waits until all of it is on the disk.
  void flush();

 private:
  [[nodiscard]] bool cut_to_end() const;

  std::filesystem::path file_;
  bool is_channel_;
  bool is_named_on_disk_ = false;
  Stream stream_;
  /// Of the last whole record.
  std::uint64_t end_;
};

}  // namespace carom::detail
