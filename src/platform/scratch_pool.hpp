#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

#include "platform/executor.hpp"

namespace carom::detail {

/// Working memory for tasks, one for each that can run at a time. Unlike one for each task, it is
/// still in the cache when the next task starts. Which one a task gets must not matter.
template <class Scratch>
class ScratchPool {
  struct Slot : Scratch {
    std::atomic<bool> is_lent = false;
  };
  struct GiveBack {
    void operator()(Slot* slot) const { slot->is_lent.store(false, std::memory_order_release); }
  };

 public:
  /// Makes sure of enough for the executor's threads.
  void provide(const Executor& executor) {
    const auto threads = static_cast<std::size_t>(executor.threads());
    if (slots_.size() < threads) slots_ = std::vector<Slot>(threads);
  }

  /// Tasks with the same `number` get the same one where they can, so its buffers have grown for
  /// them.
  [[nodiscard]] std::unique_ptr<Slot, GiveBack> borrow(std::size_t number) {
    for (std::size_t at = number % slots_.size();; at = (at + 1) % slots_.size()) {
      if (!slots_[at].is_lent.exchange(true, std::memory_order_acquire)) return {&slots_[at], {}};
    }
  }

 private:
  std::vector<Slot> slots_;
};

}  // namespace carom::detail
