#include "io/table_fields.hpp"

#include <algorithm>

#include "io/messages.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// Another program's column, which is read where a table lacks ours.
struct StandIn {
  std::string_view name;
  std::string_view column;
  Unit unit = Unit::same;
  /// In a plain table, most of these names could mean anything.
  bool needs_frame = true;
};

/// Of several for one column, the first counts.
constexpr std::array<StandIn, 15> stand_ins{{
    {"diameter", "radius", Unit::diameter, false},
    {"omegaz", "spin", Unit::same, false},
    {"xu", "x"},
    {"yu", "y"},
    {"xs", "x", Unit::share_of_box},
    {"ys", "y", Unit::share_of_box},
    {"xsu", "x", Unit::share_of_box},
    {"ysu", "y", Unit::share_of_box},
    {"px", "vx", Unit::momentum},
    {"py", "vy", Unit::momentum},
    {"radii", "radius"},
    {"masses", "mass"},
    {"type", "material"},
    {"species", "material"},
    {"element", "material"},
}};

constexpr std::array<std::string_view, 4> names_of_z{"z", "zu", "zs", "zsu"};

/// Nobody would miss these in a frame.
constexpr std::array<std::string_view, 8> idle_in_frames{"id", "ix", "iy",     "iz",
                                                         "vz", "pz", "omegax", "omegay"};

std::string plain_name(std::string_view name) {
  std::string lower = lower_case(name);
  std::ranges::replace_if(lower, [](char one) { return one == ' ' || one == '-'; }, '_');
  return lower;
}

const TableColumn* column_named(std::string_view name) {
  if (name == "r") name = "radius";
  if (name == "m") name = "mass";
  for (const TableColumn& column : table_columns()) {
    if (name == column.name) return &column;
  }
  return nullptr;
}

bool is_z(const TableHeader& header, std::string_view name) {
  return header.frame ? std::ranges::count(names_of_z, name) > 0 : name == "z";
}

bool is_left_in_silence(const TableHeader& header, std::string_view name) {
  if (name.empty() || name == "index" || is_z(header, name)) return true;
  return header.frame && (std::ranges::count(idle_in_frames, name) > 0 ||
                          std::ranges::count(stand_ins, name, &StandIn::name) > 0);
}

void check_fields(const std::filesystem::path& file, const TableHeader& header,
                  const GivenColumns& given, const TableFields& fields) {
  const auto refuse = [&](const auto&... parts) { fail_at(file, header.line, parts...); };
  for (const std::string_view name : {"x", "y"}) {
    if (!fields.has(name)) refuse("the header has no column ", name, ", but needs x and y");
  }
  if (!fields.has("radius") && given.disk.radius == 0) {
    refuse("the header has no column radius: add one, or give a radius beside the file in a scene");
  }
  for (const TableField& field : fields.all) {
    if (field.unit == Unit::momentum && !fields.has("mass") && std::isnan(given.disk.mass)) {
      refuse(
          "there are momenta but no masses to divide them by: add those, in ASE with set_masses, "
          "or "
          "if all are the same give that mass beside the file in a scene");
    }
    if (field.unit == Unit::share_of_box && !(header.frame && header.frame->box)) {
      refuse("scaled coordinates need an upright box: write the columns x and y instead");
    }
  }
}

}  // namespace

bool TableFields::has(std::string_view column) const {
  return std::ranges::count(all, column_named(column), &TableField::column) > 0;
}

TableFields match_fields(const std::filesystem::path& file, const TableHeader& header,
                         const GivenColumns& given, std::vector<std::string>& warnings) {
  std::vector<std::string> names(header.names.size());
  std::ranges::transform(header.names, names.begin(), plain_name);
  TableFields fields;
  for (const std::string& name : names) {
    // In a frame, these are the forces that a disk felt at that moment.
    const bool is_result = header.frame && (name == "fx" || name == "fy");
    const TableColumn* const column = is_result ? nullptr : column_named(name);
    if (column != nullptr && fields.has(name)) {
      fail_at(file, header.line, "the column ", column->name, " comes twice: remove one");
    }
    if (!fields.z && is_z(header, name)) fields.z = fields.all.size();
    fields.all.push_back({column});
  }
  for (const auto& [name, column, unit, needs_frame] : stand_ins) {
    const auto at = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    const bool is_wanted = !fields.has(column) && !(column == "material" && given.has_material);
    if (at < names.size() && is_wanted && (header.frame || !needs_frame)) {
      fields.all[at] = {column_named(column), unit};
    }
  }
  check_fields(file, header, given, fields);

  for (std::size_t at = 0; at < names.size(); ++at) {
    if (fields.all[at].column != nullptr || is_left_in_silence(header, names[at])) continue;
    warnings.push_back(message_at(file, header.line, "the column ", quoted_text(header.names[at]),
                                  " is left unread"));
  }
  return fields;
}

}  // namespace carom::detail
