#include "apps/cli/interruption.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace carom::cli {
namespace {

/// In milliseconds, or 0.
std::atomic<std::int64_t> first_signal = 0;
static_assert(decltype(first_signal)::is_always_lock_free);
/// Its number, or 0.
std::atomic<int> interrupted_by = 0;

void die_of(int number) {
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

/// Tools such as `timeout` send one interruption twice.
void on_signal(int number) {
  constexpr std::int64_t patience = 1000;
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = clock.tv_sec * 1000 + clock.tv_nsec / 1'000'000 + 1;
  // The reader of a pipe has been interrupted too.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  std::int64_t first = 0;
  if (first_signal.compare_exchange_strong(first, now)) {
    interrupted_by = number;
  } else if (now - first >= patience) {
    die_of(number);
  }
}

}  // namespace

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

bool is_interrupted() { return interrupted_by != 0; }

void die_if_interrupted() {
  if (!is_interrupted()) return;
  static_cast<void>(std::fflush(stdout));
  die_of(interrupted_by);
  // A container's first process outlives its own signals. This is the status that a shell shows.
  std::_Exit(128 + interrupted_by);
}

}  // namespace carom::cli
