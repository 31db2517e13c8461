#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <mutex>

#include "platform/buffer.hpp"

namespace carom::detail {

/// A list that many tasks append to. Each task's entries keep their order, but tasks that run
/// together mix theirs at random: sort them before they bear on a result.
template <class Entry>
class SharedLog {
 public:
  /// One task's way in. It takes the lock once for many entries.
  class Pen {
   public:
    explicit Pen(SharedLog& log) : log_(log) {}

    void add(const Entry& entry) {
      waiting_[count_++] = entry;
      if (count_ == waiting_.size()) finish();
    }
    void finish() {
      if (count_ == 0) return;
      const std::scoped_lock lock(log_.writing_);
      Buffer<Entry>& all = log_.entries;
      all.resize(all.size() + count_);
      std::copy_n(waiting_.begin(), count_, all.end() - count_);
      count_ = 0;
    }

   private:
    SharedLog& log_;
    std::size_t count_ = 0;
    std::array<Entry, 128> waiting_;
  };

  /// For when no pen is in use.
  Buffer<Entry> entries;

 private:
  std::mutex writing_;
};

}  // namespace carom::detail
