#include "contacts/anchors.hpp"

#include <algorithm>
#include <tuple>

#include "contacts/formulas.hpp"
#include "motion/forcing.hpp"
#include "motion/images.hpp"
#include "platform/id_pool.hpp"

namespace carom::detail {

void Anchors::weigh(const Physics& physics, const Columns& disks, const ContactMemory& memory,
                    std::uint32_t index_limit, FunctionRef<Rest(std::uint32_t)> rest_of) {
  all_.clear();
  places_.assign(index_limit, ContactMemory::none);
  rows_.resize(index_limit);
  for (std::uint32_t row = 0; row < disks.size(); ++row) {
    const std::uint32_t index = disks.index[row];
    rows_[index] = row;
    if (rest_of(index) != Rest::anchored) continue;
    places_[index] = static_cast<std::uint32_t>(all_.size());
    all_.push_back({});
  }

  terms_.clear();
  for (std::size_t place = 0; !empty() && place < memory.disks.size(); ++place) {
    const std::uint32_t index = memory.disks[place].index;
    if (has(index)) all_[places_[index]].load = memory.disks[place].load;
    const ContactMemory::Forces& own = memory.forces[place];
    for (std::size_t at = 0, count = own.count(); at < count; ++at) {
      const std::uint32_t other = own.partner[at];
      if (other < most_indices && (has(index) || has(other)) && rest_of(index) != Rest::awake &&
          rest_of(other) != Rest::awake)
        add(physics, disks, {rows_[other], rows_[index]}, own.force[at + 1]);
    }
  }
  // The memory's order changes from step to step, and must not bear on the sums.
  std::ranges::sort(terms_, {}, [](const Term& term) { return std::tuple(term.on, term.by); });
  for (const auto [on, by, acceleration] : terms_) {
    if (has(on)) all_[places_[on]].support = all_[places_[on]].support + acceleration;
  }
}

void Anchors::add(const Physics& physics, const Columns& disks, Pair rows,
                  ContactMemory::Force force) {
  const auto [a, b] = rows;
  const auto moves = [&](std::uint32_t row) {
    return forcing_of(physics, disks, row).pinned ? 0.0F : 1.0F;
  };
  const Shares shares(disks.mass[a], moves(a), disks.mass[b], moves(b));
  const Vec2 offset =
      nearest_offset(disks.circle(b).centre - disks.circle(a).centre, physics.period());
  const Vec2 normal = offset == Vec2{} ? offset : offset / length(offset);
  const Vec2 whole = normal * force.normal + Vec2{normal.y, -normal.x} * force.tangent;
  terms_.push_back({disks.index[a], disks.index[b], whole * -shares.a});
  terms_.push_back({disks.index[b], disks.index[a], whole * shares.b});
  if (!has(disks.index[b])) return;
  Anchor& own = all_[places_[disks.index[b]]];
  own.virial += force.normal * shares.reduced_b * (disks.radius[a] + disks.radius[b]);
  own.forces.add(disks.index[a], force);
}

}  // namespace carom::detail
