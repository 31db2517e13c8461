#pragma once

#include <carom/space.hpp>

#include "io/toml_section.hpp"

namespace carom::detail {

/// Adds those of one [[obstacles]] table.
void read_obstacles(const TomlSection& section, MaterialLabels& labels, Space& space);

}  // namespace carom::detail
