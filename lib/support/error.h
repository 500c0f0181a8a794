#pragma once

#include <stdexcept>

namespace hipshift {

// The command cannot run: the message names the cause, and the exit status is 2. Faults in the translated code are
// findings instead.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hipshift
