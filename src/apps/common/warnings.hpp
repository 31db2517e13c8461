#pragma once

#include <iostream>
#include <span>
#include <string>
#include <string_view>

namespace carom::common {

inline void warn(std::string_view message) { std::cerr << "warning: " << message << '\n'; }

inline void warn_of_each(std::span<const std::string> messages) {
  for (const std::string& message : messages) warn(message);
}

}  // namespace carom::common
