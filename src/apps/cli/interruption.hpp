#pragma once

namespace carom::cli {

/// From now on, Ctrl-C, SIGTERM and SIGHUP only make `is_interrupted` true. Another one, a second
/// later or more, ends the process. One that is ignored, as under `nohup`, stays ignored.
void catch_interruptions();
[[nodiscard]] bool is_interrupted();

/// Ends the process by the signal that interrupted it, if one did. Only that tells a shell to leave
/// its loop too.
void die_if_interrupted();

}  // namespace carom::cli
