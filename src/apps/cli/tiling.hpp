#pragma once

#include <cstddef>

#include <carom/world.hpp>

namespace carom::cli {

/// A world like `pattern`, as dense and of the same shape, with exactly `count` disks: copies of it
/// are laid side by side, and then cropped. `pattern` must have a disk.
World tiled(const World& pattern, std::size_t count);

}  // namespace carom::cli
