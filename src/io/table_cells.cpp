#include "io/table_cells.hpp"

#include <charconv>
#include <cmath>

// Emscripten's standard library reads no floats.
#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
namespace floats = fast_float;
#else
namespace floats = std;
#endif

#include "io/layer_numbers.hpp"
#include "io/messages.hpp"
#include "io/text.hpp"

namespace carom::detail {
namespace {

/// The nearest float, whatever the locale. What is too large for one gives infinity.
std::optional<float> parse_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  float value = 0;
  const auto [stop, error] = floats::from_chars(text.data(), end, value);
  if (stop != end || error == std::errc::invalid_argument) return std::nullopt;
  if (error == std::errc()) return value;
  double wide = HUGE_VAL;
  floats::from_chars(text.data(), end, wide);
  return std::abs(wide) < 1 ? static_cast<float>(wide) : HUGE_VALF;
}

}  // namespace

bool is_plain_number(std::string_view text) { return parse_number(text).has_value(); }

bool looks_like_number(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,eE+-") == std::string_view::npos;
}

void CellReader::read(std::string_view text, const TableColumn& column, std::size_t line,
                      Particle& particle) {
  const Cell cell{text, column.name, line};
  if (const auto* const value = std::get_if<TableColumn::Number>(&column.field)) {
    (*value)(particle) = number(cell);
  } else if (const auto* const bits = std::get_if<TableColumn::Bits>(&column.field)) {
    particle.** bits = layers(cell);
  } else if (const auto* const is_set = std::get_if<TableColumn::Flag>(&column.field)) {
    particle.** is_set = flag(cell);
  } else {
    particle.material = material(cell);
  }
}

void CellReader::finish() const {
  if (comma_ && !comma_is_decimal_) {
    refuse(*comma_, "that comma may mark decimals or thousands: write a point, or leave it out");
  }
}

void CellReader::refuse(const Cell& cell, std::string_view why) const {
  fail_at(file_, cell.line, cell.column, " is ",
          cell.text.empty() ? "empty" : quoted_text(cell.text), ", but ", why);
}

float CellReader::number(const Cell& cell) {
  std::optional<float> value = parse_number(cell.text);
  if (!value) value = respelled_number(cell);
  if (!value) refuse(cell, "must be a number");
  if (!std::isfinite(*value)) refuse(cell, "must be finite, and within float32's range");

  if (!point_ && cell.text.find('.') != std::string_view::npos) point_ = cell;
  if (point_ && comma_) {
    refuse(*comma_, join("line ", point_->line, " has ", quoted_text(point_->text),
                         ": use one decimal mark, and no thousands separator"));
  }
  return *value;
}

/// One with a plus, a typographic minus or a decimal comma.
std::optional<float> CellReader::respelled_number(const Cell& cell) {
  constexpr std::string_view minus_sign = "\xe2\x88\x92";
  std::string text(cell.text);
  if (text.starts_with(minus_sign)) text.replace(0, minus_sign.size(), 1, '-');
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  if (const std::size_t comma = text.find(','); comma != std::string::npos) {
    const std::size_t digit = text.starts_with('-') ? 1 : 0;
    const bool may_group =
        text.size() == comma + 4 && comma > digit && comma <= digit + 3 && text[digit] != '0';
    if (!may_group) comma_is_decimal_ = true;
    if (!comma_) comma_ = cell;
    text[comma] = '.';
  }
  return parse_number(text);
}

Material CellReader::material(const Cell& cell) {
  const std::string_view text = cell.text;
  const bool is_number =
      !text.empty() && text.front() >= '0' && text.front() <= '9' && looks_like_number(text);
  const MaterialLabels::Result result =
      is_number ? materials_.of_number(number(cell)) : materials_.of_name(text);
  if (const auto* const why = std::get_if<std::string>(&result)) refuse(cell, *why);
  return std::get<Material>(result);
}

/// Not by way of a float, which has too few digits. Spreadsheets may write 4 as 4.0 or 4,0.
Layers CellReader::layers(const Cell& cell) const {
  const std::string_view text = cell.text;
  const std::string_view digits = text.substr(0, text.find_first_of(".,"));
  const std::string_view rest = text.substr(digits.size());
  // Three zeros may be thousands.
  const bool is_whole =
      rest.find_first_not_of('0', 1) == std::string_view::npos && rest.size() != 4;
  Layers whole = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
  if (is_whole && error == std::errc() && stop == digits.data() + digits.size()) return whole;

  // As `numpy.savetxt` writes it.
  double value = -1;
  const bool is_number = text.find_first_of("eE") != std::string_view::npos &&
                         floats::from_chars(text.data(), text.data() + text.size(), value).ptr ==
                             text.data() + text.size();
  if (const auto bits = as_layers(is_number ? value : -1)) return *bits;
  refuse(cell, join("must be ", layers_rule));
}

bool CellReader::flag(const Cell& cell) {
  const std::string word = lower_case(cell.text);
  if (word == "true" || word == "false") return word == "true";
  const float value = word.starts_with('0') || word.starts_with('1') ? number(cell) : -1;
  if (value == 0 || value == 1) return value == 1;
  refuse(cell, "must be 0, 1, true or false");
}

}  // namespace carom::detail
