#include "io/table_cells.hpp"

#include <cmath>

#include <fast_float/fast_float.h>

#include "io/layer_numbers.hpp"
#include "io/messages.hpp"
#include "io/text.hpp"

namespace carom::detail {

template <std::floating_point Real>
std::optional<Real> parse_number(std::string_view text) {
  const char* const end = text.data() + text.size();
  Real value = 0;
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  if (stop != end || error == std::errc::invalid_argument) return std::nullopt;
  return value;
}
template std::optional<float> parse_number(std::string_view text);
template std::optional<double> parse_number(std::string_view text);

std::optional<std::size_t> parse_count(std::string_view text) {
  return as_whole_number(parse_number<double>(text).value_or(-1));
}

bool looks_like_number(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,eE+-") == std::string_view::npos;
}

void CellReader::read(std::string_view text, const TableColumn& column, std::size_t line,
                      Particle& particle) {
  const Cell cell{text, column.name, line};
  const TableColumn::Value value = column.value_in(particle);
  if (const auto* const real = std::get_if<float*>(&value)) {
    **real = number(cell);
  } else if (const auto* const is_set = std::get_if<bool*>(&value)) {
    **is_set = flag(cell);
  } else {
    *std::get<std::uint32_t*>(value) = column.is_material() ? material(cell) : layers(cell);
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
  std::optional<float> value = parse_number<float>(cell.text);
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
  return parse_number<float>(text);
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
  std::string text(cell.text);
  const std::size_t mark = text.find_first_of(".,");
  if (mark != std::string::npos) text[mark] = '.';
  const bool may_be_thousands = mark != std::string::npos && text.substr(mark) == ".000";
  const std::optional<Layers> bits = as_whole_number(parse_number<double>(text).value_or(-1));
  if (bits && !may_be_thousands) return *bits;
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
