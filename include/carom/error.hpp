#pragma once

#include <stdexcept>

// A plugin hides all of carom but this class, so that its host can catch one.
#if defined(_WIN32)
#define CAROM_VISIBLE
#else
#define CAROM_VISIBLE [[gnu::visibility("default")]]
#endif

namespace carom {

/// A bad argument, a bad file or a refused step. The message names the value and what would be
/// right. The wording may change between releases.
///
/// Alone of the library's symbols it is visible, so that a host can catch what its plugin throws.
class CAROM_VISIBLE Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace carom
