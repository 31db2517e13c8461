#pragma once

#include <carom/world.hpp>

#include "io/material_labels.hpp"
#include "io/toml_section.hpp"

namespace carom::detail {

/// Makes those of one [[links]] table, among the disks that the world has.
void read_links(const TomlSection& section, MaterialLabels& labels, World& world);

}  // namespace carom::detail
