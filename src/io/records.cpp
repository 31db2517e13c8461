#include "io/records.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

std::string_view trimmed(std::string_view field) {
  constexpr std::string_view no_break_space = "\xc2\xa0";
  while (!field.empty()) {
    if (field.front() == ' ' || field.front() == '\t') {
      field.remove_prefix(1);
    } else if (field.back() == ' ' || field.back() == '\t') {
      field.remove_suffix(1);
    } else if (field.starts_with(no_break_space)) {
      field.remove_prefix(no_break_space.size());
    } else if (field.ends_with(no_break_space)) {
      field.remove_suffix(no_break_space.size());
    } else {
      break;
    }
  }
  return field;
}

/// A spreadsheet's error values, such as #N/A and #REF!, are damaged data and no comments.
bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::string_view word = line.substr(0, line.find_first_of(",;|\t \n"));
  const bool shouts = std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a'; });
  return word != "#N/A" && word != "#NV" &&
         !(shouts && (word.ends_with('!') || word.ends_with('?')));
}

}  // namespace

bool Records::next() {
  while (!rest_.empty()) {
    line_ = next_line_;
    fields_.clear();
    skip_padding();
    comment_ = rest_.substr(0, is_comment(rest_) ? rest_.find('\n') : 0);
    rest_.remove_prefix(comment_.size());
    if (comment_.empty()) take_record();
    if (!rest_.empty()) rest_.remove_prefix(1);
    ++next_line_;

    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
    if (!fields_.empty() || has_stray_quote_ || !comment_.empty()) return true;
  }
  return false;
}

std::vector<std::string_view> Records::comment_as_fields() const {
  if (comment_.starts_with("# ")) return {};
  Records record(comment_, delimiter_, line_);
  record.take_record();
  return record.fields_;
}

bool Records::is_padding(char character) const {
  return character == ' ' || (character == '\t' && delimiter_ != '\t');
}

bool Records::ends_field(char character) const {
  return character == delimiter_ || character == '\n' || (character == '\t' && delimiter_ == ' ');
}

void Records::skip_padding() {
  while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
}

std::string_view Records::take_plain() {
  std::size_t length = 0;
  while (length < rest_.size() && !ends_field(rest_[length])) ++length;
  const std::string_view field = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return field;
}

std::string_view Records::take_quoted() {
  std::size_t close = rest_.find('"', 1);
  while (close != std::string_view::npos && rest_.substr(close + 1).starts_with('"')) {
    close = rest_.find('"', close + 2);
  }
  if (close == std::string_view::npos) {
    has_stray_quote_ = true;
    return take_plain();
  }
  const std::string_view field = rest_.substr(1, close - 1);
  next_line_ += static_cast<std::size_t>(std::count(field.begin(), field.end(), '\n'));
  rest_.remove_prefix(close + 1);
  if (!trimmed(take_plain()).empty()) has_stray_quote_ = true;
  return field;
}

/// Stops at the end of the line.
void Records::take_record() {
  while (true) {
    fields_.push_back(trimmed(rest_.starts_with('"') ? take_quoted() : take_plain()));
    if (rest_.empty() || rest_.front() == '\n') return;
    rest_.remove_prefix(1);
    skip_padding();
  }
}

std::vector<std::string_view> split_fields(std::string_view line, char delimiter) {
  Records record(line, delimiter, 0);
  record.next();
  return record.fields();
}

}  // namespace carom::detail
