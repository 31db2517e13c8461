#include "io/material_labels.hpp"

#include <algorithm>
#include <cmath>

#include "world/checks.hpp"

namespace carom::detail {
namespace {

std::string mixed_with(std::string_view other) {
  return join("another material is ", other, ": use names or numbers, not both");
}

}  // namespace

MaterialLabels::Result MaterialLabels::of_number(double number) {
  if (!(number >= 0 && number < max_materials && number == std::floor(number))) {
    return "must be a name, or a whole number from 0 to 255";
  }
  const auto material = static_cast<Material>(number);
  if (material == 0) return material;
  if (new_name_) return mixed_with(names_[*new_name_]);
  number_ = material;
  return material;
}

MaterialLabels::Result MaterialLabels::of_name(std::string_view name) {
  if (!is_material_name(name))
    return join("must be a number from 0 to 255, or a name: ", material_name_rule);
  const auto known = std::find(names_.begin(), names_.end(), name);
  if (known != names_.end()) return static_cast<Material>(known - names_.begin());
  if (number_) return mixed_with(join(*number_));

  Material material = 1;
  while (material < names_.size() && !names_[material].empty()) ++material;
  if (material == max_materials) return "there can be at most 255 names";
  if (material >= names_.size()) names_.resize(material + 1);
  names_[material] = name;
  new_name_ = material;
  return material;
}

}  // namespace carom::detail
