#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__linux__)
#include <linux/limits.h>
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <sys/acl.h>
#endif

#include "io/file_system.hpp"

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

/// Takes a descriptor for writing that `file` was opened as, or -1 with the cause in `errno`.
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

/// Where a file has an access list, its mode alone would let other people in.
void copy_access_list([[maybe_unused]] const fs::path& from, [[maybe_unused]] int to) {
#if defined(__linux__)
  constexpr const char* name = "system.posix_acl_access";
  std::vector<char> list(XATTR_SIZE_MAX);
  const ssize_t size = getxattr(from.c_str(), name, list.data(), list.size());
  const auto is_none = [] { return errno == ENODATA || errno == ENOTSUP; };
  if (size < 0 && !is_none()) fail_to_write(from);
  if (size <= 0) {
    // It may have one from its folder.
    if (fremovexattr(to, name) != 0 && !is_none()) fail_to_write(from);
  } else if (fsetxattr(to, name, list.data(), static_cast<std::size_t>(size), 0) != 0) {
    fail_to_write(from);
  }
#elif defined(__APPLE__)
  acl_t list = acl_get_file(from.c_str(), ACL_TYPE_EXTENDED);
  if (list == nullptr && errno != ENOENT && errno != ENOTSUP) fail_to_write(from);
  if (list == nullptr) list = acl_init(0);
  const int cause = acl_set_fd_np(to, list, ACL_TYPE_EXTENDED) == 0 ? 0 : errno;
  acl_free(list);
  if (cause != 0 && cause != ENOTSUP) fail_to_write(from, cause);
#endif
}

/// Asks for no change that is not needed, as a file system without owners refuses every one.
void copy_owner_and_mode(const fs::path& from, const struct stat& old, int to) {
  struct stat fresh{};
  if (fstat(to, &fresh) != 0) fail_to_write(from);
  if ((fresh.st_uid != old.st_uid || fresh.st_gid != old.st_gid) &&
      fchown(to, old.st_uid, old.st_gid) != 0) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            name_of(from) + ": cannot be replaced, as it would lose its owner");
  }
  copy_access_list(from, to);
  if (fresh.st_mode != old.st_mode && fchmod(to, old.st_mode & 07777U) != 0) fail_to_write(from);
}

}  // namespace

Stream open_to_read(const fs::path& file) { return Stream(std::fopen(file.c_str(), "rb")); }

fs::path behind_links(fs::path file) {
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

bool is_redirection(const fs::path& file) {
  struct stat own{};
  if (stat(file.c_str(), &own) != 0 || !S_ISREG(own.st_mode)) return false;
  return std::ranges::any_of(std::array{STDOUT_FILENO, STDERR_FILENO}, [&](int stream) {
    struct stat open{};
    return fstat(stream, &open) == 0 && open.st_dev == own.st_dev && open.st_ino == own.st_ino;
  });
}

Stream open_to_append(const fs::path& file) {
  return stream_of(open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), file);
}

bool cut_to(std::FILE* stream, std::uint64_t size) {
  return ftruncate(fileno(stream), static_cast<off_t>(size)) == 0;
}

Stream open_draft(const fs::path& draft, const fs::path& target) {
  struct stat old{};
  const bool replaces = stat(target.c_str(), &old) == 0;
  // Nobody else may open it before it has the old one's mode.
  const mode_t mode = replaces ? 0600 : 0666;
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  try {
    Stream stream = stream_of(descriptor, target);
    if (replaces) copy_owner_and_mode(target, old, descriptor);
    return stream;
  } catch (...) {
    if (descriptor >= 0) unlink(draft.c_str());
    throw;
  }
}

void put_in_place(const fs::path& draft, const fs::path& target) {
  if (std::rename(draft.c_str(), target.c_str()) != 0) fail_to_write(target);
}

void flush_to_disk(std::FILE* stream, const fs::path& file) {
#if defined(__APPLE__)
  // There, `fsync` stops at the drive's cache. Not every file system can go further.
  if (fcntl(fileno(stream), F_FULLFSYNC) == 0) return;
  if (errno == EIO || errno == ENOSPC) fail_to_write(file);
#endif
  if (fsync(fileno(stream)) != 0) fail_to_write(file);
}

void flush_folder_of(const fs::path& file) {
  // A folder that cannot be read cannot be flushed, and on some file systems none can.
  const int folder = open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  const int cause = fsync(folder) == 0 ? 0 : errno;
  close(folder);
  if (cause != 0 && cause != EINVAL && cause != ENOTSUP) fail_to_write(file, cause);
}

}  // namespace carom::detail
