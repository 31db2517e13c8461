#pragma once

// Stands in for a game engine's job system.

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <carom/execution.hpp>

/// The calling thread takes part in a loop. While the pool is busy, another caller works alone.
class ThreadPool {
 public:
  using Job = carom::ParallelFor::Job;

  explicit ThreadPool(int threads) : helpers_(static_cast<std::size_t>(threads - 1)) {
    for (std::thread& helper : helpers_) helper = std::thread([this] { serve(); });
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() {
    offer(closed);
    for (std::thread& helper : helpers_) helper.join();
  }

  void run(int count, Job job, void* data) {
    if (is_busy_.exchange(true)) {
      while (count > 0) job(data, --count);
      return;
    }
    job_ = job;
    data_ = data;
    unfinished_ = count;
    offer(count);
    take_jobs();
    while (unfinished_ > 0) std::this_thread::yield();
    is_busy_ = false;
  }

  /// All that carom needs to know of it.
  carom::ParallelFor parallel_for() {
    return {.run = [](void* pool, int count, Job job,
                      void* data) { static_cast<ThreadPool*>(pool)->run(count, job, data); },
            .context = this,
            .threads = static_cast<int>(helpers_.size()) + 1};
  }

 private:
  static constexpr int closed = -1;

  void offer(int count) {
    const std::scoped_lock lock(sleeping_);
    unclaimed_ = count;
    offered_.notify_all();
  }

  void take_jobs() {
    for (int left = unclaimed_; left > 0; left = unclaimed_) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      job_(data_, left - 1);
      --unfinished_;
    }
  }

  void serve() {
    while (unclaimed_ != closed) {
      take_jobs();
      // A step's loops follow each other within microseconds, which is too soon for sleep to pay.
      for (int tries = 0; tries < 1000 && unclaimed_ == 0; ++tries) std::this_thread::yield();
      if (unclaimed_ != 0) continue;
      std::unique_lock lock(sleeping_);
      offered_.wait(lock, [this] { return unclaimed_ != 0; });
    }
  }

  std::atomic<bool> is_busy_ = false;
  Job job_ = nullptr;
  void* data_ = nullptr;
  std::atomic<int> unclaimed_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::mutex sleeping_;
  std::condition_variable offered_;
  std::vector<std::thread> helpers_;
};
