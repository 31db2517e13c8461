#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "io/table_header.hpp"

namespace carom::detail {

/// That of the last frame, if the text is XYZ. Throws `Error` if its frames are broken.
std::optional<TableHeader> find_xyz_header(const std::filesystem::path& file,
                                           std::string_view text);

}  // namespace carom::detail
