#include "program/leniencies.h"

namespace hipshift {
namespace {

// Whether `{a, b}`, `{-1}` or `{0xff}` narrows depends on types from headers that may be absent. Braces that end in a
// statement or another brace are no such list.
bool narrows(const Token& close) {
  if (!close.is("}") || !close.closesPair() || close.previous->isOneOf(";", "{")) return false;
  const Token& before = *close.partner->previous;
  if (before.is("enum") || before.previous->is("enum") || before.previous->previous->is("enum")) return false;
  if (close.previous->is("}") && !before.isOneOf("=", ",", "{", "(", "return")) return false;
  for (const Token* token = close.partner->next; token < &close && !token->isEnd(); token = token->next) {
    if (token->is("{") && token->opensPair()) token = token->partner;
    const bool isName = token->isIdentifier() && !token->isOneOf("nullptr", "NULL", "true", "false");
    if (isName || token->is("-") || token->text.starts_with("0x")) return true;
  }
  return false;
}

bool usesRegister(const Token& token) { return token.is("register"); }

// `x.template call()`
bool omitsTemplateArguments(const Token& token) {
  return token.is("template") && token.previous->isOneOf(".", "->", "::") && !token.next->next->is("<");
}

// `"%"PRIu64`
bool joinsMacroToString(const Token& token) {
  if (token.kind != TokenKind::String) return false;
  return !token.text.ends_with('"') || (token.next->isIdentifier() && token.next->begin == token.end);
}

// A __device__ function that is declared constexpr but can never be constant.
bool promisesConstant(const Token& token) {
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
