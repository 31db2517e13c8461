// Preloaded into the program, this sends it a signal just before one of its calls that change a
// file. STOP_AT counts those calls from 1, and STOP_BY is the signal's number. With STOP_AT=0, the
// calls are listed on standard error.

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <unistd.h>

namespace {

long setting(const char* name) {
  const char* const text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text == nullptr ? 0 : std::strtol(text, nullptr, 10);
}

void before(const char* call) {
  static long calls = 0;
  if (setting("STOP_AT") == 0) dprintf(STDERR_FILENO, "call: %s\n", call);
  if (++calls == setting("STOP_AT")) static_cast<void>(raise(static_cast<int>(setting("STOP_BY"))));
}

template <class Function>
Function* real(Function& /*own*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

/// A kill loses nothing that is not flushed, so the wait is saved.
int fsync(int descriptor) {
  struct stat status{};
  before(fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode) ? "flush folder" : "flush");
  return 0;
}

int rename(const char* from, const char* to) noexcept {
  before("rename");
  return real(rename, "rename")(from, to);
}

int ftruncate(int descriptor, off_t size) noexcept {
  before("cut");
  return real(ftruncate, "ftruncate")(descriptor, size);
}

/// Text without a buffer goes straight to its file. It is stopped half way.
std::size_t fwrite(const void* bytes, std::size_t size, std::size_t count, std::FILE* stream) {
  const auto write = real(fwrite, "fwrite");
  if (stream == stdout || stream == stderr || __fbufsize(stream) != 1) {
    return write(bytes, size, count, stream);
  }
  const std::size_t half = write(bytes, size, count / 2, stream);
  before("write");
  return half + write(static_cast<const char*>(bytes) + half * size, size, count - half, stream);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
