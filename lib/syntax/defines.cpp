#include "syntax/defines.h"

#include <algorithm>

namespace hipshift {
namespace {

bool hasParameters(const Token& name) { return name.next->is("(") && name.next->begin == name.end; }

}  // namespace

Define::Define(const Directive& directive) {
  if (directive.operands.empty()) return;
  const Token* last = directive.operands.first;
  name = last->text;
  takesArguments = hasParameters(*last);
  while (takesArguments && !last->is(")") && !last->next->isEnd()) {
    last = last->next;
    if (last->isIdentifier()) parameters.push_back(last->text);
    if (last->is("...") && !last->previous->isIdentifier()) parameters.emplace_back("__VA_ARGS__");
    isVariadic = isVariadic || last->is("...");
  }
  if (!last->next->isEnd()) body = {last->next, directive.operands.last};
}

std::optional<size_t> Define::parameter(std::string_view wanted) const {
  const auto found = std::ranges::find(parameters, wanted);
  if (found == parameters.end()) return std::nullopt;
  return static_cast<size_t>(found - parameters.begin());
}

const Token* macroAround(const Token& token) {
  return token.directive != nullptr && token.directive->kind == DirectiveKind::Define ? token.directive->operands.first
                                                                                      : nullptr;
}

bool isMacroParameter(const Token& token) {
  const Token* name = macroAround(token);
  return name != nullptr && name != &token && hasParameters(*name) && inside(*name->next).mentions(token.text);
}

}  // namespace hipshift
