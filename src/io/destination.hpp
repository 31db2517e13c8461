#pragma once

// What a name stands for when it is written to: a file that can be replaced, or a channel that
// cannot. Every failure throws `std::system_error`.

#include <filesystem>

#include "io/stream.hpp"

namespace carom::detail {

/// Where writing to that name would land, which need not exist yet.
std::filesystem::path behind_links(std::filesystem::path file);

/// Whether it is a pipe, a device, or a name such as /dev/stdout for what the process has open.
/// Even if that is a file, it is not ours to replace or empty.
bool is_channel(const std::filesystem::path& file);
Stream open_channel(const std::filesystem::path& file);

/// Refuses what exists and is read-only, even to root.
void check_permission(const std::filesystem::path& file);

/// Takes a descriptor for writing that `file` was opened as, or -1 with the cause in `errno`.
Stream stream_of(int descriptor, const std::filesystem::path& file);

/// Waits until the file's name, too, is on the disk.
void flush_folder_of(const std::filesystem::path& file);

}  // namespace carom::detail
