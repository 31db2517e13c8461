// platform/workers.hpp on plain threads, with the tasks in random order.

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <numeric>
#include <random>
#include <thread>
#include <utility>

#include "platform/workers.hpp"
#include "support/threads.hpp"

namespace carom {
namespace {

constexpr std::size_t most_threads = 100;
thread_local int available = 3;

using Job = detail::FunctionRef<void(std::size_t)>;

/// A thread that is kept for good, as starting one is slow under a sanitizer or Wine.
class Helper {
 public:
  /// Finds one that is idle, or starts one.
  static Helper& hire() {
    static std::mutex hiring;
    static auto& all = *new std::deque<Helper>;
    const std::scoped_lock lock(hiring);
    const auto idle =
        std::ranges::find_if(all, [](Helper& one) { return !one.is_hired_.exchange(true); });
    return idle != all.end() ? *idle : all.emplace_back();
  }

  Helper() {
    std::thread([this] { serve(); }).detach();
  }

  void start(const Job& job, std::size_t number) {
    number_ = number;
    set(&job);
  }

  /// Waits for the end of its job.
  void dismiss() {
    wait_until([this] { return job_ == nullptr; });
    is_hired_ = false;
  }

 private:
  [[noreturn]] void serve() {
    for (;;) {
      wait_until([this] { return job_ != nullptr; });
      (*job_)(number_);
      set(nullptr);
    }
  }

  void set(const Job* job) {
    const std::scoped_lock lock(mutex_);
    job_ = job;
    changed_.notify_all();
  }

  void wait_until(const std::function<bool()>& is_done) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, is_done);
  }

  std::atomic<bool> is_hired_ = true;
  std::mutex mutex_;
  std::condition_variable changed_;
  const Job* job_ = nullptr;
  std::size_t number_ = 0;
};

}  // namespace

void test::with_threads(int threads, const std::function<void()>& work) {
  const int before = std::exchange(available, threads);
  work();
  available = before;
}

int detail::available_workers() { return available; }

void detail::run_on_workers(int workers, std::size_t count, FunctionRef<void(std::size_t)> task) {
  // A stride with no factor of the count visits each task once. Tests count a step's allocations,
  // so there is no list of the order.
  thread_local std::minstd_rand random(1);
  const std::uint64_t first = random() % count;
  std::uint64_t stride = random() % count;
  while (std::gcd(stride, count) != 1) ++stride;

  // Waking a thread is slow, so the caller takes the first share itself, and two tasks are enough
  // to show a race.
  const std::size_t threads = std::min<std::size_t>(workers, std::max<std::size_t>(2, count / 2));
  std::array<std::exception_ptr, most_threads> failures;
  const auto work = [&](std::size_t thread) {
    try {
      for (std::size_t at = thread; at < count; at += threads) task((first + at * stride) % count);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
  };
  const Job job = work;
  std::array<Helper*, most_threads> helpers{};
  for (std::size_t thread = 1; thread < threads; ++thread) {
    helpers.at(thread) = &Helper::hire();
    helpers[thread]->start(job, thread);
  }
  work(0);
  for (std::size_t thread = 1; thread < threads; ++thread) helpers[thread]->dismiss();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace carom
