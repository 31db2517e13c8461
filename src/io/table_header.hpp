#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/table_columns.hpp"

namespace carom::detail {

struct TableHeader {
  std::size_t line = 0;
  char delimiter = ',';
  std::vector<std::string_view> names;
  /// The text after it.
  std::string_view body;
};

/// The first line that names the columns x and y, with whichever delimiter makes it do so. It may
/// be a comment, as `numpy.savetxt` writes it, unless a plain one follows before the data.
TableHeader find_header(const std::filesystem::path& file, std::string_view text);

/// For each field of a row, the column that it holds, or null. Throws `Error` if one comes twice,
/// or a required one is missing.
std::vector<const TableColumn*> match_columns(const std::filesystem::path& file,
                                              const TableHeader& header,
                                              std::vector<std::string>& warnings);

}  // namespace carom::detail
