// The expressions of #if conditions. Any value may be unknown, and an unknown operand
// leaves the result unknown unless the other decides it, as in `0 && x`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "syntax/token.h"

namespace hipshift {

using MaybeInteger = std::optional<int64_t>;

struct NameValues {
  std::function<MaybeInteger(const Token& name)> value;
  std::function<MaybeInteger(std::string_view name)> defined;
  std::function<MaybeInteger(std::string_view header)> hasInclude;  // may be null
};

// Unknown if the tokens are no such expression.
MaybeInteger evaluate(TokenSpan expression, const NameValues& names);

}  // namespace hipshift
