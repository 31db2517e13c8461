// Adding up the statistics of several steps.

#include <algorithm>

#include "world/result_fields.hpp"

namespace carom {

PhaseTimes& PhaseTimes::operator+=(const PhaseTimes& more) {
  detail::for_each_field<PhaseTimes>(
      [&](const auto& field) { this->*field.member += more.*field.member; });
  return *this;
}

Statistics& Statistics::operator+=(const Statistics& later) {
  detail::for_each_field<Statistics>([&](const auto& field) {
    auto& total = this->*field.member;
    const auto& next = later.*field.member;
    if constexpr (std::is_same_v<decltype(field.use), detail::Total>) {
      total = field.use == detail::Total::last ? next : std::max(total, next);
    } else {
      total += next;
    }
  });
  return *this;
}

}  // namespace carom
