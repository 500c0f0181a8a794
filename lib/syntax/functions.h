// Function declarations, read from tokens.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "syntax/outline.h"

namespace hipshift {

struct FunctionHead {
  TokenSpan specifiers;  // from after any template parameters up to the name
  const Token* name = nullptr;
  const Token* parameters = nullptr;  // the opening parenthesis
  std::string_view owner;             // the class that it is declared in or qualified by
  bool specializes = false;           // `template <>`, or an explicit instantiation
  bool isTemplate = false;
  bool hasBody = false;
};

// If `name` is that of a function being declared outside any function.
std::optional<FunctionHead> functionHeadAt(const Token& name, const Outline& outline);

// The parameters' types without names and defaults, each token as `spell` gives it.
std::string parameterTypes(const Token& parameters, const std::function<std::string(const Token&)>& spell = {});

}  // namespace hipshift
