#pragma once

#include "apps/sandbox/sandbox.hpp"

namespace carom::view {

/// Hands the keys and the mouse to the sandbox. `pixel` is the window's. Returns false once the
/// user has closed it.
bool take_events(sandbox::Sandbox& sandbox, float pixel);

}  // namespace carom::view
