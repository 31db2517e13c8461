#include "world/inspector.hpp"

#include <algorithm>
#include <utility>

#include "disks/fields.hpp"
#include "geometry/bitmap.hpp"
#include "world/snapshot/format_1.hpp"
#include "world/snapshot/spaces.hpp"
#include "world/snapshot/validation.hpp"
#include "world/state.hpp"

namespace carom::detail {

float Inspector::cell_side(const World& world) {
  const std::span<const Group> groups = world.state_->workspace.grid.groups();
  return groups.empty() ? 0 : 1 / groups[0].lattice.per_length;
}

std::uint32_t Inspector::strip_rows(const World& world) {
  return std::max(world.state_->workspace.strips.tile_rows(), SearchOptions().strip_rows);
}

bool Inspector::is_asleep(const World& world, std::uint32_t index) {
  return world.state_->continuous.sleep().rest_of(index) != Rest::awake;
}

Vec2 Inspector::period(const World& world) { return world.state_->period(); }

void Inspector::list_runs(const PlacedMask& placed, std::vector<Rect>& runs) {
  const geometry::Bitmap& bitmap = geometry::Bitmap::of(placed.mask);
  const float side = placed.pixel_size;
  for (int row = bitmap.low.y; row < bitmap.high.y; ++row) {
    for (const auto [begin, end] : bitmap.runs_of(row)) {
      runs.push_back({placed.corner.x + side * static_cast<float>(begin),
                      placed.corner.y + side * static_cast<float>(row),
                      side * static_cast<float>(end - begin), side});
    }
  }
}

const Columns& Inspector::disks(const World& world) { return world.state_->disks; }

void Inspector::watch(const World& world, bool by_disk) {
  raise_to(world.state_->watched, by_disk ? Loads::Detail::by_disk : Loads::Detail::totals);
}

const Loads* Inspector::loads(const World& world) {
  return world.state_->has_loads ? &world.state_->reports.journal().loads : nullptr;
}

Tiles& Inspector::tiles(World& world) { return world.state_->continuous.tiles(); }

std::shared_ptr<void> Inspector::give_up_column(World& world, const void* data) {
  std::shared_ptr<void> owner;
  for_each_column(
      [&]<class T>(Buffer<T>& column) {
        if (column.data() != data) return;
        auto other = std::make_shared<Buffer<T>>();
        other->resize(column.size());
        std::ranges::copy(column, other->begin());
        std::swap(column, *other);
        owner = std::move(other);
      },
      world.state_->disks);
  return owner;
}

std::vector<std::byte> Inspector::snapshot(const Space& space) {
  std::vector<std::byte> bytes;
  Saver saver(bytes);
  saver(snapshot_format);
  save_space(saver, space, nullptr);
  return bytes;
}

Space Inspector::restored_space(std::span<const std::byte> snapshot, const SpaceOptions& machine) {
  Loader loader(snapshot);
  const auto format = loader.next<std::uint32_t>();
  check_format(format);
  std::vector<std::byte> migrated;
  if (format == 1) {
    migrated = space_from_format_1(loader);
    loader = Loader(migrated);
  }
  Space space = load_space(loader, machine, nullptr, {});
  loader.finish();
  return space;
}

}  // namespace carom::detail
