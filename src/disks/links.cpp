#include "disks/links.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "platform/fail.hpp"
#include "platform/mix.hpp"

namespace carom::detail {

Links::Links(LinkIdPool ids, Buffer<StoredLink> rows, std::uint32_t disk_limit)
    : ids_(std::move(ids)), rows_(std::move(rows)) {
  if (rows_.empty()) return;
  reserve(0, disk_limit);
  ends_.resize(2 * rows_.size());
  for (std::uint32_t index = 0; index < rows_.size(); ++index) {
    if (ids_.is_in_use(index)) attach(index);
  }
}

const StoredLink& Links::at(LinkId id) const {
  if (ids_.contains(id)) return rows_[id.index];
  if (id != LinkId{} && kind_of_generation(id.generation) != IdKind::link)
    fail("the id with index ", id.index, " is that of a disk or an obstacle, and not of a link");
  fail("the id with index ", id.index, " and generation ", id.generation,
       " is stale: its link has ended, or was never in this world");
}

void Links::reserve(std::size_t more, std::uint32_t disk_limit) {
  const std::size_t most = rows_.size() + more;
  ids_.reserve(more);
  rows_.reserve(most);
  ends_.reserve(2 * most);
  ending_.reserve(most);
  while (first_ends_.size() < disk_limit) first_ends_.push_back(none);
}

LinkId Links::add(const StoredLink& link) {
  const LinkId id = ids_.create();
  rows_.resize(ids_.index_limit());
  ends_.resize(2 * rows_.size());
  rows_[id.index] = link;
  attach(id.index);
  return id;
}

void Links::remove(std::span<const LinkId> ids) {
  for (const LinkId id : ids) static_cast<void>(at(id));
  if (const LinkId* const twice = ids_.destroy(ids))
    fail("the id with index ", twice->index, " comes twice, but a link can be ended only once");
  for (const LinkId id : ids) detach(id.index);
}

void Links::remove(std::uint32_t index) noexcept {
  ids_.destroy(ids_.id(index));
  detach(index);
}

void Links::remove_all_of(std::uint32_t disk) noexcept {
  if (disk >= first_ends_.size()) return;
  ending_.clear();
  for (std::uint32_t end = first_ends_[disk]; end != none; end = ends_[end].next)
    ending_.push_back(end / 2);
  // A restored world has its lists in another order, and must hand out the same ids.
  std::ranges::sort(ending_);
  for (const std::uint32_t index : ending_) remove(index);
}

void Links::attach(std::uint32_t index) {
  ++count_;
  for (const std::uint32_t end : {2 * index, 2 * index + 1}) {
    const std::uint32_t next = std::exchange(first_ends_[rows_[index].disks[end % 2]], end);
    ends_[end] = {next, none};
    if (next != none) ends_[next].previous = end;
  }
}

void Links::detach(std::uint32_t index) {
  --count_;
  for (const std::uint32_t end : {2 * index, 2 * index + 1}) {
    const auto [next, previous] = ends_[end];
    (previous == none ? first_ends_[rows_[index].disks[end % 2]] : ends_[previous].next) = next;
    if (next != none) ends_[next].previous = previous;
  }
}

std::uint64_t hash(const Links& links) {
  std::uint64_t sum = 0;
  for (std::uint32_t index = 0; index < links.rows().size(); ++index) {
    if (!links.ids().is_in_use(index)) continue;
    std::uint64_t digest = index;
    for (const std::uint64_t bits :
         std::bit_cast<std::array<std::uint64_t, 4>>(links.rows()[index]))
      digest = mix(digest) ^ bits;
    sum += mix(digest);
  }
  return sum;
}

}  // namespace carom::detail
