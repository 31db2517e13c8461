#include "io/input_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <vector>

#include "io/file_system.hpp"
#include "platform/fail.hpp"

namespace carom::detail {
namespace {

/// By here, most files that are to be refused have shown it.
constexpr std::size_t bytes_on_trial = std::size_t{4} << 20U;

}  // namespace

InputFile::InputFile(std::filesystem::path name)
    : name_(std::move(name)), stream_(open_to_read(name_)) {
  if (!stream_) fail_to_read();
  read_more();
}

bool InputFile::read_more() {
  if (std::feof(stream_.get()) != 0) return false;
  // Not on the stack, of which WebAssembly has no more than this.
  std::vector<char> block(std::size_t{1} << 16U);
  const std::size_t count = std::fread(block.data(), 1, block.size(), stream_.get());
  if (std::ferror(stream_.get()) != 0) fail_to_read();
  if (bytes_.size() + count > most_bytes_) {
    fail(name_of(name_), ": this is too large for ", what_, ": the limit is ", most_bytes_,
         " bytes");
  }
  try {
    if (bytes_.size() == bytes_on_trial) {
      std::error_code unknown;  // A pipe has no size.
      const std::uintmax_t size = std::filesystem::file_size(name_, unknown);
      if (!unknown && size <= most_bytes_) bytes_.reserve(static_cast<std::size_t>(size));
    }
    bytes_.append(block.data(), count);
  } catch (const std::bad_alloc&) {
    fail(name_of(name_), ": cannot be read: it does not fit the memory");
  }
  return count > 0;
}

void InputFile::limit_to(std::size_t most_bytes, std::string_view what) {
  most_bytes_ = most_bytes;
  what_ = what;
}

void InputFile::fail_to_read() const {
  const int cause = errno;
  fail(name_of(name_), ": cannot be read: ", std::generic_category().message(cause));
}

}  // namespace carom::detail
