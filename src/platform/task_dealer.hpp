#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>

#include "platform/function_ref.hpp"

namespace carom::detail {

/// Deals the tasks of one loop out to threads. A thread starts on the same share in every phase, so
/// its rows are still in its cache, and helps with the others when it is done. No thread waits for
/// another, so any one of them alone would finish the loop.
class TaskDealer {
 public:
  TaskDealer(std::size_t threads, std::size_t tasks) : count_(std::min(threads, most)) {
    for (std::size_t share = 0; share < count_; ++share) {
      shares_[share].next.store(tasks * share / count_, std::memory_order_relaxed);
      shares_[share].end = tasks * (share + 1) / count_;
    }
  }

  /// Returns when no task is left to start.
  void work(std::size_t thread, FunctionRef<void(std::size_t)> task) {
    for (std::size_t turn = 0; turn < count_; ++turn) {
      Share& share = shares_[(thread + turn) % count_];
      while (share.next.load(std::memory_order_relaxed) < share.end) {
        const std::size_t number = share.next.fetch_add(1, std::memory_order_relaxed);
        if (number < share.end) task(number);
      }
    }
  }

 private:
  /// Consecutive tasks. Two lines apart, as CPUs fetch lines in pairs.
  struct alignas(128) Share {
    std::atomic<std::size_t> next;
    std::size_t end = 0;
  };

  static constexpr std::size_t most = 64;

  std::array<Share, most> shares_;
  std::size_t count_;
};

}  // namespace carom::detail
