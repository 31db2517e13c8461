// Compiled alone, as <windows.h> defines words such as `near`.

#include <array>
#include <chrono>
#include <regex>
#include <string>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include "io/file_system.hpp"

namespace carom::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_with(DWORD cause, const fs::path& file) {
  fail_to_write(file, std::error_code(static_cast<int>(cause), std::system_category()));
}

/// Takes a descriptor for writing that `file` was opened as, or -1 with the cause in `errno`.
Stream stream_of(int descriptor, const fs::path& file) {
  if (descriptor < 0) fail_to_write(file);
  Stream stream(_fdopen(descriptor, "wb"));
  if (!stream) {
    const int cause = errno;
    _close(descriptor);
    fail_to_write(file, cause);
  }
  return stream;
}

constexpr int to_write = _O_WRONLY | _O_BINARY | _O_NOINHERIT;

/// Empty if the file is not there, or its file system keeps none.
std::vector<std::byte> access_list_of(const fs::path& file) {
  DWORD size = 0;
  GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  const DWORD cause = GetLastError();
  if (cause == ERROR_FILE_NOT_FOUND || cause == ERROR_NOT_SUPPORTED ||
      cause == ERROR_INVALID_FUNCTION)
    return {};
  if (cause != ERROR_INSUFFICIENT_BUFFER) fail_with(cause, file);
  std::vector<std::byte> list(size);
  if (GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size) == 0)
    fail_with(GetLastError(), file);
  return list;
}

/// Its volume and its number there, or zeros.
std::array<DWORD, 3> identity_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION about{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &about) == 0)
    return {};
  return {about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow};
}

}  // namespace

Stream open_to_read(const fs::path& file) { return Stream(_wfopen(file.c_str(), L"rbN")); }

fs::path behind_links(fs::path file) {
  std::error_code ignored;
  for (int count = 0; fs::is_symlink(file, ignored); ++count) {
    if (count == most_links) fail_to_write(file, ELOOP);
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

// Windows gives NUL, CON and their kin a full name such as \\.\NUL. A device is not opened to ask
// it, as that would use up a pipe.
bool is_channel(const fs::path& file) {
  std::wstring full(GetFullPathNameW(file.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(
      GetFullPathNameW(file.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  static const std::wregex channel(LR"(\\\\(\.\\[^\\]+|[^\\]+\\pipe\\.+))", std::regex::icase);
  return std::regex_match(full, channel);
}

Stream open_channel(const fs::path& file) {
  return stream_of(_wopen(file.c_str(), to_write), file);
}

bool is_redirection(const fs::path& file) {
  constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  HANDLE handle = CreateFileW(file.c_str(), 0, shared, nullptr, OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return false;
  const std::array<DWORD, 3> own = identity_of(handle);
  CloseHandle(handle);
  return own != std::array<DWORD, 3>{} && (own == identity_of(GetStdHandle(STD_OUTPUT_HANDLE)) ||
                                           own == identity_of(GetStdHandle(STD_ERROR_HANDLE)));
}

void check_permission(const fs::path& file) {
  if (is_channel(file)) return;
  const DWORD attributes = GetFileAttributesW(file.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return;
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) fail_to_write(file, EISDIR);
  // Only a try consults the access list. A file that is merely in use may be free later.
  HANDLE handle = CreateFileW(file.c_str(), FILE_WRITE_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              nullptr, OPEN_EXISTING, 0, nullptr);
  const bool is_denied = handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED;
  if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
  if (is_denied || (attributes & FILE_ATTRIBUTE_READONLY) != 0) fail_to_write(file, EACCES);
}

Stream open_to_append(const fs::path& file) {
  return stream_of(_wopen(file.c_str(), to_write | _O_CREAT | _O_APPEND, _S_IREAD | _S_IWRITE),
                   file);
}

bool cut_to(std::FILE* stream, std::uint64_t size) {
  errno = _chsize_s(_fileno(stream), static_cast<std::int64_t>(size));
  return errno == 0;
}

Stream open_draft(const fs::path& draft, const fs::path& target) {
  std::vector<std::byte> list = access_list_of(target);
  SECURITY_ATTRIBUTES security{sizeof security, list.empty() ? nullptr : list.data(), FALSE};
  const DWORD old = GetFileAttributesW(target.c_str());
  const DWORD kept =
      old == INVALID_FILE_ATTRIBUTES ? 0 : old & (FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_HIDDEN);
  HANDLE handle =
      CreateFileW(draft.c_str(), GENERIC_WRITE, 0, &security, CREATE_NEW, kept, nullptr);
  if (handle == INVALID_HANDLE_VALUE) fail_with(GetLastError(), target);
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), to_write);
  try {
    return stream_of(descriptor, target);
  } catch (...) {
    if (descriptor < 0) CloseHandle(handle);
    DeleteFileW(draft.c_str());
    throw;
  }
}

void put_in_place(const fs::path& draft, const fs::path& target) {
  // No open file can be moved or replaced, and virus scanners open each new one for a moment.
  using namespace std::chrono_literals;
  constexpr DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  for (auto pause = 1ms; MoveFileExW(draft.c_str(), target.c_str(), how) == 0; pause *= 2) {
    const DWORD cause = GetLastError();
    if ((cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) || pause > 2s)
      fail_with(cause, target);
    std::this_thread::sleep_for(pause);
  }
}

void flush_to_disk(std::FILE* stream, const fs::path& file) {
  if (_commit(_fileno(stream)) != 0) fail_to_write(file);
}

// A name is flushed with its file, and by the move above.
void flush_folder_of(const fs::path& /*file*/) {}

}  // namespace carom::detail
