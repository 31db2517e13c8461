#pragma once

// What measurements, the viewer and the Python module need beyond the public headers. It is not
// installed.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <carom/space.hpp>
#include <carom/world.hpp>

namespace carom::detail {

struct Columns;
class Loads;
class Tiles;

class Inspector {
 public:
  /// Of the common disks in the last step. Cells start at the origin. 0 before the first step.
  static float cell_side(const World& world);
  /// Each task of the last step took this many consecutive rows.
  static std::uint32_t strip_rows(const World& world);
  static bool is_asleep(const World& world, std::uint32_t index);
  /// The length of each periodic axis, and 0 for any other.
  static Vec2 period(const World& world);
  /// Appends a rectangle for each run of set pixels in a row.
  static void list_runs(const PlacedMask& placed, std::vector<Rect>& runs);

  static const Columns& disks(const World& world);

  /// Has the next step gather its loads, at least in total. Threads may call it together.
  static void watch(const World& world, bool by_disk);
  /// Those of the last step. Null if it was not watched.
  static const Loads* loads(const World& world);

  /// For tests, which choose how the event loop is shared out.
  static Tiles& tiles(World& world);

  /// Moves the column that starts at `data` into new memory, and returns the owner of the old.
  static std::shared_ptr<void> give_up_column(World& world, const void* data);

  /// A space by itself: the format's version, and then as in a world's snapshot.
  static std::vector<std::byte> snapshot(const Space& space);
  /// Takes `threads` and `simd` from `machine`. Throws `Error` as `World::restore` does.
  static Space restored_space(std::span<const std::byte> snapshot,
                              const SpaceOptions& machine = {});
};

}  // namespace carom::detail
