#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

#include "io/file_names.hpp"
#include "platform/function_ref.hpp"

namespace carom::detail {

struct CloseStream {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

/// An open file. Closing it reports nothing, so a writer must have flushed it.
using Stream = std::unique_ptr<std::FILE, CloseStream>;

[[noreturn]] inline void fail_to_write(const std::filesystem::path& file, std::error_code cause) {
  throw std::system_error(cause, name_of(file) + ": cannot be written");
}

[[noreturn]] inline void fail_to_write(const std::filesystem::path& file, int cause = errno) {
  fail_to_write(file, std::error_code(cause, std::generic_category()));
}

/// Takes text a piece at a time.
using TextSink = FunctionRef<void(std::string_view)>;
/// Text that may be too long to hold. Each call gives all of it to a sink.
using Text = FunctionRef<void(TextSink)>;

}  // namespace carom::detail
