#include "apps/cli/going_on.hpp"

#include <filesystem>
#include <random>

#include <fmt/format.h>

namespace carom::cli {
namespace {

/// As one word for a shell.
std::string word(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
  if (text.find_first_not_of(plain) == std::string::npos) return text;
  std::string quoted = "'";
  for (const char one : text) quoted += one == '\'' ? std::string("'\\''") : std::string(1, one);
  return quoted + "'";
}

/// A new name for what follows that step. A device or a pipe keeps its own.
std::string sequel_of(std::filesystem::path file, std::uint64_t step) {
  for (std::error_code ignored; is_regular_file(file, ignored);) {
    file.replace_filename(
        fmt::format("{}-{}{}", file.stem().string(), step, file.extension().string()));
  }
  return file;
}

}  // namespace

std::string spare_checkpoint() {
  return std::filesystem::temp_directory_path() /
         fmt::format("run-{}.carom", std::random_device()());
}

std::string command_to_go_on(const RunFlags& flags, const std::string& checkpoint,
                             std::uint64_t step, std::uint64_t warmup_left,
                             std::uint64_t steps_left) {
  std::string command = fmt::format("carom run {} --steps {}", word(checkpoint), steps_left);
  const auto add = [&](std::string_view flag, const std::string& value) {
    if (!value.empty()) command += fmt::format(" {} {}", flag, word(value));
  };
  const auto add_number = [&](std::string_view flag, const auto& value, const auto& usual) {
    if (value != usual) add(flag, fmt::format("{}", *std::optional(value)));
  };
  const Recording& recording = flags.recording;
  const RunFlags usual;
  add_number("--warmup", warmup_left, usual.warmup);
  add_number("--threads", flags.threads, usual.threads);
  add_number("--every", recording.every, std::nullopt);
  add("--checkpoint", recording.checkpoint);
  add("--final", flags.final_table);
  add("--log", sequel_of(recording.log, step));
  add("--trajectory", sequel_of(recording.trajectory, step));
  add("--speed-distribution", sequel_of(recording.speeds, step));
  add("--radial-distribution", sequel_of(recording.radial, step));
  add_number("--bins", recording.bins, usual.recording.bins);
  add_number("--max-speed", recording.max_speed, std::nullopt);
  add_number("--max-distance", recording.max_distance, std::nullopt);
  add("--trace", sequel_of(flags.trace, step));
  if (flags.method.simd != Simd::best) add("--simd", std::string(name(flags.method.simd)));
  if (flags.json) command += " --json";
  return command;
}

}  // namespace carom::cli
