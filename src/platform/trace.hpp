#pragma once

// For the program's profiles. It is not installed.

#include <chrono>
#include <cstddef>
#include <string_view>
#include <thread>
#include <vector>

#include "platform/function_ref.hpp"

namespace carom::detail {

/// While it lives, it records the work of all calls into carom from the thread that made it. Times
/// are seconds since then.
class Trace {
 public:
  struct Span {
    double begin = 0;
    double end = 0;

    [[nodiscard]] double length() const { return end - begin; }
  };

  struct Phase {
    std::string_view name;
    Span span;
  };

  /// Tasks that could all run at once, if there were the threads.
  struct Loop {
    Span span;
    std::size_t first_task = 0;
    std::size_t tasks = 0;
  };

  struct Task {
    Span span;
    std::thread::id thread;
  };

  using Clock = std::chrono::steady_clock;
  using Work = FunctionRef<void(std::size_t)>;

  Trace();
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace();

  /// That of the calling thread, or null.
  static Trace* current();

  /// Keeps what it has, and records no more.
  void stop();
  [[nodiscard]] bool is_recording() const { return current() == this; }

  [[nodiscard]] double time_of(Clock::time_point moment) const {
    return std::chrono::duration<double>(moment - start_).count();
  }
  [[nodiscard]] double now() const { return time_of(Clock::now()); }
  /// Has `run` do the tasks, by way of one that times each.
  void record(std::size_t count, Work task, FunctionRef<void(Work)> run);

  /// If it is not 0, work is cut up as it would be for that many threads.
  int planned_threads = 0;

  std::vector<Phase> phases;
  std::vector<Loop> loops;
  std::vector<Task> tasks;

 private:
  Clock::time_point start_ = Clock::now();
  Trace* outer_;
  bool is_in_loop_ = false;
};

/// The seconds that the loops would take on that many cores, if each core took the next task as
/// soon as it was free, and cores did not slow each other down.
double projected_seconds(const Trace& trace, int cores);

}  // namespace carom::detail
