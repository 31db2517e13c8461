#pragma once

#include <filesystem>

#include <carom/io.hpp>

#include "io/material_labels.hpp"

namespace carom::detail {

/// As the public one, for a table that shares its materials with other files.
Table read_table(const std::filesystem::path& file, const WorldOptions& options,
                 MaterialLabels& materials, std::vector<std::string_view>* column_names = nullptr);

}  // namespace carom::detail
