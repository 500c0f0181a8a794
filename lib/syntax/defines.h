// The parts of a #define.
#pragma once

#include <optional>

#include "syntax/token.h"

namespace hipshift {

struct Define {
  explicit Define(const Directive& directive);

  // The index of the parameter of this name.
  [[nodiscard]] std::optional<size_t> parameter(std::string_view wanted) const;

  std::string_view name;
  std::vector<std::string_view> parameters;  // `...` is listed as __VA_ARGS__
  TokenSpan body;
  bool takesArguments = false;
  bool isVariadic = false;
};

// The name of the macro whose #define holds the token, or null.
const Token* macroAround(const Token& token);

bool isMacroParameter(const Token& token);

}  // namespace hipshift
