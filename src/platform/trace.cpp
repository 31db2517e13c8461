#include "platform/trace.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace carom::detail {
namespace {

thread_local Trace* current_trace = nullptr;

}  // namespace

Trace::Trace() : outer_(std::exchange(current_trace, this)) {}
Trace::~Trace() { stop(); }
Trace* Trace::current() { return current_trace; }

void Trace::stop() {
  if (is_recording()) current_trace = outer_;
}

void Trace::record(std::size_t count, Work task, FunctionRef<void(Work)> run) {
  if (is_in_loop_) {
    run(task);
    return;
  }
  const std::size_t first = tasks.size();
  tasks.resize(first + count);
  const double begin = now();
  is_in_loop_ = true;
  try {
    run([&](std::size_t number) {
      const double start = now();
      task(number);
      tasks[first + number] = {{start, now()}, std::this_thread::get_id()};
    });
  } catch (...) {
    is_in_loop_ = false;
    tasks.resize(first);
    throw;
  }
  is_in_loop_ = false;
  loops.push_back({{begin, now()}, first, count});
}

double projected_seconds(const Trace& trace, int cores) {
  double seconds = 0;
  std::vector<double> busy_until;
  for (const Trace::Loop& loop : trace.loops) {
    busy_until.assign(static_cast<std::size_t>(cores), 0);
    for (const Trace::Task& task : std::span(trace.tasks).subspan(loop.first_task, loop.tasks)) {
      *std::ranges::min_element(busy_until) += task.span.length();
    }
    seconds += std::ranges::max(busy_until);
  }
  return seconds;
}

}  // namespace carom::detail
