#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace carom::detail {

/// Splits delimited text into records of fields. Lines end with "\n".
class Records {
 public:
  /// The delimiter ' ' stands for any run of spaces and tabs.
  Records(std::string_view text, char delimiter, std::size_t first_line)
      : rest_(text), delimiter_(delimiter), next_line_(first_line) {}

  /// Moves to the next record that is not blank. False at the end.
  bool next();

  /// The whole line, if the record starts with #. It then has no fields.
  [[nodiscard]] std::string_view comment() const { return comment_; }
  /// The fields that the comment would have as a record, with the # still in the first. None if it
  /// is plainly a comment.
  [[nodiscard]] std::vector<std::string_view> comment_as_fields() const;
  /// With no padding and no enclosing quotes. Empty ones at the end of the record are left off.
  [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
  /// The line on which the record starts.
  [[nodiscard]] std::size_t line() const { return line_; }
  /// Whether a quote in the record is never closed, or is followed by more text in its field.
  [[nodiscard]] bool has_stray_quote() const { return has_stray_quote_; }

 private:
  [[nodiscard]] bool is_padding(char character) const;
  [[nodiscard]] bool ends_field(char character) const;
  void skip_padding();
  std::string_view take_plain();
  std::string_view take_quoted();
  void take_record();

  std::string_view rest_;
  std::string_view comment_;
  char delimiter_;
  std::size_t next_line_;
  std::size_t line_ = 0;
  bool has_stray_quote_ = false;
  std::vector<std::string_view> fields_;
};

/// Those of a single line. None if it is blank, or a comment.
std::vector<std::string_view> split_fields(std::string_view line, char delimiter);

}  // namespace carom::detail
