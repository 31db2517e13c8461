#include "apps/sandbox/edits.hpp"

#include <algorithm>
#include <optional>

#include "apps/common/count.hpp"
#include "apps/sandbox/words.hpp"
#include "platform/fail.hpp"

namespace carom::sandbox {
namespace {

struct Spelling {
  std::string_view name;
  std::size_t values;
};

/// By `Edit::Kind`.
constexpr std::array<Spelling, 9> spellings{{{"gravity", 1},
                                             {"restitution", 1},
                                             {"friction", 1},
                                             {"solver", 1},
                                             {"broadphase", 1},
                                             {"add", 1},
                                             {"spray", 3},
                                             {"push", 3},
                                             {"dig", 5}}};

std::optional<Edit> edit_in(std::string_view text) {
  const auto step = common::count_in(take_until(',', text));
  const std::span<const Spelling> all = spellings;
  const auto spelling = std::ranges::find(all, take_until(',', text), &Spelling::name);
  if (!step || spelling == all.end()) return std::nullopt;
  const auto values = numbers_in(text, spelling->values);
  if (!values) return std::nullopt;
  Edit edit{static_cast<Edit::Kind>(spelling - all.begin()), {}, *step};
  std::ranges::copy(*values, edit.values.begin());
  const float first = edit.values[0];
  if (edit.kind == Edit::Kind::add && (first < 0 || first > most_added_at_once))
    return std::nullopt;
  return edit;
}

}  // namespace

std::string to_text(std::span<const Edit> edits) {
  std::string text;
  for (const Edit& edit : edits) {
    const auto [name, count] = spellings[static_cast<std::size_t>(edit.kind)];
    text += detail::join(text.empty() ? "" : ";", edit.step, ",", name, ",",
                         listed(std::span(edit.values).first(count)));
  }
  return text;
}

std::vector<Edit> edits_in(std::string_view text) {
  constexpr std::size_t most_shown = 60;
  std::vector<Edit> edits;
  while (!text.empty()) {
    const std::string_view one = take_until(';', text);
    const std::optional<Edit> edit = edit_in(one);
    if (!edit || (!edits.empty() && edit->step < edits.back().step)) {
      detail::fail("This link is damaged or cut short at \"", one.substr(0, most_shown), "\".");
    }
    edits.push_back(*edit);
  }
  return edits;
}

}  // namespace carom::sandbox
