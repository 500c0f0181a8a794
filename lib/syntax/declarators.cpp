#include "syntax/declarators.h"

namespace hipshift {
namespace {

const Token* skipSpecifiers(const Token* token) {
  for (;; token = token->next) {
    if (token->isOneOf("__attribute__", "__declspec", "alignas", "__align__") && token->next->opensPair()) {
      token = token->next->partner;
    } else if (token->is("[") && token->next->is("[") && token->opensPair()) {
      token = token->partner;
    } else if (!token->isOneOf("const", "volatile", "static", "constexpr", "__device__", "__constant__")) {
      return token;
    }
  }
}

bool endsDeclaration(const Token& token) { return token.isEnd() || token.is(";"); }

// Notes the object that `first` names, if any. Returns where to look on for a comma; null if this is no declarator.
const Token* readDeclarator(const Token& first, std::vector<Declarator>& objects) {
  if (first.isOneOf("*", "&", "&&")) return &first;
  if (!first.isIdentifier()) return nullptr;
  Declarator object{.name = &first};
  const Token* token = skipSpecifiers(first.next);
  for (; token->is("[") && token->opensPair(); token = skipSpecifiers(token->partner->next)) ++object.rank;
  if (token->is("(")) return token->opensPair() && token->partner->next->is(",") ? token : nullptr;
  if (!token->isOneOf("=", "{", ",") && !endsDeclaration(*token)) return nullptr;
  const Token& open = token->is("=") ? *token->next : *token;
  if (open.is("{") && open.opensPair()) object.braces = &open;
  objects.push_back(object);
  return token;
}

}  // namespace

std::vector<Declarator> objectsDeclaredWith(TokenSpan type) {
  std::vector<Declarator> objects;
  const Token* token = readDeclarator(*skipSpecifiers(type.last->next), objects);
  // A list of parameters, and a product such as `n = N * 2`, have no more declarators of this type.
  const Token& before = *type.first->previous;
  const bool startsStatement =
      before.isEnd() || before.isIdentifier() || before.isOneOf(";", "{", "}", "(", ")", "]", ":");
  if (token == nullptr || !startsStatement) return objects;
  const size_t ofFirst = objects.size();
  for (;;) {
    while (!token->is(",") && !endsDeclaration(*token) && !token->closesPair()) token = endOfGroup(*token).next;
    if (!token->is(",")) break;
    const Token* rest = readDeclarator(*token->next, objects);
    token = rest != nullptr ? rest : token->next;
  }
  if (!endsDeclaration(*token)) objects.resize(ofFirst);
  return objects;
}

const Token* bracesOfTemporary(TokenSpan type) {
  const Token* token = type.last->next;
  if (token->is(")") && token->partner == type.first->previous) {
    const Token& before = *token->partner->previous;
    if (before.isIdentifier() && !before.is("return")) return nullptr;
    token = token->next;
  }
  return token->is("{") && token->opensPair() ? token : nullptr;
}

const Token& endOfGroup(const Token& token) {
  if (token.opensPair()) return *token.partner;
  const Token* close = token.is("<") && token.previous->isIdentifier() ? closingAngle(token) : nullptr;
  return close != nullptr ? *close : token;
}

}  // namespace hipshift
