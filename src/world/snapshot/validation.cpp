#include "world/snapshot/validation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <set>
#include <vector>

#include "disks/fields.hpp"
#include "platform/archive.hpp"
#include "world/checks.hpp"

namespace carom::detail {
namespace {

void require(bool holds, std::string_view fault) {
  if (!holds) fail_as_damaged(fault);
}

bool is_amount(float value) { return value >= 0 && std::isfinite(value); }

struct Extremes {
  float least;
  float most;
};

/// A NaN comes out as one of the two. By way of integers, which the compiler can vectorise.
Extremes extremes_of(std::span<const float> values) {
  const auto in_order = [](std::int32_t bits) {
    return bits ^ (bits >> 31 & std::numeric_limits<std::int32_t>::max());
  };
  std::int32_t least = std::numeric_limits<std::int32_t>::max();
  std::int32_t most = std::numeric_limits<std::int32_t>::min();
  for (const float value : values) {
    const std::int32_t own = in_order(std::bit_cast<std::int32_t>(value));
    least = std::min(least, own);
    most = std::max(most, own);
  }
  return {std::bit_cast<float>(in_order(least)), std::bit_cast<float>(in_order(most))};
}

/// Each rule for a disk is a range, so two disks with the extremes stand for all.
void check_ranges(const Columns& disks, const WorldOptions& options) {
  if (disks.size() == 0) return;
  std::array<Particle, 2> ends;
  for_each_disk_column([&]<class T>(const Column<T>& column, const auto& value_of) {
    if (!column.is_in(disks)) return;
    if constexpr (std::same_as<T, float>) {
      const Extremes found = extremes_of(disks.*column.values);
      value_of(ends[0]) = found.least;
      value_of(ends[1]) = found.most;
    } else {
      value_of(ends[1]) = std::ranges::max(disks.*column.values);
    }
  });
  const Vec2 period = period_of(options);
  const auto is_wrapped = [](float centre, float length) {
    return length == 0 || (centre >= 0 && centre < length);
  };
  for (Particle& disk : ends) {
    // The caller may have written any of these, and it is for the next step to refuse them.
    disk.velocity = disk.force = {};
    disk.spin = 0;
    if (const auto fault = find_fault(disk, options)) fail_as_damaged(fault->message);
    require(is_wrapped(disk.position.x, period.x) && is_wrapped(disk.position.y, period.y),
            "a disk lies outside the periodic box");
  }
}

void check_indices(std::span<const std::uint32_t> indices, const IdBook& ids) {
  const std::span<const std::uint32_t> generations = ids.generations;
  std::vector<std::uint8_t> is_taken(generations.size() + 1);
  for (const std::uint32_t index : indices) {
    is_taken[std::min<std::size_t>(index, generations.size())] = 1;
  }
  std::uint32_t alive = 0;
  std::uint32_t differing = 0;
  for (std::size_t index = 0; index < generations.size(); ++index) {
    alive += generations[index] % 2;
    differing |= generations[index] % 2 ^ is_taken[index];
  }
  require(alive == indices.size() && differing == 0, "the disks do not match their ids");
}

}  // namespace

void check_format(std::uint32_t format) {
  if (format == 0) fail_as_damaged("its format version is 0");
  if (format > snapshot_format) {
    fail("the snapshot has the format version ", format, ", but carom ", version(), " reads up to ",
         snapshot_format, ": use a newer carom");
  }
}

void check_ids(const IdBook& book, std::span<const std::uint32_t> held) {
  const std::size_t limit = book.generations.size();
  require(limit <= most_indices, "there are too many ids");
  std::vector<bool> is_listed(book.free.size() + held.size() > 0 ? limit : 0);
  for (const std::span<const std::uint32_t> list : {std::span(book.free), held}) {
    for (const std::uint32_t index : list) {
      require(index < limit && book.generations[index] % 2 == 0 && !is_listed[index],
              "an index is both free and in use");
      is_listed[index] = true;
    }
  }
}

void check_disks(const Columns& disks, const WorldOptions& options, bool has_friction,
                 const IdBook& ids) {
  const bool is_periodic = period_of(options) != Vec2{};
  require(disks.has.wraps == is_periodic && (disks.has.spin || !has_friction) &&
              (disks.has.angle || !options.track_angles),
          "its columns do not suit its options");
  require(disks.size() <= max_particles, "there are too many disks");
  for_each_column(
      [&](const auto& column) {
        require(column.size() == disks.size(), "its columns differ in length");
      },
      disks);
  check_ranges(disks, options);
  check_indices(disks.index, ids);
}

void check_kinds(const Kinds::Numbering& numbering, const Columns& disks) {
  constexpr std::string_view fault = "the disks' layers are inconsistent";
  const auto& [kinds, free] = numbering;
  require(!kinds.empty() && kinds[0] == Kind{}, fault);
  std::vector<bool> is_free(kinds.size());
  for (const std::uint32_t number : free) {
    require(number > 0 && number < kinds.size() && !is_free[number], fault);
    is_free[number] = true;
  }
  std::set<Kind> seen;
  for (std::size_t number = 0; number < kinds.size(); ++number) {
    require(is_free[number] || seen.insert(kinds[number]).second, fault);
  }
  for (std::size_t row = 0; disks.has.tag && row < disks.size(); ++row) {
    const std::uint32_t tag = disks.tag[row];
    require(tag < kinds.size() && !is_free[tag] && kinds[tag].layer == disks.layer[row], fault);
  }
}

void check_links(const IdBook& ids, std::span<const StoredLink> rows, const IdBook& disks,
                 const WorldOptions& options) {
  check_ids(ids, {});
  require(rows.size() == ids.generations.size(), "the links do not match their ids");
  const auto is_disk = [&](std::uint32_t index) {
    return index < disks.generations.size() && disks.generations[index] % 2 == 1;
  };
  const auto is_optional = [](float value) {
    return value == StoredLink::none || is_amount(value);
  };
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (ids.generations[index] % 2 == 0) continue;
    const StoredLink& link = rows[index];
    require(std::ranges::all_of(link.disks, is_disk), "a link is of no disk");
    require(is_amount(link.min_length) && is_amount(link.max_length) && std::isfinite(link.force) &&
                std::ranges::all_of(std::array{link.stiffness, link.damping, link.break_force},
                                    is_optional),
            "a link is out of range");
    if (const auto fault = find_fault(link, options)) fail_as_damaged(fault->message);
  }
}

