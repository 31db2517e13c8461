#include "apps/python/signature.hpp"

#include <regex>

#include <nanobind/eval.h>

#include "apps/python/values.hpp"

namespace carom::python {

Signature::Signature(const char* head, const char* its_doc, bool is_method) : doc(its_doc) {
  static const std::regex of_head(R"((\w+)(?:\((.*)\))?(?: -> (.*))?)");
  static const std::regex of_parameter(R"((\*, )?\**(\w+)(?:: ([^,=]+))?(?:=([^,]+))?)");
  std::cmatch parts;
  std::regex_match(head, parts, of_head);
  name = parts[1];
  result_ = parts[3];
  const std::string list = (is_method ? "self, " : "") + parts.str(2);
  for (std::sregex_iterator one(list.begin(), list.end(), of_parameter), end; one != end; ++one) {
    for (std::size_t group = 0; auto* const all : {&stars_, &names, &types_, &defaults_})
      all->push_back(one->str(++group));
  }
}

void Signature::add(std::size_t at, const std::string& type) {
  text_ += join(text_.empty() ? "" : ", ", stars_.at(at), names[at]);
  if (names[at] != "self") text_ += ": " + (types_[at].empty() ? type : types_[at]);
  if (!defaults_[at].empty()) text_ += " = " + defaults_[at];
}

void Signature::add_keyword(std::size_t at, const std::string& keyword, const std::string& type) {
  if (std::ranges::count(names, keyword) > 0) return;
  text_ += join(text_.find('*') == std::string::npos ? ", *, " : ", ", keyword, ": ",
                types_.at(at).empty() ? type : types_[at], " = ...");
}

std::string Signature::finish(const std::string& result) const {
  return join("def ", name, "(", text_, ") -> ", result_.empty() ? result : result_);
}

nb::arg_v Signature::argument(std::size_t at) const {
  nb::dict known;
  known["ALL_LAYERS"] = all_layers;
  known["inf"] = HUGE_VAL;
  const std::string& usual = defaults_[at];
  return {nb::arg(names[at].c_str()),
          usual.empty() ? nb::object() : nb::eval(nb::str(usual.c_str()), known)};
}

}  // namespace carom::python
