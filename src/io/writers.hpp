#pragma once

// A world as text, for wherever it is to go.

#include <carom/world.hpp>

#include "io/stream.hpp"

namespace carom::detail {

/// What `write_table` writes.
void print_table(const World& world, TextSink sink);
/// What `Trajectory::add_frame` writes.
void print_frame(const World& world, TextSink sink);

}  // namespace carom::detail
