#include "io/toml_section.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/layer_numbers.hpp"
#include "io/messages.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "io/toml_screen.hpp"

namespace carom::detail {

struct TomlSection::Source {
  std::filesystem::path file;
  std::shared_ptr<const toml::table> root;
  const toml::table* table;

  [[nodiscard]] TomlSection inner(const toml::table* other) const {
    return TomlSection(std::make_shared<Source>(Source{file, root, other}));
  }
};

namespace {

/// Parsed, a file may take fifty times its size. A line is enough for a polyline of 50,000 points.
constexpr std::size_t most_bytes = std::size_t{16} << 20U;
constexpr std::size_t longest_scene_line = std::size_t{1} << 20U;

std::optional<double> as_number(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* real = node.as_floating_point()) return real->get();
  return std::nullopt;
}

/// Nothing for a number that a float would turn into infinity or 0.
std::optional<float> as_float(const toml::node& node) {
  const std::optional<double> number = as_number(node);
  if (!number || !(std::abs(*number) <= double{std::numeric_limits<float>::max()})) return {};
  const auto narrow = static_cast<float>(*number);
  return narrow == 0 && *number != 0 ? std::nullopt : std::optional(narrow);
}

std::string shown(const toml::node& node) {
  constexpr std::size_t most_items = 6;
  if (const auto* whole = node.as_integer()) return join(whole->get());
  if (const auto* real = node.as_floating_point()) return join(real->get());
  if (const auto* text = node.as_string()) return quoted_text(text->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  const auto* list = node.as_array();
  if (list == nullptr) return node.is_table() ? "a table" : "a date or a time";

  std::string items;
  for (std::size_t at = 0; at < std::min(list->size(), most_items); ++at) {
    items += join(at > 0 ? ", " : "", shown((*list)[at]));
  }
  return join("[", items, list->size() > most_items ? ", ...]" : "]");
}

Material as_material(const TomlSection& section, std::string_view key, const toml::node& node,
                     MaterialLabels& labels) {
  const MaterialLabels::Result result = node.is_string()
                                            ? labels.of_name(node.as_string()->get())
                                            : labels.of_number(as_number(node).value_or(-1));
  if (const auto* const why = std::get_if<std::string>(&result)) {
    section.refuse(key, join(key, " has ", shown(node), ", but ", *why));
  }
  return std::get<Material>(result);
}

}  // namespace

TomlSection TomlSection::parse(InputFile& input) {
  const std::filesystem::path& file = input.name();
  input.limit_to(most_bytes, "a scene file");
  const std::string text = read_text(input, longest_scene_line);
  screen_toml(file, text);
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(text));
    return TomlSection(std::make_shared<Source>(Source{file, root, root.get()}));
  } catch (const toml::parse_error& error) {
    std::string_view rest = text;
    const std::size_t line = error.source().begin.line;
    for (std::size_t skipped = 1; skipped < line; ++skipped) take_line(rest);
    fail_at(file, line, quoted_text(take_line(rest)), " is not TOML. ", error.description());
  }
}

void TomlSection::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : *source_->table) {
    if (std::find(keys.begin(), keys.end(), key.str()) != keys.end()) continue;
    refuse(key.str(), join("the key ", quoted_text(key.str()), " is unknown. Did you mean ",
                           nearest(key.str(), keys), "? Here it can be ", listed(keys)));
  }
}

void TomlSection::refuse(std::string_view key, std::string_view message) const {
  const toml::node* const node = has(key) ? source_->table->get(key) : source_->table;
  fail_at(source_->file, std::max<std::size_t>(1, node->source().begin.line), message);
}

void TomlSection::refuse_value(std::string_view key, std::string_view wanted) const {
  refuse(key, join(key, " is ", shown(source_->table->at(key)), ", but must be ", wanted));
}

bool TomlSection::has(std::string_view key) const { return source_->table->contains(key); }

std::optional<TomlSection> TomlSection::section(std::string_view key, std::string_view form) const {
  if (!has(key)) return std::nullopt;
  const toml::table* const table = source_->table->at(key).as_table();
  if (table == nullptr)
    refuse_value(key, join("a table, written ", form.empty() ? join("[", key, "]") : join(form)));
  return source_->inner(table);
}

std::vector<TomlSection> TomlSection::sections(std::string_view key) const {
  if (!has(key)) return {};
  const toml::array* const list = source_->table->at(key).as_array();
  if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
    refuse_value(key, join("a list of tables, each written [[", key, "]]"));
  }
  std::vector<TomlSection> found;
  for (const toml::node& node : *list) found.push_back(source_->inner(node.as_table()));
  return found;
}

std::optional<float> TomlSection::number(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const std::optional<float> value = as_float(source_->table->at(key));
  if (!value) refuse_value(key, "a finite number, within float32's range");
  return value;
}

