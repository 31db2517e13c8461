#include "io/growing_file.hpp"

#include <utility>

#include "io/file_system.hpp"

namespace carom::detail {

GrowingFile::GrowingFile(std::filesystem::path file, std::uint64_t kept)
    : file_(std::move(file)), is_channel_(is_channel(file_)), end_(kept) {
  check_permission(file_);
  stream_ = is_channel_ ? open_channel(file_) : open_to_append(file_);
  static_cast<void>(std::setvbuf(stream_.get(), nullptr, _IONBF, 0));
  if (!cut_to_end()) fail_to_write(file_);
}

void GrowingFile::add(Text record) {
  std::uint64_t end = end_;
  try {
    record([&](std::string_view piece) {
      if (std::fwrite(piece.data(), 1, piece.size(), stream_.get()) != piece.size())
        fail_to_write(file_);
      end += piece.size();
    });
  } catch (...) {
    static_cast<void>(cut_to_end());
    throw;
  }
  end_ = end;
}

void GrowingFile::flush() {
  if (is_channel_) return;
  flush_to_disk(stream_.get(), file_);
  if (!std::exchange(is_named_on_disk_, true)) flush_folder_of(behind_links(file_));
}

bool GrowingFile::cut_to_end() const { return is_channel_ || cut_to(stream_.get(), end_); }

}  // namespace carom::detail
