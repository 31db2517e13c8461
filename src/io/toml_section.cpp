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

/// Whether it is a list of just that many.
bool as_floats(const toml::node& node, std::span<float> values) {
  const toml::array* const list = node.as_array();
  if (list == nullptr || list->size() != values.size()) return false;
  std::ranges::transform(*list, values.begin(),
                         [](const auto& one) { return as_float(one).value_or(NAN); });
  return std::ranges::none_of(values, [](float value) { return std::isnan(value); });
}

}  // namespace

TomlSection TomlSection::parse(const std::filesystem::path& file, const std::string& text) {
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

void TomlSection::allow_only(const std::vector<std::string_view>& keys) const {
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

void TomlSection::read(std::string_view key, float& number) const {
  const std::optional<float> value = as_float(source_->table->at(key));
  if (!value) refuse_value(key, "a finite number, within float32's range");
  number = *value;
}

void TomlSection::read(std::string_view key, std::uint64_t& count) const {
  const toml::node& node = source_->table->at(key);
  const double value = as_number(node).value_or(-1);
  if (!(value >= 0 && (node.is_integer() || (value <= 0x1p53 && value == std::floor(value)))))
    refuse_value(key, "a whole number, 0 or more");
  count = static_cast<std::uint64_t>(node.value_or(std::int64_t{0}));
}

void TomlSection::read(std::string_view key, bool& flag) const {
  const auto* const value = source_->table->at(key).as_boolean();
  if (value == nullptr) refuse_value(key, "true or false");
  flag = value->get();
}

Layers TomlSection::layers(std::string_view key) const {
  const auto bits = as_whole_number(as_number(source_->table->at(key)).value_or(-1));
  if (!bits) refuse_value(key, layers_rule);
  return *bits;
}

void TomlSection::read(std::string_view key, std::string& text) const {
  const auto* const value = source_->table->at(key).as_string();
  if (value == nullptr) refuse_value(key, "text in quotes");
  text = value->get();
}

void TomlSection::read(std::string_view key, Uniform& range) const {
  const toml::node& node = source_->table->at(key);
  const std::optional<float> value = as_float(node);
  range = value.value_or(0);
  if (value) return;
  if (!node.is_table()) refuse_value(key, "a finite number, or { min = ..., max = ... }");
  const TomlSection ends = source_->inner(node.as_table());
  ends.allow_only({"min", "max"});
  for (const auto& [end, number] : {std::pair("min", &range.min), std::pair("max", &range.max)}) {
    if (!ends.has(end)) refuse(key, join(key, " has no ", end, ", but needs both"));
    ends.read(end, *number);
  }
}

std::size_t TomlSection::length_of(std::string_view key) const {
  const toml::array* const list = source_->table->at(key).as_array();
  return list != nullptr ? list->size() : 0;
}

void TomlSection::read_numbers(std::string_view key, std::string_view parts,
                               std::span<float> values) const {
  if (!as_floats(source_->table->at(key), values))
    refuse_value(key, join("[", parts, "], all finite numbers"));
}

void TomlSection::read(std::string_view key, std::vector<Vec2>& points) const {
  const toml::array* const list = source_->table->at(key).as_array();
  if (list == nullptr || list->size() < 2)
    refuse_value(key, "at least two points: [[x, y], [x, y], ...]");
  for (const toml::node& node : *list) {
    std::array<float, 2> point{};
    if (!as_floats(node, point)) {
      fail_at(source_->file, node.source().begin.line, key, " has the point ", shown(node),
              ", but each must be [x, y], both finite numbers");
    }
    points.push_back({point[0], point[1]});
  }
}

std::vector<std::uint64_t> TomlSection::indices(std::string_view key) const {
  constexpr std::string_view wanted = "at least two whole numbers from 0 up: [a, b]";
  const toml::array* const list = source_->table->at(key).as_array();
  if (list == nullptr || list->size() < 2) refuse_value(key, wanted);
  std::vector<std::uint64_t> all;
  for (const toml::node& node : *list) {
    const std::optional index = node.value<std::int64_t>();
    if (!node.is_number() || !index || *index < 0) refuse_value(key, wanted);
    all.push_back(static_cast<std::uint64_t>(*index));
  }
  return all;
}

void TomlSection::read_materials(std::string_view key, MaterialLabels& labels,
                                 std::span<Material> materials) const {
  const toml::node& whole = source_->table->at(key);
  const toml::array* const list = whole.as_array();
  const bool is_list = materials.size() > 1;
  if (is_list && (list == nullptr || list->size() != materials.size()))
    refuse_value(key, "a list of two materials");
  for (std::size_t at = 0; at < materials.size(); ++at) {
    const toml::node& node = is_list ? (*list)[at] : whole;
    const MaterialLabels::Result result = node.is_string()
                                              ? labels.of_name(node.as_string()->get())
                                              : labels.of_number(as_number(node).value_or(-1));
    if (const auto* const why = std::get_if<std::string>(&result))
      refuse(key, join(key, " has ", shown(node), ", but ", *why));
    materials[at] = std::get<Material>(result);
  }
}

std::size_t TomlSection::position_among(std::string_view key,
                                        const std::vector<std::string_view>& names,
                                        std::size_t axis, std::size_t axes) const {
  const toml::node& node = source_->table->at(key);
  const toml::array* const list = node.as_array();
  const bool is_list = axes > 1 && list != nullptr && list->size() == axes;
  const auto found =
      std::ranges::find(names, (is_list ? (*list)[axis] : node).value_or(std::string_view()));
  if (found == names.end())
    refuse_value(key, join(listed(names), axes > 1 ? ", or a list with one for each axis" : ""));
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace carom::detail
