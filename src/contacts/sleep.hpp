#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <carom/statistics.hpp>

#include "contacts/anchors.hpp"
#include "contacts/memory.hpp"
#include "contacts/patches.hpp"
#include "contacts/substepping.hpp"
#include "disks/columns.hpp"
#include "disks/links.hpp"
#include "events/tracks.hpp"
#include "grid/sorted_circles.hpp"
#include "obstacles/stage.hpp"

namespace carom::detail {

/// Keeps the islands that are at rest out of the step, until something could move them.
///
/// Their disks come first in the world's columns, and in the contacts' memory. The solver gets a
/// copy of the rest. If any of those turns out to touch a sleeper, that wakes, and the step is
/// taken again. Nothing that outlasts a step changes before `commit`.
///
/// Of a vast island, a touch wakes only a patch: see `Patches`. The anchors at its edge take part
/// in the step, but keep their island. One that is overloaded wakes a patch of its own.
class Sleep {
 public:
  // Between steps.

  /// Wakes the island of the disk with that index, if it has one.
  void disturb(std::uint32_t index) noexcept;
  void disturb_all() noexcept;
  /// For a step that another solver has taken.
  void clear() noexcept;

  /// All that a snapshot needs. The first two are by index, and may end early.
  struct Sleepers {
    /// 0 for a disk that is awake, and otherwise 1 more than the index of some disk that names its
    /// island.
    Buffer<std::uint32_t> islands;
    /// The force that it fell asleep with.
    Buffer<Vec2> forces;
    /// The indices of those that are only anchors.
    Buffer<std::uint32_t> anchors;
  };
  [[nodiscard]] Sleepers list() const;
  struct Layout;
  /// For a restore: the first may throw, and the second then takes its result.
  static Layout layout_of(Sleepers sleepers);
  void adopt(Layout layout) noexcept;

  // A step.

  /// Wakes what the caller has set moving, and what obstacles disturb.
  void begin(const Stage& stage, const Part& whole, const Columns& disks, std::uint32_t index_limit,
             const ContactMemory& memory);
  /// Returns the disks that are awake. Call it again after `wake_touched` has woken any.
  const Columns& split(const Columns& disks, const ContactMemory& memory);
  [[nodiscard]] bool has_any() const { return count_ > 0; }
  [[nodiscard]] const Anchors& anchors() const { return anchors_; }
  [[nodiscard]] Rest rest_of(std::uint32_t index) const {
    // Island 0 always has a cause.
    if (index >= now_.islands.size() || now_.causes[now_.islands[index]] != 0 ||
        (now_.marks[index] & Patches::woken) != 0)
      return Rest::awake;
    return now_.marks[index] != 0 ? Rest::anchored : Rest::asleep;
  }
  [[nodiscard]] bool is_asleep(std::uint32_t index) const { return rest_of(index) == Rest::asleep; }
  /// A number that changes whenever the sleepers do. There is none if some have just woken.
  [[nodiscard]] std::optional<std::uint64_t> revision() const {
    return is_unchanged() ? std::optional(revision_) : std::nullopt;
  }
  /// The entries before this one in the contacts' memory are those of sleepers.
  [[nodiscard]] std::uint32_t first_awake_entry() const {
    return is_unchanged() ? now_.entries : 0;
  }
  /// After each part, with the indices of its `overloaded` anchors. Returns whether any woke.
  bool wake_touched(const Stage& stage, const Links& links, const Columns& disks,
                    const Tracks& tracks, std::span<const std::uint32_t> overloaded);
  void append_sleepers(Columns& disks) const;

  /// Takes the awake disks at the step's end, and their memory, and puts the `islands` that are at
  /// rest to sleep. Leaves all the world's disks in `disks`.
  void conclude(std::span<const Island> islands, float dt, ContactMemory& last, ContactMemory& next,
                Columns& disks, Statistics& statistics);
  /// Leaves the whole memory in `last`.
  void commit(ContactMemory& last, ContactMemory& next) noexcept;

  /// An obstacle that an island leans on.
  struct Support {
    std::uint32_t obstacle;
    std::uint32_t island;
  };
  /// Who is asleep, and in which island.
  struct Layout {
    /// As in `Sleepers`, but with those that have woken since.
    Buffer<std::uint32_t> islands;
    Buffer<Vec2> forces;
    /// By island: the bits of `Cause` for which it has woken, or 0.
    Buffer<std::uint8_t> causes;
    /// By index: the bits of `Patches::Mark`.
    Buffer<std::uint8_t> marks;
    /// If not, there is no anchor, old or new.
    bool may_have_anchors = false;
    /// Whether the caller has woken an island, or restored the world. Then the rest is out of date.
    bool is_disturbed = false;
    /// How many of the first rows, and of the first entries in the memory, are asleep.
    std::uint32_t rows = 0;
    std::uint32_t entries = 0;
    Buffer<Support> supports;
    /// The sleepers' contacts, and their virial over a unit of time.
    std::uint64_t contacts = 0;
    double virial = 0;
  };

 private:
  enum Cause : std::uint8_t { by_caller = 1, in_step = 2 };

  [[nodiscard]] std::uint32_t island_of(std::uint32_t index) const {
    return index < now_.islands.size() ? now_.islands[index] : 0;
  }
  [[nodiscard]] bool is_unchanged() const { return !now_.is_disturbed && !has_woken_; }

  // sleep.cpp
  void lay_out(std::span<const Island> islands, const ContactMemory& next);
  [[nodiscard]] bool will_sleep(std::uint32_t index) const {
    return next_.islands[index] != 0 && next_.marks[index] == 0;
  }
  void sort_memory(const ContactMemory& last, const ContactMemory& next, const Columns& disks,
                   float dt, Statistics& statistics);
  static void list_supports(const ContactMemory::Forces& forces, std::uint32_t island,
                            Buffer<Support>& supports);

  // waking.cpp
  void wake(std::uint32_t island);
  void wake_by_spans(const Columns& disks, Range rows);
  [[nodiscard]] bool may_spin(const Columns& disks, std::uint32_t row) const;
  void wake_by_obstacles(const Stage& stage, const Part& whole, const Columns& disks, Range rows);
  void sort_sleepers(const Stage& stage);
  /// Tasks may call it together.
  void list_touched(const Stage& stage, const Columns& disks, const Tracks& tracks, Range rows);

  Layout now_;
  Layout next_;
  /// Whether any sleeper has woken in this step.
  bool has_woken_ = false;
  /// Whether this step changes who sleeps, and so has filled `next_`.
  bool has_next_ = false;
  std::uint64_t revision_ = 0;

  Simd simd_ = Simd::scalar;
  Physics physics_;
  std::uint32_t index_limit_ = 0;
  /// Those that the step began with.
  const Columns* world_ = nullptr;
  Patches patches_;
  /// They are kept from step to step, and cleared when they are out of date.
  Anchors anchors_;
  /// The sleepers are the first `count_` rows of these, which are the world's or `asleep_copy_`.
  const Columns* asleep_ = nullptr;
  std::uint32_t count_ = 0;
  Columns asleep_copy_;
  Columns awake_;
  Buffer<std::uint32_t> rows_;
  ContactMemory next_memory_;
  Buffer<float> masses_;
  Buffer<Support> more_supports_;

  /// The sleepers by place, as of some time since the last of them fell asleep.
  struct Sleeper {
    std::uint32_t index;
    std::uint32_t tag;
  };
  SortedCircles sorted_;
  Buffer<Sleeper> sleepers_;
  Bounds around_;
  bool are_sorted_ = false;
  SharedLog<std::uint32_t> touched_;
};

}  // namespace carom::detail
