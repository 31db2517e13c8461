#pragma once

#include <array>
#include <tuple>

#include "world/result_fields.hpp"

namespace carom::common {

inline constexpr std::array phases = std::apply(
    [](auto... field) {
      return std::array{std::pair{std::string_view(field.name), field.member}...};
    },
    detail::fields_of<PhaseTimes>);

}  // namespace carom::common
