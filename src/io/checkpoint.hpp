#pragma once

#include <carom/io.hpp>

#include "io/input_file.hpp"

namespace carom::detail {

/// Whether the file is meant as one, by its name or its first bytes. It may well be damaged.
bool is_checkpoint(const InputFile& input);

Scene read_checkpoint(InputFile& input);

}  // namespace carom::detail
