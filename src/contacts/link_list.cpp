#include "contacts/link_list.hpp"

#include <utility>

namespace carom::detail {

void LinkList::begin_step(const Links& links) {
  links_ = &links;
  states_.resize(links.empty() ? 0 : links.rows().size());
  surges_.assign(states_.size(), 0);
}

void LinkList::begin_try() {
  was_surprised_ = false;
  for (std::size_t index = 0; index < states_.size(); ++index)
    states_[index] = {links_->rows()[index].force, Fate::whole};
}

void LinkList::find(const Kinds& kinds, const Columns& disks, std::uint32_t index_limit) {
  entries_.clear();
  rows_.clear();
  next_ends_.clear();
  if (states_.empty() || disks.size() == 0) return;
  rows_by_index_.assign(index_limit, none);
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    if ((disks.tag_of(row) & gone) == 0) rows_by_index_[disks.index[row]] = row;
  }
  first_links_.assign(disks.size(), none);
  next_links_.resize(states_.size());
  for (std::uint32_t index = 0; index < states_.size(); ++index) {
    if (!links_->ids().is_in_use(index) || states_[index].fate != Fate::whole) continue;
    const auto [first, second] = links_->rows()[index].disks;
    if (rows_by_index_[first] != none && rows_by_index_[second] != none)
      next_links_[index] = std::exchange(first_links_[rows_by_index_[first]], index);
  }
  first_ends_.assign(disks.size(), none);
  for (const std::uint32_t first : first_links_) {
    for (std::uint32_t index = first; index != none; index = next_links_[index])
      add(kinds, disks, index);
  }
}

void LinkList::add(const Kinds& kinds, const Columns& disks, std::uint32_t index) {
  StoredLink link = links_->rows()[index];
  link.force = states_[index].force;
  const Pair rows{rows_by_index_[link.disks[0]], rows_by_index_[link.disks[1]]};
  const float touch = disks.radius[rows.a] + disks.radius[rows.b];
  const bool is_short = link.is_rigid() && link.max_length <= touch &&
                        pushing(kinds[disks.tag_of(rows.a)], kinds[disks.tag_of(rows.b)]);
  if (is_short) link.min_length = link.max_length;
  entries_.push_back({index, rows, link, is_short || (link.is_rigid() && link.min_length >= touch),
                      surges_[index]});
  for (const std::uint32_t row : {rows.a, rows.b}) {
    next_ends_.push_back(std::exchange(first_ends_[row], static_cast<std::uint32_t>(rows_.size())));
    rows_.push_back(row);
  }
}

void LinkList::end_step() {
  broken_.clear();
  for (std::uint32_t index = 0; index < states_.size(); ++index) {
    if (states_[index].fate == Fate::broken) broken_.push_back(links_->ids().id(index));
  }
}

void LinkList::commit(Links& links) const noexcept {
  for (std::uint32_t index = 0; index < states_.size(); ++index)
    links.set_force(index, states_[index].force);
  for (const LinkId id : broken_) links.remove(id.index);
}

}  // namespace carom::detail
