#pragma once

#include <cstddef>
#include <cstdint>

namespace carom::detail {

/// A crash loads a pile many times as much as its weight does, but not for long, and the pile would
/// keep the stiffness for good. So many members get more substeps than this only for a mean load
/// that has lasted so many steps.
inline constexpr double most_substeps_at_once = 18;
inline constexpr double lasting_steps = 60;

/// How finely a part is cut for its lasting contacts, and how stiff they are.
struct Pace {
  std::uint32_t substeps = 1;
  /// The length of one.
  float substep = 0;
  /// At rest, a contact overlaps by as much as its force would move the disks in this time. It is
  /// never shorter than a substep. It follows the load and not dt, so that a pile keeps its shape.
  /// 0 stands for a part that had no contacts.
  float stiffness_time = 0;
  /// For how many steps in a row the contacts have been far stiffer than their load needs.
  float slack_steps = 0;
  /// And for how many they have been too soft for their mean load.
  float overloaded_steps = 0;
  /// Every other part of many substeps takes its contacts in reverse. In one order throughout,
  /// light disks between much heavier ones flutter.
  bool is_reversed = false;
};

/// Over the contacts that bore a force. A contact's strain is that force, as an acceleration, over
/// the smaller radius.
struct Strain {
  float worst = 0;
  float mean = 0;
};

/// `strain` is what the `last` pace came to. `fastest` is the highest speed of the `members`, in
/// their radii a unit of time.
Pace choose_pace(const Pace& last, Strain strain, float dt, float duration, std::size_t members,
                 float fastest);

}  // namespace carom::detail
