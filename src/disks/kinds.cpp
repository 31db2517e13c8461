#include "disks/kinds.hpp"

#include <algorithm>

namespace carom::detail {

std::uint32_t Kinds::find_or_add(const Kind& kind) {
  if (const auto known = numbers_.find(kind); known != numbers_.end()) return known->second;
  is_tidy_ = false;
  if (free_.empty()) {
    entries_.emplace_back();
    free_.push_back(static_cast<std::uint32_t>(entries_.size() - 1));
  }
  const std::uint32_t number = free_.back();
  numbers_.emplace(kind, number);
  free_.pop_back();
  entries_[number].kind = kind;
  return number;
}

Kinds::Numbering Kinds::numbering() const {
  Numbering all{std::vector<Kind>(entries_.size()), free_};
  for (const auto& [kind, number] : numbers_) all.kinds[number] = kind;
  return all;
}

Kinds Kinds::renumbered(const Numbering& numbering, std::span<const std::uint32_t> tags,
                        std::uint32_t disks) const {
  Kinds next;
  next.entries_.resize(numbering.kinds.size());
  next.free_ = numbering.free;
  std::vector<bool> is_free(numbering.kinds.size());
  for (const std::uint32_t number : numbering.free) is_free[number] = true;
  for (std::uint32_t number = 0; number < numbering.kinds.size(); ++number) {
    if (is_free[number]) continue;
    next.entries_[number].kind = numbering.kinds[number];
    next.numbers_.emplace(numbering.kinds[number], number);
  }
  if (tags.empty()) next.entries_[0].disks = disks;
  for (const std::uint32_t tag : tags) ++next.entries_[tag].disks;
  next.revision_ = revision_;
  next.is_tidy_ = false;
  return next;
}

void Kinds::tidy() {
  if (is_tidy_) return;
  in_use_.reserve(entries_.size());
  free_.reserve(entries_.size());
  in_use_.clear();
  free_.clear();
  std::erase_if(numbers_, [&](const auto& known) {
    return known.second != 0 && entries_[known.second].disks == 0;
  });
  has_removed_on_hit_ = has_sensor_ = has_locks_ = false;
  for (std::uint32_t number = 0; number < entries_.size(); ++number) {
    const auto [kind, disks] = entries_[number];
    if (disks > 0) {
      in_use_.push_back(number);
      has_removed_on_hit_ |= kind.removed_on_hit;
      has_sensor_ |= kind.sensor;
      has_locks_ |= kind.pinned || kind.fixed_rotation;
    } else if (number != 0) {
      free_.push_back(number);
    }
  }
  std::reverse(free_.begin(), free_.end());
  last_ = 0;
  ++revision_;
  is_tidy_ = true;
}

}  // namespace carom::detail
