#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <carom/statistics.hpp>

namespace carom::common {

inline constexpr std::array<std::pair<std::string_view, double PhaseTimes::*>, 6> phases{{
    {"bin", &PhaseTimes::bin},
    {"sort", &PhaseTimes::sort},
    {"search", &PhaseTimes::search},
    {"resolve", &PhaseTimes::resolve},
    {"contacts", &PhaseTimes::contacts},
    {"events", &PhaseTimes::events},
}};

}  // namespace carom::common
