#pragma once

#include <stdexcept>

namespace hipshift {

// Why a macro cannot be expanded or an asm statement lowered, as a phrase that can follow a colon.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hipshift