void check_cache(const ContinuousSolver::Cache& cache, const Sleep::Sleepers& sleepers,
                 std::size_t index_limit) {
  const auto& [hints, memory, forgotten] = cache;
  const auto is_index = [&](std::uint32_t index) { return index < index_limit; };
  require(std::ranges::all_of(memory.disks, is_index, &ContactMemory::Disk::index) &&
              std::ranges::all_of(memory.collapsed, is_index) &&
              std::ranges::all_of(forgotten, is_index),
          "a contact is of no disk");
  constexpr std::string_view fault = "the solver's state is out of range";
  for (const ContactMemory::Disk& disk : memory.disks) {
    const std::array amounts{disk.load,      disk.lingering,  disk.stiffness_time,
                             disk.calm_time, disk.calm_speed, disk.rebound_time};
    require(std::ranges::all_of(amounts, is_amount) && !std::isnan(disk.virial) &&
                disk.speed_square >= 0 && is_finite(disk.lead),
            fault);
  }
  require(hints.parts_per_time >= 0 && is_amount(hints.common_bound) &&
              sleepers.islands.size() <= index_limit &&
              std::ranges::all_of(
                  sleepers.anchors,
                  [&](std::uint32_t index) { return index < sleepers.islands.size(); }) &&
              std::ranges::all_of(sleepers.islands,
                                  [&](std::uint32_t island) { return island <= index_limit; }),
          fault);
}

void check_feeds(std::span<const Feed> feeds, const WorldOptions& options) {
  if (feeds.size() != options.sources.size())
    fail_as_damaged("it has ", options.sources.size(), " sources, and the timings of ",
                    feeds.size());
  for (const Feed& feed : feeds) {
    if (!(feed.due >= 0 && feed.due <= 1)) fail_as_damaged("a source has ", feed.due, " disks due");
  }
}

void check_overlaps(std::span<const OpenOverlap> overlaps) {
  for (const OpenOverlap& open : overlaps) {
    require(open.a.is_particle() != open.a.is_obstacle() &&
                open.b.is_particle() != open.b.is_obstacle() &&
                (&open == overlaps.data() || (&open)[-1].pair() < open.pair()),
            "a sensor's overlaps are inconsistent");
  }
}

void check_touches(std::span<const OpenTouch> touches) {
  for (const OpenTouch& open : touches) {
    require(open.first.is_particle() && !open.first.is_obstacle() &&
                !(open.second.is_particle() && open.second.is_obstacle()) &&
                open.side < (open.second.is_wall() ? 4U : 1U) &&
                (&open == touches.data() || (&open)[-1].key() < open.key()),
            "its reported contacts are inconsistent");
  }
}

}  // namespace carom::detail
