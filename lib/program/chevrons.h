// The chevrons of a launch. nvcc also takes them with spaces, as in `k<< <1, 1>> >()`.
#pragma once

#include <optional>
#include <string>

#include "syntax/token.h"

namespace hipshift {

struct Chevrons {
  TokenSpan opening;
  TokenSpan closing;         // empty if the launch does not end
  size_t closingAngles = 0;  // more than three where the last argument is a template's

  [[nodiscard]] bool areSpaced() const { return !opening.first->is("<<<") || !closesPlainly(); }
  [[nodiscard]] bool closesPlainly() const { return closing.empty() || closing.last->is(">>>"); }
};

std::optional<Chevrons> chevronsAt(const Token& first);

}  // namespace hipshift
