// The calls that make, end and read links. One that throws has changed none.

#include <algorithm>

#include "disks/fields.hpp"
#include "motion/images.hpp"
#include "world/checks.hpp"
#include "world/state.hpp"

namespace carom {

using detail::fail;
using detail::StoredLink;

StoredLink World::State::to_store(const Link& link) const {
  const auto centre_of = [&](const char* side, ParticleId id) {
    try {
      return disks.circle(row(id)).centre;
    } catch (const Error& stale) {
      fail(side, ": ", stale.what());
    }
  };
  const Vec2 first = centre_of("first", link.first);
  const Vec2 offset = detail::nearest_offset(centre_of("second", link.second) - first, period());
  refuse_any(detail::find_range_fault(link));
  const auto distance =
      static_cast<float>(detail::geometry::length(detail::geometry::widened(offset)));
  const float min_length =
      link.min_length.value_or(std::min(distance, link.max_length.value_or(distance)));
  const StoredLink stored{{link.first.index, link.second.index},
                          min_length,
                          link.max_length.value_or(std::max(distance, min_length)),
                          link.stiffness.value_or(StoredLink::none),
                          link.damping.value_or(StoredLink::none),
                          link.break_force.value_or(StoredLink::none)};
  refuse_any(detail::find_fault(stored, options));
  return stored;
}

void World::State::append(std::span<const StoredLink> stored, LinkId* new_ids) {
  if (stored.size() > max_particles - links.size())
    fail("that makes ", links.size() + stored.size(), " links, but the limit is ", max_particles);
  links.reserve(stored.size(), ids.index_limit());
  for (const StoredLink& link : stored) {
    *new_ids++ = links.add(link);
    for (const std::uint32_t disk : link.disks) continuous.sleep().disturb(disk);
  }
}

LinkId World::link(const Link& link) {
  const StoredLink stored = state_->to_store(link);
  LinkId id;
  state_->append(std::span(&stored, 1), &id);
  return id;
}

std::vector<LinkId> World::link(std::span<const Link> links) {
  std::vector<StoredLink> stored;
  stored.reserve(links.size());
  try {
    for (const Link& one : links) stored.push_back(state_->to_store(one));
  } catch (const Error& fault) {
    fail("link ", stored.size(), ": ", fault.what());
  }
  std::vector<LinkId> ids(links.size());
  state_->append(stored, ids.data());
  return ids;
}

void World::unlink(LinkId id) { unlink(std::span(&id, 1)); }

void World::unlink(std::span<const LinkId> ids) {
  state_->links.remove(ids);
  // Its disks share an island.
  for (const LinkId id : ids)
    state_->continuous.sleep().disturb(state_->links.rows()[id.index].disks[0]);
}

bool World::has_link(LinkId id) const { return state_->links.ids().contains(id); }

std::vector<LinkId> World::links() const {
  const detail::LinkIdPool& pool = state_->links.ids();
  std::vector<LinkId> ids;
  for (std::uint32_t index = 0; index < pool.index_limit(); ++index) {
    if (pool.is_in_use(index)) ids.push_back(pool.id(index));
  }
  return ids;
}

Link World::get_link(LinkId id) const {
  const StoredLink& link = state_->links.at(id);
  const auto given = [](float value) {
    return value == StoredLink::none ? std::nullopt : std::optional(value);
  };
  return {state_->ids.id_in_use(link.disks[0]),
          state_->ids.id_in_use(link.disks[1]),
          link.min_length,
          link.max_length,
          given(link.stiffness),
          given(link.damping),
          given(link.break_force)};
}

float World::link_force(LinkId id) const { return state_->links.at(id).force; }

}  // namespace carom
