#include "io/destination.hpp"

#include <charconv>
#include <optional>
#include <string>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace carom::detail {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

/// The N of /dev/fd/N, where /dev/stdout and its kin lead.
std::optional<int> descriptor_named(const fs::path& file) {
  const std::string name = file.filename().string();
  const char* const end = name.data() + name.size();
  int descriptor = 0;
  const auto [stop, fault] = std::from_chars(name.data(), end, descriptor);
  if (fault != std::errc() || stop != end) return std::nullopt;
  std::error_code ignored;
  if (!fs::equivalent(folder_of(file), "/dev/fd", ignored)) return std::nullopt;
  return descriptor;
}

}  // namespace

fs::path behind_links(fs::path file) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int count = 0; fs::is_symlink(file, ignored) && !descriptor_named(file); ++count) {
    if (count == most_links) fail_to_write(file, ELOOP);
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

bool is_channel(const fs::path& file) {
  std::error_code ignored;
  return fs::is_other(file, ignored) || descriptor_named(behind_links(file));
}

Stream open_channel(const fs::path& file) {
  const std::optional<int> descriptor = descriptor_named(behind_links(file));
  if (!descriptor) return stream_of(open(file.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY), file);
  // What the process has printed comes first. A copy of the descriptor then goes on from there.
  if (descriptor == STDOUT_FILENO) static_cast<void>(std::fflush(stdout));
  return stream_of(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0), file);
}

void check_permission(const fs::path& file) {
  if (const std::optional<int> descriptor = descriptor_named(behind_links(file))) {
    const int flags = fcntl(*descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) fail_to_write(file, EBADF);
    return;
  }
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) {
    if (errno != ENOENT) fail_to_write(file);
    return;
  }
  if (S_ISDIR(status.st_mode)) fail_to_write(file, EISDIR);
  if ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) fail_to_write(file, EACCES);
  if (faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) != 0) fail_to_write(file);
}

Stream stream_of(int descriptor, const fs::path& file) {
  if (descriptor < 0) fail_to_write(file);
  Stream stream(fdopen(descriptor, "wb"));
  if (!stream) {
    const int cause = errno;
    close(descriptor);
    fail_to_write(file, cause);
  }
  return stream;
}

void flush_folder_of(const fs::path& file) {
  // A folder that cannot be read cannot be flushed, and on some file systems none can.
  const int folder = open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  const int cause = fsync(folder) == 0 ? 0 : errno;
  close(folder);
  if (cause != 0 && cause != EINVAL) fail_to_write(file, cause);
}

}  // namespace carom::detail
