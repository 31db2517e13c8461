#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::detail {

/// Where a table's rows are, and what their fields are called.
struct TableHeader {
  std::size_t line = 0;
  char delimiter = ',';
  std::vector<std::string> names;
  /// The text after it.
  std::string_view body;

  /// What a frame of a trajectory adds.
  struct Frame {
    /// The rows that it announces.
    std::size_t rows = 0;
    /// The ends of its box in x and in y, if it has an upright one.
    std::optional<std::array<std::array<double, 2>, 2>> box = {};
    /// What to read in place of a material's cell.
    std::map<std::string, std::string, std::less<>> materials = {};
  };
  std::optional<Frame> frame = {};
};

/// The first line that names the columns x and y, with whichever delimiter makes it do so. It may
/// be a comment, as `numpy.savetxt` writes it, unless a plain one follows before the data.
TableHeader find_header(const std::filesystem::path& file, std::string_view text);

/// Whether that line would do as one.
bool is_header(std::string_view line);

}  // namespace carom::detail
