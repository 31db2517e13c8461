#pragma once

#include <cstddef>
#include <vector>

#include "platform/archive.hpp"

namespace carom::detail {

/// Each reads what follows the version in format 1, and returns what would follow it in format 2.
/// That is yet to be checked. Throws `Error` if the bytes are cut short, or go on after their end.
std::vector<std::byte> world_from_format_1(Loader& old);
std::vector<std::byte> space_from_format_1(Loader& old);

}  // namespace carom::detail
