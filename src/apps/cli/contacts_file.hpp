#pragma once

#include <carom/world.hpp>

#include "io/stream.hpp"

namespace carom::cli {

/// The lasting contacts, as a table with a row for each.
void print_contacts(const World& world, detail::TextSink sink);

}  // namespace carom::cli
