#pragma once

#include <stdexcept>

namespace carom {

/// A bad argument, a bad file or a refused step. The message names the value and what would be
/// right. The wording may change between releases.
///
/// Alone of the library's symbols it is visible, so that a host can catch what its plugin throws.
class [[gnu::visibility("default")]] Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace carom
