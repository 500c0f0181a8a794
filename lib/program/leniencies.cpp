#include "program/leniencies.h"

#include <algorithm>

namespace hipshift {
namespace {

// Whether `{a, b}` narrows depends on types from headers that may be absent, so any name in braces counts.
bool narrowsInBraces(const Token& token, const Outline& outline) {
  if (!token.isIdentifier() || token.isOneOf("nullptr", "NULL", "true", "false")) return false;
  const Token* brace = token.enclosing;
  while (brace != nullptr && brace->is("(") && brace->previous->isOneOf("{", ",")) brace = brace->enclosing;
  if (brace == nullptr || !brace->is("{") || !brace->opensPair()) return false;
  if (token.directive != nullptr) return !brace->partner->previous->isOneOf(";", "}");
  return !brace->partner->previous->is(";") && outline.openedBy(*brace).kind == ScopeKind::Initializer;
}

// `unsigned masks[] = {-1}`, `char bytes[] = {0xff}`
bool narrowsLiteral(const Token& token, const Outline& outline) {
  const bool suspect = token.is("-") || (token.kind == TokenKind::Number && token.text.starts_with("0x"));
  return suspect && token.previous->isOneOf("{", ",") && outline.around(token).kind == ScopeKind::Initializer;
}

bool narrows(const Token& token, const Outline& outline) {
  return token.enclosing != nullptr && (narrowsInBraces(token, outline) || narrowsLiteral(token, outline));
}

bool usesRegister(const Token& token, const Outline& /*outline*/) { return token.is("register"); }

// `x.template call()`
bool omitsTemplateArguments(const Token& token, const Outline& /*outline*/) {
  return token.is("template") && token.previous->isOneOf(".", "->", "::") && !token.next->next->is("<");
}

// `"%"PRIu64`
bool joinsMacroToString(const Token& token, const Outline& /*outline*/) {
  if (token.kind != TokenKind::String) return false;
  return !token.text.ends_with('"') || (token.next->isIdentifier() && token.next->begin == token.end);
}

// A __device__ function that is declared constexpr but can never be constant.
bool promisesConstant(const Token& token, const Outline& /*outline*/) {
  return token.is("constexpr") && (token.previous->is("__device__") || token.next->is("__device__"));
}

}  // namespace

const std::array<Leniency, 5> kLeniencies = {{
    {"c++11-narrowing", narrows},
    {"register", usesRegister},
    {"missing-template-arg-list-after-template-kw", omitsTemplateArguments},
    {"reserved-user-defined-literal", joinsMacroToString},
    {"invalid-constexpr", promisesConstant},
}};

}  // namespace hipshift
