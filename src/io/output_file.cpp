#include "io/output_file.hpp"

#include <cstdio>
#include <random>
#include <string>
#include <system_error>

#include <unistd.h>

namespace carom::detail {

namespace fs = std::filesystem;

fs::path behind_links(fs::path file) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int count = 0; count < most_links && fs::is_symlink(file, ignored); ++count) {
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

OutputFile::OutputFile(const fs::path& target) : target_(target) {
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (!fs::exists(old) || fs::is_regular_file(old)) {
    target_ = behind_links(target);
    draft_ = target_.parent_path() / (".carom-" + std::to_string(std::random_device()()) + ".part");
  }
  stream_.reset(draft_.empty() ? std::fopen(target_.c_str(), "wb")
                               : std::fopen(draft_.c_str(), "wbx"));
  if (!stream_) fail_to_write(target_);
  if (fs::is_regular_file(old)) fs::permissions(draft_, old.permissions(), ignored);
}

OutputFile::~OutputFile() {
  stream_.reset();
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::span<const std::byte> bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size())
    fail_to_write(target_);
}

void OutputFile::commit() {
  if (std::fflush(stream_.get()) != 0) fail_to_write(target_);
  if (!draft_.empty() && fsync(fileno(stream_.get())) != 0) fail_to_write(target_);
  if (std::fclose(stream_.release()) != 0) fail_to_write(target_);
  if (!draft_.empty() && std::rename(draft_.c_str(), target_.c_str()) != 0) fail_to_write(target_);
  draft_.clear();
}

}  // namespace carom::detail
