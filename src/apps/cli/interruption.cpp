#include "apps/cli/interruption.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace carom::cli {
namespace {

/// In milliseconds, or 0.
std::atomic<std::int64_t> first_signal = 0;
static_assert(decltype(first_signal)::is_always_lock_free);
/// Its number, or 0.
std::atomic<int> interrupted_by = 0;

void die_of(int number) {
#if !defined(_WIN32)
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
#endif
  // A container's first process outlives its own signals. This is the status that a shell shows.
  std::_Exit(128 + number);
}

/// Tools such as `timeout` send one interruption twice.
void on_signal(int number) {
  constexpr std::int64_t patience = 1000;
  const auto since_boot = std::chrono::steady_clock::now().time_since_epoch();
  const std::int64_t now = since_boot / std::chrono::milliseconds(1) + 1;
#if defined(_WIN32)
  static_cast<void>(std::signal(number, on_signal));  // It is forgotten after each use.
#else
  // The reader of a pipe has been interrupted too.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
  std::int64_t first = 0;
  if (first_signal.compare_exchange_strong(first, now)) {
    interrupted_by = number;
  } else if (now - first >= patience) {
    die_of(number);
  }
}

}  // namespace

void catch_interruptions() {
#if defined(_WIN32)
  for (const int number : {SIGINT, SIGBREAK}) static_cast<void>(std::signal(number, on_signal));
#else
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
#endif
}

bool is_interrupted() { return interrupted_by != 0; }

void die_if_interrupted() {
  if (!is_interrupted()) return;
  static_cast<void>(std::fflush(stdout));
  die_of(interrupted_by);
}

}  // namespace carom::cli
