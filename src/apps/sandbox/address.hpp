#pragma once

// The part of a page's address that follows the scene's name: how to get to the present state.

#include <string>
#include <string_view>

#include "apps/sandbox/sandbox.hpp"

namespace carom::sandbox {

/// As in "steps=100&colour=force&contacts=on#40,add,100". It needs no escaping.
[[nodiscard]] std::string address_of(const Sandbox& sandbox);

/// Has a new sandbox take on the view in such an address, hurry to its state, and pause there. It
/// skips names that it does not know. Throws `Error`, and changes nothing, for a bad value.
void go_to(Sandbox& sandbox, std::string_view address);

}  // namespace carom::sandbox
