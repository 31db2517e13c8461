// platform/workers.hpp on plain threads, with the tasks in random order.

#include <algorithm>
#include <future>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "platform/workers.hpp"
#include "support/threads.hpp"

namespace carom {
namespace {

thread_local int available = 3;

}  // namespace

void test::with_threads(int threads, const std::function<void()>& work) {
  const int before = std::exchange(available, threads);
  work();
  available = before;
}

int detail::available_workers() { return available; }

void detail::run_on_workers(int workers, std::size_t count, FunctionRef<void(std::size_t)> task) {
  thread_local std::mt19937 random(1);
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);

  // Starting a thread is slow, so the caller takes the first share itself, and two tasks are enough
  // to show a race.
  const std::size_t threads = std::min<std::size_t>(workers, std::max<std::size_t>(2, count / 2));
  const auto work = [&](std::size_t thread) {
    for (std::size_t at = thread; at < count; at += threads) task(order[at]);
  };
  std::vector<std::future<void>> others(threads - 1);  // If `work` throws, they are waited for.
  for (std::size_t thread = 1; thread < threads; ++thread) {
    others[thread - 1] = std::async(std::launch::async, work, thread);
  }
  work(0);
  for (auto& other : others) other.get();
}

}  // namespace carom
