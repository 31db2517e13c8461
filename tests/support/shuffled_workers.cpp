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

  const std::size_t threads = std::min<std::size_t>(workers, count);
  std::vector<std::future<void>> running(threads);
  for (std::size_t thread = 0; thread < threads; ++thread) {
    running[thread] = std::async(std::launch::async, [&, thread] {
      for (std::size_t at = thread; at < count; at += threads) task(order[at]);
    });
  }
  for (auto& one : running) one.wait();
  for (auto& one : running) one.get();
}

}  // namespace carom
