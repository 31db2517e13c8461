#pragma once

// A snapshot may come from anywhere. Each of these throws `Error` for what no world could have
// saved, and a step could trip over.

#include <span>

#include <carom/world.hpp>

#include "disks/columns.hpp"
#include "disks/links.hpp"
#include "events/overlaps.hpp"
#include "events/touches.hpp"
#include "platform/id_pool.hpp"
#include "step/continuous_solver.hpp"
#include "world/sources.hpp"

namespace carom::detail {

void check_format(std::uint32_t format);

/// `held` are the indices that have ended, and are not yet free.
void check_ids(const IdBook& book, std::span<const std::uint32_t> held);

/// Velocities, spins and forces may be anything, as a caller may have written them.
void check_disks(const Columns& disks, const WorldOptions& options, bool has_friction,
                 const IdBook& ids);

void check_kinds(const Kinds::Numbering& numbering, const Columns& disks);

void check_links(const IdBook& ids, std::span<const StoredLink> rows, const IdBook& disks,
                 const WorldOptions& options);
void check_cache(const ContinuousSolver::Cache& cache, const Sleep::Sleepers& sleepers,
                 std::size_t index_limit);

void check_overlaps(std::span<const OpenOverlap> overlaps);
void check_touches(std::span<const OpenTouch> touches);

void check_feeds(std::span<const Feed> feeds, const WorldOptions& options);

}  // namespace carom::detail
