#pragma once

namespace carom::cli {

/// From now on, Ctrl-C and SIGTERM only make `is_interrupted` true. Another one, a second later or
/// more, ends the process.
void catch_interruptions();
[[nodiscard]] bool is_interrupted();

}  // namespace carom::cli
