#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <carom/material.hpp>

namespace carom::detail {

/// Gives the materials that some files speak of their numbers. A new name takes the first free
/// number from 1. That could clash with a number in the files, so they may not have both.
class MaterialLabels {
 public:
  /// The material, or why there is none, worded to follow a "but".
  using Result = std::variant<Material, std::string>;

  explicit MaterialLabels(std::vector<std::string> known) : names_(std::move(known)) {}

  Result of_number(double number);
  Result of_name(std::string_view name);

  /// As `WorldOptions::material_names`.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::vector<std::string> names_;
  /// One of each, if there has been any. 0 is no name's number, and does not count.
  std::optional<Material> number_;
  std::optional<Material> new_name_;
};

}  // namespace carom::detail
