#include <algorithm>
#include <array>
#include <cmath>

#include "dynamics/checks.hpp"
#include "dynamics/snapshot/layout.hpp"
#include "dynamics/snapshot/soundness.hpp"
#include "dynamics/snapshot/spaces.hpp"
#include "dynamics/world/state.hpp"

namespace carom {
namespace {

using detail::fail;
using detail::fail_as_damaged;

constexpr std::array<char, 8> signature{'c', 'a', 'r', 'o', 'm', 's', 'n', 'p'};

void check_header(detail::Loader& loader) {
  const std::span expected = std::as_bytes(std::span(signature));
  if (loader.left() < expected.size() ||
      !std::ranges::equal(loader.raw(expected.size()), expected)) {
    fail("these bytes are no snapshot of a world");
  }
  detail::check_format(loader.next<std::uint32_t>());
}

}  // namespace

/// A snapshot that has been read and checked. Its disks are in the world's `next_disks`.
struct World::State::Staged {
  WorldOptions options;
  detail::SurfaceTable surfaces;
  double time = 0;
  std::uint64_t steps = 0;
  detail::IdPool<ParticleId> ids;
  detail::Buffer<std::uint32_t> retired;
  detail::Kinds kinds;
  detail::ContinuousSolver::Legacy legacy;
  Space obstacles;
  detail::Buffer<detail::OpenOverlap> overlaps;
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
  saver(snapshot_format, state.options, state.time, state.steps);
  saver(state.ids.book(), state.retired, state.kinds.numbering(), state.disks);
  saver(state.continuous.legacy());
  save_space(saver, obstacles(), &state.obstacles);
  saver(state.reports.open_overlaps());
}

void World::restore(std::span<const std::byte> snapshot) {
  State::Staged staged = state_->stage(snapshot);
  state_->adopt(staged);
}

World::State::Staged World::State::stage(std::span<const std::byte> snapshot) {
  detail::Loader loader(snapshot);
  check_header(loader);
  Staged staged;
  staged.options.threads = options.threads;
  staged.options.simd = options.simd;
  loader(staged.options, staged.time, staged.steps);
  if (const auto fault = detail::find_fault(staged.options)) fail_as_damaged(fault->message);
  if (!(staged.time >= 0 && std::isfinite(staged.time)))
    fail_as_damaged("the time is ", staged.time);
  staged.surfaces = detail::SurfaceTable(staged.options);

  detail::IdBook book;
  detail::Kinds::Numbering numbering;
  next_disks.clear();
  loader(book, staged.retired, numbering, next_disks, staged.legacy);
  check_ids(book, staged.retired);
  check_disks(next_disks, staged.options, staged.surfaces.view().has_friction, book);
  check_kinds(numbering, next_disks);
  check_legacy(staged.legacy, book.generations.size());
  staged.ids = detail::IdPool<ParticleId>(std::move(book));
  staged.kinds = kinds.renumbered(numbering, next_disks.tag, next_disks.size());

  staged.obstacles = load_space(loader, obstacles.space().options(), &obstacles,
                                detail::period_of(staged.options));
  loader(staged.overlaps);
  check_overlaps(staged.overlaps);
  check_end(loader);
  ids.reserve_for(staged.ids);
  return staged;
}

void World::State::adopt(Staged& staged) noexcept {
  options = std::move(staged.options);
  surfaces = std::move(staged.surfaces);
  time = staged.time;
  steps = staged.steps;
  statistics = {};
  std::swap(disks, next_disks);
  ids.adopt(std::move(staged.ids));
  retired = std::move(staged.retired);
  kinds = std::move(staged.kinds);
  index.all_changed();
  continuous.adopt(std::move(staged.legacy));
  obstacles.adopt(std::move(staged.obstacles), period(), surfaces.view().of_walls);
  reports.adopt(std::move(staged.overlaps));
}

}  // namespace carom
