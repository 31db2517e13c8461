#include "io/output_file.hpp"

#include <cstdio>
#include <random>
#include <string>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

#include "io/destination.hpp"

namespace carom::detail {
namespace {

/// Where a file has an access list, its mode alone would let other people in.
void copy_access_list([[maybe_unused]] const std::filesystem::path& from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr const char* name = "system.posix_acl_access";
  std::vector<char> list(XATTR_SIZE_MAX);
  const ssize_t size = getxattr(from.c_str(), name, list.data(), list.size());
  if (size <= 0) {
    fremovexattr(to, name);  // It may have one from its folder.
  } else if (fsetxattr(to, name, list.data(), static_cast<std::size_t>(size), 0) != 0) {
    fail_to_write(from);
  }
#endif
}

/// Asks for no change that is not needed, as a file system without owners refuses every one.
void copy_owner_and_mode(const std::filesystem::path& from, const struct stat& old, int to) {
  struct stat fresh{};
  if (fstat(to, &fresh) != 0) fail_to_write(from);
  if ((fresh.st_uid != old.st_uid || fresh.st_gid != old.st_gid) &&
      fchown(to, old.st_uid, old.st_gid) != 0) {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(),
                            from.string() + ": cannot be replaced, as it would lose its owner");
  }
  copy_access_list(from, to);
  if (fresh.st_mode != old.st_mode && fchmod(to, old.st_mode & 07777U) != 0) fail_to_write(from);
}

}  // namespace

OutputFile::Draft::~Draft() {
  std::error_code ignored;
  if (!name.empty()) std::filesystem::remove(name, ignored);
}

OutputFile::OutputFile(const std::filesystem::path& target) : target_(target) {
  check_permission(target);
  if (is_channel(target)) {
    stream_ = open_channel(target);
    return;
  }
  target_ = behind_links(target);
  struct stat old{};
  const bool replaces = stat(target_.c_str(), &old) == 0;
  const std::filesystem::path name =
      target_.parent_path() / (".carom-" + std::to_string(std::random_device()()) + ".part");
  // Nobody else may open it before it has the old one's mode.
  const mode_t mode = replaces ? 0600 : 0666;
  stream_ = stream_of(open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), target_);
  draft_.name = name;
  if (replaces) copy_owner_and_mode(target_, old, fileno(stream_.get()));
}

void OutputFile::write(std::span<const std::byte> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size())
    fail_to_write(target_);
}

void OutputFile::commit() {
  const bool has_draft = !draft_.name.empty();
  if (std::fflush(stream_.get()) != 0) fail_to_write(target_);
  if (has_draft && fsync(fileno(stream_.get())) != 0) fail_to_write(target_);
  if (std::fclose(stream_.release()) != 0) fail_to_write(target_);
  if (!has_draft) return;
  if (std::rename(draft_.name.c_str(), target_.c_str()) != 0) fail_to_write(target_);
  draft_.name.clear();
  flush_folder_of(target_);
}

void replace_file(const std::filesystem::path& target, Text text) {
  OutputFile output(target);
  text([&](std::string_view piece) { output.write(piece); });
  output.commit();
}

}  // namespace carom::detail
