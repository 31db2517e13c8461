#pragma once

// All that carom asks of an operating system's files. file_system_posix.cpp and
// file_system_windows.cpp each have it.
//
// A name that is written to stands for a file, which can be replaced, or for a channel, which
// cannot. Every failure to write throws `std::system_error`.

#include <cstdint>
#include <filesystem>

#include "io/stream.hpp"

namespace carom::detail {

/// Null if it fails, with the cause in `errno`.
Stream open_to_read(const std::filesystem::path& file);

inline constexpr int most_links = 40;
/// Where writing to that name would land, which need not exist yet.
std::filesystem::path behind_links(std::filesystem::path file);

/// Whether it is a pipe, a device, or a name such as /dev/stdout for what the process has open.
/// Even if that is a file, it is not ours to replace or empty.
bool is_channel(const std::filesystem::path& file);
Stream open_channel(const std::filesystem::path& file);

/// Whether the shell has sent standard output or error to that file.
bool is_redirection(const std::filesystem::path& file);

/// Refuses what exists and is read-only, even to root.
void check_permission(const std::filesystem::path& file);

/// Makes the file if there is none.
Stream open_to_append(const std::filesystem::path& file);
/// For a stream with nothing in its buffer. False if it fails, with the cause in `errno`.
[[nodiscard]] bool cut_to(std::FILE* stream, std::uint64_t size);

/// Makes a new file that is to take the place of `target`, and lets in nobody whom that keeps out.
/// If it fails, it leaves none.
Stream open_draft(const std::filesystem::path& draft, const std::filesystem::path& target);
/// In one step: `target` is never missing, or partly new.
void put_in_place(const std::filesystem::path& draft, const std::filesystem::path& target);

/// Waits until what the stream has handed over is on the disk.
void flush_to_disk(std::FILE* stream, const std::filesystem::path& file);
/// Waits until the file's name is, too.
void flush_folder_of(const std::filesystem::path& file);

}  // namespace carom::detail
