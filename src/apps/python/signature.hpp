#pragma once

#include <string>
#include <vector>

#include <nanobind/nanobind.h>

namespace carom::python {

/// Completes the head of a function with the types that it leaves out, for the stubs.
///
/// A head is written as in Python, without `self`: "id(indices: ArrayLike, *, last=None) -> Ids". A
/// property's is its name. "**fields" stands for all of a record's, and may give them one type.
class Signature {
 public:
  Signature(const char* head, const char* its_doc, bool is_method);

  /// Call one of these for each parameter, in order.
  void add(std::size_t at, const std::string& type);
  void add_keyword(std::size_t at, const std::string& keyword, const std::string& type);
  [[nodiscard]] std::string finish(const std::string& result) const;
  [[nodiscard]] nanobind::arg_v argument(std::size_t at) const;

  std::string name;
  std::string doc;
  std::vector<std::string> names;

 private:
  /// By parameter. Each is empty where the head has none.
  std::vector<std::string> stars_, types_, defaults_;
  std::string result_;
  std::string text_;
};

}  // namespace carom::python
