// A frame is a list of items. Each has a line "ITEM: NAME words", and its content on the next ones.

#include "io/lammps_dump.hpp"

#include "io/messages.hpp"
#include "io/records.hpp"
#include "io/table_cells.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

constexpr std::string_view count_item = "ITEM: NUMBER OF ATOMS";
constexpr std::string_view box_item = "ITEM: BOX BOUNDS";
constexpr std::string_view rows_item = "ITEM: ATOMS";

/// From the line after that item's, which may be missing.
Records content_of(std::string_view frame, std::string_view item) {
  frame.remove_prefix(std::min(frame.size(), frame.find(item)));
  take_line(frame);
  return {frame, ' ', 0};
}

/// A line has an axis's two ends, and then any tilts.
decltype(TableHeader::Frame::box) upright_box(Records lines) {
  std::array<std::array<double, 2>, 2> box{};
  for (std::array<double, 2>& ends : box) {
    if (!lines.next() || lines.fields().size() < 2 || lines.fields().size() > 3) return {};
    for (std::size_t at = 0; at < lines.fields().size(); ++at) {
      const std::optional<double> number = parse_number<double>(lines.fields()[at]);
      if (!number || (at == 2 && *number != 0)) return {};
      if (at < 2) ends[at] = *number;
    }
  }
  return box;
}

}  // namespace

std::optional<TableHeader> find_dump_header(const std::filesystem::path& file,
                                            std::string_view text) {
  constexpr std::size_t longest_preamble = 4096;
  if (text.substr(0, longest_preamble).find(count_item) == std::string_view::npos) return {};

  const std::size_t start = text.rfind(count_item);
  const std::string_view frame = text.substr(start);
  const std::size_t rows_start = frame.find(rows_item);
  if (const std::size_t last = frame.rfind("ITEM:"); last != rows_start) {
    fail_at(file, line_at(text, start + last), "the last frame is cut short, before its atoms");
  }
  Records count = content_of(frame, count_item);
  const bool has_count = count.next() && count.fields().size() == 1;
  const auto rows = has_count ? parse_count(count.fields()[0]) : std::nullopt;
  if (!rows) fail_at(file, line_at(text, start), "the number of atoms must follow this line");

  std::string_view body = frame.substr(rows_start + rows_item.size());
  const std::vector<std::string_view> names = split_fields(take_line(body), ' ');
  return TableHeader{line_at(text, start + rows_start),
                     ' ',
                     {names.begin(), names.end()},
                     body,
                     TableHeader::Frame{*rows, upright_box(content_of(frame, box_item))}};
}

}  // namespace carom::detail
