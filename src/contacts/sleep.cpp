// Keeping the sleepers apart from the disks that are awake.

#include "contacts/sleep.hpp"

#include <algorithm>
#include <utility>

#include "disks/fields.hpp"
#include "platform/id_pool.hpp"

namespace carom::detail {
namespace {

void empty_like(const Columns& model, Columns& disks) {
  disks.clear();
  disks.has = model.has;
}

void append(const Columns& from, Range rows, Columns& to) {
  const std::uint32_t first = to.size();
  to.resize(first + rows.size());
  for_each_column(
      [&](const auto& source, auto& target) {
        std::copy_n(source.data() + rows.begin, rows.size(), target.data() + first);
      },
      from, to);
}

/// `rows` is scratch.
template <class IsWanted>
void append_if(Simd simd, const Columns& from, const IsWanted& is_wanted,
               Buffer<std::uint32_t>& rows, Columns& to) {
  list_rows_if(from.size(), [&](std::uint32_t row) { return is_wanted(from.index[row]); }, rows);
  const std::uint32_t first = to.size();
  to.resize(first + rows.size());
  if (!rows.empty()) gather(simd, from, rows.data(), {first, to.size()}, to);
}

}  // namespace

void Sleep::disturb(std::uint32_t index) noexcept {
  if (island_of(index) == 0) return;
  now_.causes[island_of(index)] |= by_caller;
  now_.is_disturbed = true;
}

void Sleep::disturb_all() noexcept {
  std::ranges::fill(now_.causes, by_caller);
  now_.is_disturbed = !now_.islands.empty();
}

void Sleep::clear() noexcept {
  ++revision_;
  now_.islands.clear();
  now_.forces.clear();
  now_.causes.clear();
  now_.marks.clear();
  now_.supports.clear();
  now_.may_have_anchors = now_.is_disturbed = has_woken_ = are_sorted_ = false;
  now_.rows = now_.entries = 0;
}

Sleep::Sleepers Sleep::list() const {
  Sleepers sleepers;
  auto& [islands, forces, anchors] = sleepers;
  for (const std::uint32_t island : now_.islands)
    islands.push_back((now_.causes[island] & by_caller) != 0 ? 0 : island);
  while (!islands.empty() && islands.end()[-1] == 0) islands.pop_back();
  for (std::size_t index = 0; index < std::min(islands.size(), now_.forces.size()); ++index)
    forces.push_back(islands[index] != 0 ? now_.forces[index] : Vec2{});
  while (!forces.empty() && forces.end()[-1] == Vec2{}) forces.pop_back();
  for (std::uint32_t index = 0; index < islands.size(); ++index) {
    if (islands[index] != 0 && (now_.marks[index] & Patches::anchor) != 0) anchors.push_back(index);
  }
  return sleepers;
}

Sleep::Layout Sleep::layout_of(Sleepers sleepers) {
  Layout layout;
  if (sleepers.islands.empty()) return layout;
  layout.causes.assign(std::size_t{std::ranges::max(sleepers.islands)} + 1, 0);
  layout.causes[0] = by_caller;
  layout.marks.assign(sleepers.islands.size(), 0);
  for (const std::uint32_t index : sleepers.anchors) layout.marks[index] = Patches::anchor;
  layout.may_have_anchors = !sleepers.anchors.empty();
  layout.islands = std::move(sleepers.islands);
  layout.forces = std::move(sleepers.forces);
  layout.is_disturbed = true;
  return layout;
}

void Sleep::adopt(Layout layout) noexcept {
  clear();
  now_ = std::move(layout);
}

const Columns& Sleep::split(const Columns& disks, const ContactMemory& memory) {
  asleep_ = world_ = &disks;
  count_ = now_.rows;
  if (!now_.may_have_anchors) {
    anchors_.clear();
  } else if (!is_unchanged() || anchors_.empty()) {
    anchors_.weigh(physics_, disks, memory, index_limit_,
                   [&](std::uint32_t index) { return rest_of(index); });
  }
  if (now_.islands.empty()) return *asleep_;
  empty_like(disks, awake_);
  if (is_unchanged()) {
    append(disks, {count_, disks.size()}, awake_);
    return awake_;
  }
  empty_like(disks, asleep_copy_);
  append_if(
      simd_, disks, [&](std::uint32_t index) { return is_asleep(index); }, rows_, asleep_copy_);
  append_if(simd_, disks, [&](std::uint32_t index) { return !is_asleep(index); }, rows_, awake_);
  asleep_ = &asleep_copy_;
  count_ = asleep_copy_.size();
  return awake_;
}

void Sleep::append_sleepers(Columns& disks) const {
  const std::uint32_t first = disks.size();
  append(*asleep_, {0, count_}, disks);
  // A heap brings tags into a world that has none.
  if (disks.has.tag && !asleep_->has.tag) std::fill(disks.tag.begin() + first, disks.tag.end(), 0U);
}

void Sleep::conclude(std::span<const Island> islands, float dt, ContactMemory& last,
                     ContactMemory& next, Columns& disks, Statistics& statistics) {
  has_next_ = !is_unchanged() || std::ranges::any_of(islands, &Island::is_at_rest);
  if (!has_next_ && count_ == 0) return;
  std::swap(disks, awake_);
  empty_like(awake_, disks);
  append_sleepers(disks);

  if (has_next_) {
    lay_out(islands, next);
    append_if(simd_, awake_, [&](std::uint32_t index) { return will_sleep(index); }, rows_, disks);
    next_.rows = disks.size();
    for (std::uint32_t row = count_; row < disks.size(); ++row) {
      disks.vx[row] = disks.vy[row] = 0;
      if (disks.has.spin && !may_spin(disks, row)) disks.spin[row] = 0;
    }
    append_if(simd_, awake_, [&](std::uint32_t index) { return !will_sleep(index); }, rows_, disks);
    next_.forces.assign(disks.has.force ? index_limit_ : 0, {});
    for (std::uint32_t row = 0; row < disks.fx.size(); ++row)
      next_.forces[disks.index[row]] = disks.force(row);
    sort_memory(last, next, disks, dt, statistics);
  } else {
    append(awake_, {0, awake_.size()}, disks);
    last.disks.reserve(now_.entries + next.disks.size());
    last.forces.reserve(now_.entries + next.disks.size());
    statistics.contacts += now_.contacts;
    statistics.virial += now_.virial * double{dt} * physics_.impulse_scale();
  }
  statistics.sleeping = has_next_ ? next_.rows : now_.rows;
}

void Sleep::lay_out(std::span<const Island> islands, const ContactMemory& next) {
  next_.islands.assign(index_limit_, 0);
  next_.causes.assign(std::size_t{index_limit_} + 1, 0);
  next_.causes[0] = by_caller;
  next_.is_disturbed = false;
  for (const std::uint32_t index : std::span(asleep_->index).first(count_))
    next_.islands[index] = now_.islands[index];
  next_.marks.assign(index_limit_, 0);
  for (const std::uint32_t index : awake_.index) {
    if (!anchors_.has(index)) continue;
    next_.islands[index] = now_.islands[index];
    next_.marks[index] = Patches::anchor;
  }
  for (const Island& island : islands) {
    if (!island.is_at_rest) continue;
    const auto bodies = std::span(next.disks).subspan(island.bodies.begin, island.bodies.size());
    // A patch joins the islands of its anchors.
    std::uint32_t name = 0;
    for (const ContactMemory::Disk& disk : bodies) {
      const std::uint32_t other = next_.islands[disk.index];
      if (name == 0) name = other;
      if (other != 0 && other != name) std::ranges::replace(next_.islands, other, name);
    }
    for (const ContactMemory::Disk& disk : bodies) {
      next_.islands[disk.index] = name != 0 ? name : bodies[0].index + 1;
      next_.marks[disk.index] = 0;
    }
  }
  next_.may_have_anchors = std::ranges::count(next_.marks, Patches::anchor) > 0;
}

/// Puts the sleepers first, and adds up their contacts.
void Sleep::sort_memory(const ContactMemory& last, const ContactMemory& next, const Columns& disks,
                        float dt, Statistics& statistics) {
  masses_.resize(next_.islands.size());
  for (std::uint32_t row = 0; row < next_.rows; ++row) masses_[disks.index[row]] = disks.mass[row];
  next_memory_.clear();
  next_.supports.clear();
  next_.contacts = 0;
  next_.virial = 0;
  const auto add_if = [&](const ContactMemory& from, const auto& is_wanted) {
    for (std::size_t at = 0; at < from.disks.size(); ++at) {
      ContactMemory::Disk disk = from.disks[at];
      if (!is_wanted(disk.index)) continue;
      if (will_sleep(disk.index)) {
        disk.calm_time = 0;
        disk.lingering = ContactMemory::lingering_steps;
        next_.contacts += from.forces[at].count();
        next_.virial += double{disk.virial} * double{masses_[disk.index]};
        list_supports(from.forces[at], next_.islands[disk.index], next_.supports);
      }
      next_memory_.disks.push_back(disk);
      next_memory_.forces.push_back(from.forces[at]);
    }
  };
  add_if(last, [&](std::uint32_t index) { return is_asleep(index) && will_sleep(index); });
  statistics.contacts += next_.contacts;
  statistics.virial += next_.virial * double{dt} * physics_.impulse_scale();
  add_if(next, [&](std::uint32_t index) { return will_sleep(index); });
  next_.entries = static_cast<std::uint32_t>(next_memory_.disks.size());
  add_if(next, [&](std::uint32_t index) { return !will_sleep(index); });
}

void Sleep::list_supports(const ContactMemory::Forces& forces, std::uint32_t island,
                          Buffer<Support>& supports) {
  for (const std::uint32_t partner : std::span(forces.partner).first(forces.count())) {
    const std::uint32_t side = ContactMemory::side_of_partner(partner);
    if (partner >= most_indices && side >= ContactMemory::walls)
      supports.push_back({ContactMemory::obstacle_of_side(side), island});
  }
}

void Sleep::commit(ContactMemory& last, ContactMemory& next) noexcept {
  std::swap(last.collapsed, next.collapsed);
  last.force_scale = next.force_scale;
  if (has_next_ || now_.entries == 0) {
    ContactMemory& whole = has_next_ ? next_memory_ : next;
    std::swap(last.disks, whole.disks);
    std::swap(last.forces, whole.forces);
  } else {
    last.disks.resize(now_.entries + next.disks.size());
    last.forces.resize(last.disks.size());
    std::ranges::copy(next.disks, last.disks.begin() + now_.entries);
    std::ranges::copy(next.forces, last.forces.begin() + now_.entries);
  }
  if (!has_next_) return;
  std::swap(now_, next_);
  ++revision_;
  has_woken_ = are_sorted_ = false;
  if (now_.rows > count_) anchors_.clear();
  if (now_.rows == 0) clear();
}

}  // namespace carom::detail
