#pragma once

#include "apps/sandbox/sandbox.hpp"
#include "apps/view/window.hpp"

namespace carom::view {

/// Hands the keys, the mouse and fingers to the sandbox, whose canvas starts `left` pixels into the
/// window. Returns false once the user has closed that.
bool take_events(const Window& window, float left, sandbox::Sandbox& sandbox);

}  // namespace carom::view
