#include "io/output_file.hpp"

#include <cstdio>
#include <random>
#include <string>
#include <system_error>

#include "io/file_system.hpp"

namespace carom::detail {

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
  const std::filesystem::path name =
      target_.parent_path() / (".carom-" + std::to_string(std::random_device()()) + ".part");
  stream_ = open_draft(name, target_);
  draft_.name = name;
}

void OutputFile::write(std::span<const std::byte> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size())
    fail_to_write(target_);
}

void OutputFile::commit() {
  const bool has_draft = !draft_.name.empty();
  if (std::fflush(stream_.get()) != 0) fail_to_write(target_);
  if (has_draft) flush_to_disk(stream_.get(), target_);
  if (std::fclose(stream_.release()) != 0) fail_to_write(target_);
  if (!has_draft) return;
  put_in_place(draft_.name, target_);
  draft_.name.clear();
  flush_folder_of(target_);
}

void replace_file(const std::filesystem::path& target, Text text) {
  OutputFile output(target);
  text([&](std::string_view piece) { output.write(piece); });
  output.commit();
}

}  // namespace carom::detail
