#include "apps/cli/interruption.hpp"

#include <atomic>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <random>

#include <fmt/format.h>

namespace carom::cli {
namespace {

/// In milliseconds, or 0.
std::atomic<std::int64_t> first_signal = 0;
static_assert(decltype(first_signal)::is_always_lock_free);

/// Tools such as `timeout` send one interruption twice.
void on_signal(int number) {
  constexpr std::int64_t patience = 1000;
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = clock.tv_sec * 1000 + clock.tv_nsec / 1'000'000 + 1;
  std::int64_t first = 0;
  if (first_signal.compare_exchange_strong(first, now) || now - first < patience) return;
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

/// As one word for a shell.
std::string word(const std::string& text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
  if (text.find_first_not_of(plain) == std::string::npos) return text;
  std::string quoted = "'";
  for (const char one : text) quoted += one == '\'' ? std::string("'\\''") : std::string(1, one);
  return quoted + "'";
}

}  // namespace

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

bool is_interrupted() { return first_signal != 0; }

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
  const auto add_sequel = [&](std::string_view flag, const std::filesystem::path& file) {
    if (file.empty()) return;
    add(flag, file.parent_path() /
                  fmt::format("{}-{}{}", file.stem().string(), step, file.extension().string()));
  };
  const Recording& recording = flags.recording;
  if (warmup_left > 0) add("--warmup", std::to_string(warmup_left));
  if (recording.every) add("--every", std::to_string(*recording.every));
  add("--checkpoint", recording.checkpoint);
  add("--final", flags.final_table);
  add_sequel("--log", recording.log);
  add_sequel("--trajectory", recording.trajectory);
  add_sequel("--speed-histogram", recording.speeds);
  add_sequel("--radial-distribution", recording.radial);
  return command;
}

}  // namespace carom::cli
