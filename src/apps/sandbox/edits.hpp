#pragma once

// All that a user does to a world is an edit. As the steps are deterministic, a scene, its edits
// and a count of steps give the same bits again, and a page's address needs to hold no more.

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom::sandbox {

struct Edit {
  enum class Kind : std::uint8_t {
    // One value: the option's, which for the last two is the enumerator's number.
    gravity,
    restitution,
    friction,
    solver,
    broadphase,
    /// One value: how many disks.
    add,
    /// A circle, in which a few disks are added.
    spray,
    /// A circle that pushes disks away before each step, until the next one replaces it.
    push,
    /// A capsule, which is cleared in every mask.
    dig,
  };

  Kind kind;
  std::array<float, 5> values;
  /// It comes after this many steps.
  std::uint64_t step = 0;

  friend bool operator==(const Edit&, const Edit&) = default;
};

inline constexpr float most_added_at_once = 10'000;

/// As in "0,add,100;45,gravity,12.5".
[[nodiscard]] std::string to_text(std::span<const Edit> edits);
/// Throws `Error` for any other text than `to_text` makes.
[[nodiscard]] std::vector<Edit> edits_in(std::string_view text);

}  // namespace carom::sandbox
