// As in a game, <windows.h> comes before carom, with its `min`, `max` and `near`.
#undef NOMINMAX
// clang-format off
#include <windows.h>
#include <sddl.h>

#include <carom/carom.h>
#include <carom/carom.hpp>
#include <carom/io.hpp>
// clang-format on
#undef min
#undef max

#include "support/writers.hpp"

namespace carom::test {
namespace {

std::wstring access_list_of(const wchar_t* file) {
  std::vector<std::byte> list(4096);
  DWORD size = 0;
  REQUIRE(GetFileSecurityW(file, DACL_SECURITY_INFORMATION, list.data(), 4096, &size));
  wchar_t* text = nullptr;
  REQUIRE(ConvertSecurityDescriptorToStringSecurityDescriptorW(
      list.data(), SDDL_REVISION_1, DACL_SECURITY_INFORMATION, &text, nullptr));
  std::wstring copy = text;
  LocalFree(text);
  return copy;
}

}  // namespace

TEST_CASE("A file that another program holds open is refused, and stays whole", "[io]") {
  const Folder folder;
  write_file("held.csv", "precious");
  HANDLE held =
      CreateFileW(L"held.csv", GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  REQUIRE(held != INVALID_HANDLE_VALUE);
  CHECK_THROWS_WITH(write_table("held.csv", World()), StartsWith("held.csv: cannot be written"));
  CloseHandle(held);
  CHECK(read_file("held.csv") == "precious");
  CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 1);
}

TEST_CASE("A file that is replaced keeps its access list", "[io]") {
  const Folder folder;
  // All for the owner, and nothing for others.
  void* list = nullptr;
  REQUIRE(ConvertStringSecurityDescriptorToSecurityDescriptorW(L"D:P(A;;FA;;;OW)(A;;FA;;;BA)",
                                                               SDDL_REVISION_1, &list, nullptr));
  write_file("usual", "");
  for (const Writer& write : writers()) {
    write_file("old", "old");
    REQUIRE(SetFileSecurityW(L"old", DACL_SECURITY_INFORMATION, list));
    const std::wstring before = access_list_of(L"old");
    REQUIRE((before != access_list_of(L"usual")));
    write("old");
    CHECK((read_file("old") == bytes_from(write)));
    CHECK((access_list_of(L"old") == before));
  }
  LocalFree(list);
}

TEST_CASE("A file with a name like a device's is replaced whole", "[io]") {
  const Folder folder;
  for (const Writer& write : writers()) {
    write_file("old", std::string(100'000, 'x'));
    write(LR"(\\.\)" + std::filesystem::absolute("old").wstring());
    CHECK((read_file("old") == bytes_from(write)));
  }
}

TEST_CASE("A named pipe and NUL are written to", "[io]") {
  const Folder folder;
  const std::wstring name = LR"(\\.\pipe\carom-)" + std::to_wstring(GetCurrentProcessId());
  for (const Writer& write : writers()) {
    HANDLE pipe =
        CreateNamedPipeW(name.c_str(), PIPE_ACCESS_INBOUND, 0, 1, 0, 1U << 16U, 0, nullptr);
    REQUIRE(pipe != INVALID_HANDLE_VALUE);
    write(name);
    std::string received(1U << 16U, 0);
    DWORD size = 0;
    CHECK(ReadFile(pipe, received.data(), 1U << 16U, &size, nullptr));
    CloseHandle(pipe);
    CHECK((received.substr(0, size) == bytes_from(write)));
    write("NUL");
    CHECK(std::distance(std::filesystem::directory_iterator("."), {}) == 1);
  }
}

}  // namespace carom::test
