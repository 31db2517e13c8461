#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <carom/io.hpp>

#include "io/material_labels.hpp"
#include "io/table_fields.hpp"

namespace carom::detail {

struct TableAndColumns {
  Table table;
  /// The names of those that the file had.
  std::vector<std::string_view> columns;
};

/// As the public `read_table`, for one that shares its materials with other files.
TableAndColumns read_table(const std::filesystem::path& file, const WorldOptions& options,
                           MaterialLabels& materials, const GivenColumns& given);

}  // namespace carom::detail
