#pragma once

#include <cstdint>
#include <span>

#include "contacts/leg.hpp"
#include "contacts/memory.hpp"
#include "grid/sorted_circles.hpp"
#include "motion/part.hpp"
#include "step/step.hpp"

namespace carom::detail {

/// The members, copied out of the columns for one leg, in the order of a grid of their own.
class Bodies {
 public:
  static constexpr std::uint32_t fewest_in_a_strip = 1024;

  /// Gives each of those rows a circle that should hold it for `duration`, sorts them, and finds
  /// the pairs of circles that touch. Throws `TooManyPairs`.
  void sort(const Step& step, const Part& part, float duration, std::span<const std::uint32_t> rows,
            const Columns& disks);
  /// Then copies them, and starts their first substep. `since` is by row.
  void load(const Step& step, float substep, bool starts_part, const Columns& disks,
            const ContactMemory& last, const float* since);
  /// Ends their last substep, and copies them back. `next` has their new loads.
  void store(const Step& step, float substep, Brake brake, bool ends_part,
             const ContactMemory& next, Columns& disks, float* since) const;

  [[nodiscard]] std::uint32_t size() const { return sorted_.grid().size(); }
  [[nodiscard]] const Strips& strips() const { return strips_; }
  [[nodiscard]] Circles circles() const { return sorted_.circles(); }
  [[nodiscard]] BodyPointers pointers();
  /// Where the memory that it was loaded with has each body, or `none` if that is not held.
  [[nodiscard]] const std::uint32_t* places() const { return places_.data(); }

  /// A body beyond the real ones, that touches nothing. Tasks that run together must use different
  /// numbers, up to that of the strips.
  [[nodiscard]] std::uint32_t blank(std::size_t number) const {
    constexpr std::uint32_t cache_line = 16;
    return size() + cache_line * (static_cast<std::uint32_t>(number) + 1);
  }

 private:
  void resize(const Columns& disks, bool has_friction);

  std::span<const std::uint32_t> member_rows_;
  CircleColumns unsorted_;
  /// By member: the middle of its way, from its start.
  Buffer<Vec2> midways_;
  Buffer<std::uint8_t> classes_;
  SortedCircles sorted_;
  Strips strips_;
  /// By index: where the memory has that disk.
  Buffer<std::uint32_t> places_by_index_;

  Buffer<std::uint32_t> rows_;
  Buffer<std::uint32_t> places_;
  // See `BodyPointers`.
  Buffer<Start> starts_;
  Buffer<Motion> motions_;
  Buffer<float> rims_;
  Buffer<float> free_vx_;
  Buffer<float> free_vy_;
  Buffer<float> free_rims_;
  CircleColumns leashes_;
  Buffer<float> loads_;
  Buffer<float> lingering_;
  Buffer<float> since_;
  Buffer<std::uint32_t> index_;
  Buffer<Material> materials_;
};

}  // namespace carom::detail
