#pragma once

#include <cstddef>
#include <string_view>

#include <carom/error.hpp>

#include "platform/join.hpp"

namespace carom::detail {

/// Throws an `Error` whose message is the parts, one after the other.
template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(join(parts...));
}

/// For a call that takes one of `what` for each id.
inline void check_one_each(std::size_t ids, std::size_t given, std::string_view what) {
  if (given != ids) fail("there are ", given, " ", what, " for ", ids, " ids");
}

}  // namespace carom::detail
