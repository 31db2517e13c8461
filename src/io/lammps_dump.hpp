#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "io/table_header.hpp"

namespace carom::detail {

/// That of the last frame, if the text is a dump of LAMMPS. Throws `Error` if it is a broken one.
std::optional<TableHeader> find_dump_header(const std::filesystem::path& file,
                                            std::string_view text);

}  // namespace carom::detail
