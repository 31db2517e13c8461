#pragma once

#include <span>

#include <carom/space.hpp>

#include "io/toml_section.hpp"

namespace carom::detail {

/// Adds those of all [[obstacles]] tables.
void read_obstacles(std::span<const TomlSection> sections, MaterialLabels& labels, Space& space);

}  // namespace carom::detail
