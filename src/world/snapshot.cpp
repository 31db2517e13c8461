// Saving and restoring a world. docs/format.md has the bytes.

#include <algorithm>
#include <array>
#include <cmath>

#include "world/checks.hpp"
#include "world/snapshot/contact_forces.hpp"
#include "world/snapshot/format_1.hpp"
#include "world/snapshot/layout.hpp"
#include "world/snapshot/spaces.hpp"
#include "world/snapshot/validation.hpp"
#include "world/state.hpp"

namespace carom {
namespace {

using detail::fail;
using detail::fail_as_damaged;

constexpr std::array<char, 8> signature{'c', 'a', 'r', 'o', 'm', 's', 'n', 'p'};

/// Returns the format's version.
std::uint32_t read_header(detail::Loader& loader) {
  const std::span expected = std::as_bytes(std::span(signature));
  if (loader.left() < expected.size() ||
      !std::ranges::equal(loader.raw(expected.size()), expected)) {
    fail("these bytes are no snapshot of a world");
  }
  const auto format = loader.next<std::uint32_t>();
  detail::check_format(format);
  return format;
}

/// Another release's cache is passed over.
void load_cache(detail::Loader& loader, detail::ContinuousSolver::Cache& cache,
                detail::Sleep::Sleepers& sleepers) {
  if (loader.next<std::uint32_t>() == detail::cache_layout) {
    loader(cache, sleepers.islands, sleepers.forces, sleepers.anchors);
  } else {
    static_cast<void>(loader.raw(loader.left()));
  }
}

}  // namespace

/// A snapshot that has been read and checked. Its disks are in the world's `next_disks`.
struct World::State::Staged {
  WorldOptions options;
  detail::SurfaceTable surfaces;
  double time = 0;
  std::uint64_t steps = 0;
  detail::DiskIdPool ids;
  detail::Buffer<std::uint32_t> retired;
  detail::Kinds kinds;
  detail::Links links;
  detail::ContinuousSolver::Cache cache;
  detail::Sleep::Layout sleepers;
  Space obstacles;
  detail::Buffer<detail::OpenOverlap> overlaps;
  detail::Buffer<detail::OpenTouch> touches;
  std::vector<detail::Feed> feeds;
  detail::PressureGauge gauge;
};

std::vector<std::byte> World::snapshot() const {
  std::vector<std::byte> bytes;
  snapshot(bytes);
  return bytes;
}

void World::snapshot(std::vector<std::byte>& bytes) const {
  const State& state = *state_;
  // Room for the bulk and a little more, so that it is copied once.
  std::size_t words = 1024 + 2 * std::size_t{state.ids.index_limit()};
  for_each_column([&](const auto& column) { words += column.size(); }, state.disks);
  bytes.clear();
  if (bytes.capacity() < words * sizeof(float)) {
    bytes.reserve(words * sizeof(float));
    detail::prefer_huge_pages(bytes.data(), bytes.capacity());
  }

  detail::Saver saver(bytes);
  saver.raw(std::as_bytes(std::span(signature)));
  saver(snapshot_format);
  detail::SectionSaver section(saver);
  section("options", state.options);
  section("time", state.time);
  section("steps", state.steps);
  section("ids", state.ids.book());
  section("retired", state.retired);
  section("kinds", state.kinds.numbering());
  section("disks", state.disks);
  section("links", state.links.ids().book(), state.links.rows());
  const detail::ContinuousSolver::Cache& cache = state.continuous.cache();
  section("contacts", forces_in(cache.memory, state.disks, state.kinds, state.ids.index_limit(),
                                cache.forgotten));
  section.with("obstacles",
               [&](detail::Saver& space) { save_space(space, obstacles(), &state.obstacles); });
  section("overlaps", state.reports.open_overlaps());
  section("touches", state.reports.open_touches());
  section("feeds", state.feeds);
  section("gauge", state.gauge);
  const detail::Sleep::Sleepers sleepers =
      state.obstacles.is_replaced() ? detail::Sleep::Sleepers{} : state.continuous.sleep().list();
  section("cache", detail::cache_layout, cache, sleepers.islands, sleepers.forces,
          sleepers.anchors);
  section.finish();
}

void World::restore(std::span<const std::byte> snapshot) {
  State::Staged staged = state_->stage(snapshot);
  state_->adopt(staged);
}

World::State::Staged World::State::stage(std::span<const std::byte> snapshot) {
  detail::Loader loader(snapshot);
  std::vector<std::byte> migrated;
  if (read_header(loader) == 1) {
    migrated = world_from_format_1(loader);
    loader = detail::Loader(migrated);
  }
  detail::SectionLoader section(loader);
  loader.finish();
  for (const char* const tag : {"disks", "obstacles"}) {
    if (!section.has(tag)) fail_as_damaged("it has no section ", tag);
  }

  Staged staged;
  staged.options = detail::on_machine<WorldOptions>(detail::machine_of(options));
  section("options", staged.options);
  section("time", staged.time);
  section("steps", staged.steps);
  if (const auto fault = detail::find_fault(staged.options)) fail_as_damaged(fault->message);
  if (!(staged.time >= 0 && std::isfinite(staged.time)))
    fail_as_damaged("the time is ", staged.time);
  staged.surfaces = detail::SurfaceTable(staged.options);

  detail::IdBook book;
  detail::Kinds::Numbering numbering;
  next_disks.clear();
  section("ids", book);
  section("retired", staged.retired);
  section("kinds", numbering);
  section("disks", next_disks);
  check_ids(book, staged.retired);
  check_disks(next_disks, staged.options, staged.surfaces.view().has_friction, book);
  check_kinds(numbering, next_disks);
  staged.kinds = kinds.renumbered(numbering, next_disks.tag, next_disks.size());

  detail::IdBook link_book;
  detail::Buffer<detail::StoredLink> link_rows;
  section("links", link_book, link_rows);
  check_links(link_book, link_rows, book, staged.options);
  staged.links = detail::Links(detail::LinkIdPool(std::move(link_book)), std::move(link_rows),
                               static_cast<std::uint32_t>(book.generations.size()));

  detail::ContactForces contacts;
  section("contacts", contacts);
  detail::Sleep::Sleepers sleepers;
  section.with("cache", [&](detail::Loader& cache) { load_cache(cache, staged.cache, sleepers); });
  check_cache(staged.cache, sleepers, book.generations.size());
  staged.sleepers = detail::Sleep::layout_of(std::move(sleepers));
  restore_forces(contacts, next_disks, staged.kinds, book.generations.size(), staged.cache.memory);
  staged.ids = detail::DiskIdPool(std::move(book));

  section.with("obstacles", [&](detail::Loader& space) {
    staged.obstacles = load_space(space, obstacles.space().options(), &obstacles,
                                  detail::period_of(staged.options));
  });
  section("overlaps", staged.overlaps);
  check_overlaps(staged.overlaps);
  section("touches", staged.touches);
  check_touches(staged.touches);
  section("feeds", staged.feeds);
  check_feeds(staged.feeds, staged.options);
  section("gauge", staged.gauge);
  section.finish();
  ids.reserve_for(staged.ids);
  return staged;
}

void World::State::adopt(Staged& staged) noexcept {
  options = std::move(staged.options);
  surfaces = std::move(staged.surfaces);
  time = staged.time;
  steps = staged.steps;
  statistics = {};
  has_loads = false;
  feeds = std::move(staged.feeds);
  gauge = staged.gauge;
  std::swap(disks, next_disks);
  ids.adopt(std::move(staged.ids));
  retired = std::move(staged.retired);
  kinds = std::move(staged.kinds);
  links = std::move(staged.links);
  index.all_changed();
  continuous.adopt(std::move(staged.cache));
  continuous.sleep().adopt(std::move(staged.sleepers));
  obstacles.adopt(std::move(staged.obstacles), period(), surfaces.view().of_walls);
  reports.adopt(std::move(staged.overlaps), std::move(staged.touches));
}

}  // namespace carom