std::optional<std::uint64_t> TomlSection::count(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const toml::node& node = source_->table->at(key);
  const double value = as_number(node).value_or(-1);
  if (node.is_integer() && value >= 0) return static_cast<std::uint64_t>(node.as_integer()->get());
  if (!(value >= 0 && value <= 0x1p53 && value == std::floor(value))) {
    refuse_value(key, "a whole number, 0 or more");
  }
  return static_cast<std::uint64_t>(value);
}

std::optional<bool> TomlSection::flag(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const auto* const value = source_->table->at(key).as_boolean();
  if (value == nullptr) refuse_value(key, "true or false");
  return value->get();
}

std::optional<Layers> TomlSection::layers(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const std::optional<Layers> bits =
      as_whole_number(as_number(source_->table->at(key)).value_or(-1));
  if (!bits) refuse_value(key, layers_rule);
  return bits;
}

std::optional<std::string> TomlSection::text(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const auto* const value = source_->table->at(key).as_string();
  if (value == nullptr) refuse_value(key, "text in quotes");
  return value->get();
}

std::optional<Uniform> TomlSection::uniform(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const toml::node& node = source_->table->at(key);
  if (const std::optional<float> value = as_float(node)) return Uniform(*value);
  if (!node.is_table()) refuse_value(key, "a finite number, or { min = ..., max = ... }");

  const TomlSection range = source_->inner(node.as_table());
  range.allow_only({"min", "max"});
  const std::optional<float> min = range.number("min");
  const std::optional<float> max = range.number("max");
  if (!min || !max) refuse(key, join(key, " has no ", min ? "max" : "min", ", but needs both"));
  return Uniform(*min, *max);
}

std::optional<std::vector<float>> TomlSection::numbers(
    std::string_view key, std::initializer_list<std::string_view> parts) const {
  if (!has(key)) return std::nullopt;
  std::vector<float> values;
  const toml::array* const list = source_->table->at(key).as_array();
  if (list != nullptr && list->size() == parts.size()) {
    for (const toml::node& node : *list) {
      if (const std::optional<float> value = as_float(node)) values.push_back(*value);
    }
  }
  if (values.size() == parts.size()) return values;

  std::string form;
  for (const std::string_view part : parts) form += join(form.empty() ? "" : ", ", part);
  refuse_value(key, join("[", form, "], all finite numbers"));
}

std::optional<Vec2> TomlSection::vector(std::string_view key) const {
  const auto values = numbers(key, {"x", "y"});
  return values ? std::optional(Vec2{(*values)[0], (*values)[1]}) : std::nullopt;
}

std::optional<Rect> TomlSection::rect(std::string_view key) const {
  const auto values = numbers(key, {"x", "y", "width", "height"});
  if (!values) return std::nullopt;
  return Rect{(*values)[0], (*values)[1], (*values)[2], (*values)[3]};
}

std::optional<std::vector<Vec2>> TomlSection::points(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  const toml::array* const list = source_->table->at(key).as_array();
  if (list == nullptr || list->size() < 2)
    refuse_value(key, "at least two points: [[x, y], [x, y], ...]");
  std::vector<Vec2> points;
  for (const toml::node& node : *list) {
    const toml::array* const point = node.as_array();
    const bool has_two = point != nullptr && point->size() == 2;
    const auto x = has_two ? as_float((*point)[0]) : std::nullopt;
    const auto y = has_two ? as_float((*point)[1]) : std::nullopt;
    if (!x || !y) {
      fail_at(source_->file, node.source().begin.line, key, " has the point ", shown(node),
              ", but each must be [x, y], both finite numbers");
    }
    points.push_back({*x, *y});
  }
  return points;
}

std::optional<Material> TomlSection::material(std::string_view key, MaterialLabels& labels) const {
  if (!has(key)) return std::nullopt;
  return as_material(*this, key, source_->table->at(key), labels);
}

std::optional<MaterialPair> TomlSection::material_pair(std::string_view key,
                                                       MaterialLabels& labels) const {
  if (!has(key)) return std::nullopt;
  const toml::array* const list = source_->table->at(key).as_array();
  if (list == nullptr || list->size() != 2) refuse_value(key, "a list of two materials");
  return MaterialPair{
      {as_material(*this, key, (*list)[0], labels), as_material(*this, key, (*list)[1], labels)}};
}

std::vector<std::size_t> TomlSection::positions_among(std::string_view key,
                                                      const std::vector<std::string_view>& names,
                                                      std::size_t length) const {
  const toml::node& node = source_->table->at(key);
  const toml::array* const list = node.as_array();
  const bool is_list = length > 1 && list != nullptr && list->size() == length;
  std::vector<std::size_t> positions;
  for (std::size_t at = 0; at < length; ++at) {
    const auto word = (is_list ? (*list)[at] : node).value_or(std::string_view());
    const auto found = std::find(names.begin(), names.end(), word);
    if (found == names.end()) {
      refuse_value(key,
                   join(listed(names), length > 1 ? ", or a list with one for each axis" : ""));
    }
    positions.push_back(static_cast<std::size_t>(found - names.begin()));
  }
  return positions;
}

}  // namespace carom::detail
