#pragma once

#include <stdexcept>

namespace carom {

/// A bad argument, a bad file or a refused step. The message names the value and what would be
/// right. The wording may change between releases.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace carom
