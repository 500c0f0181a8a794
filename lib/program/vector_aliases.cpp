#include "program/vector_aliases.h"

#include <algorithm>

#include "program/expression.h"
#include "program/program.h"

namespace hipshift {
namespace {

// What a type leans on is the name of another alias, or one of these.
constexpr std::string_view kVector = "(vector)";
constexpr std::string_view kDependent = "(dependent)";

bool mayEndScopeName(const Token& token) {
  return token.isOneOf(">", ">>") ||
         (token.isIdentifier() &&
          !token.isOneOf("const", "constexpr", "volatile", "static", "return", "else", "new", "typedef", "typename"));
}

std::string_view basisOf(TokenSpan type, const Outline& outline) {
  if (type.first->is("typename") || type.last->is(")")) return kDependent;
  if (type.last->isOneOf(">", ">>")) {
    const std::string_view name = openingAngle(*type.last)->previous->text;
    const bool transformsType = name == "conditional_t" || name == "decay_t" || name.starts_with("remove_");
    return transformsType ? kDependent : name;
  }
  if (isVectorType(*type.last)) return kVector;
  return namesTemplateParameter(*type.first, outline) ? kDependent : type.last->text;
}

Vectorness follow(std::string_view basis, const Program& program, std::vector<std::string_view>& seen) {
  constexpr size_t kMostAliases = 64;
  if (basis == kVector) return Vectorness::ByAlias;
  if (basis == kDependent || seen.size() == kMostAliases) return Vectorness::IfInstantiatedSo;
  if (std::ranges::find(seen, basis) != seen.end()) return Vectorness::Never;
  seen.push_back(basis);
  Vectorness found = Vectorness::Never;
  for (const VisibleFact& alias : program.facts(basis, NameRole::TypeAlias))
    found = std::max(found, follow(alias.fact->detail, program, seen));
  return found;
}

// The last token of the statement that `first` starts or stands in; null if it defines a class or is very long.
const Token* lastOfStatement(const Token& first) {
  constexpr int kLongest = 256;
  const Token* last = &first;
  for (int steps = 0; !last->next->is(";"); ++steps, last = last->next) {
    if (steps == kLongest || last->isEnd() || last->is("{")) return nullptr;
  }
  return last;
}

}  // namespace

TokenSpan typeEndingAt(const Token& last) {
  constexpr int kMostScopes = 32;
  const Token* first = &last;
  for (int scopes = 0; scopes < kMostScopes; ++scopes) {
    if (first->is(")")) {
      if (!first->closesPair() || !first->partner->previous->is("decltype") || first->previous->is("auto")) return {};
      first = first->partner->previous;
    } else if (first->isOneOf(">", ">>")) {
      const Token* less = openingAngle(*first);
      if (less == nullptr) return {};
      first = less->previous;
    }
    if (!first->isIdentifier()) return {};
    if (first->previous->is("template")) first = first->previous;
    if (first->previous->is("::")) first = first->previous;
    if (!first->is("::") || !(mayEndScopeName(*first->previous) || first->previous->is(")")))
      return {first->previous->is("typename") ? first->previous : first, &last};
    first = first->previous;
  }
  return {};
}

std::optional<NameFact> vectorAliasAt(const Token& token, const Outline& outline) {
  const Token* name = nullptr;
  TokenSpan type;
  if (macroAround(token) == &token) {
    name = &token;
    if (token.next->next->isEnd() && isVectorType(*token.next)) type = {token.next, token.next};
  } else if (token.is("typedef") || (token.is("using") && token.next->next->is("="))) {
    const Token* last = lastOfStatement(token);
    if (last == nullptr) return std::nullopt;
    name = token.is("using") ? token.next : last;
    type = typeEndingAt(token.is("using") ? *last : *last->previous);
  }
  if (type.empty() || !name->isIdentifier()) return std::nullopt;
  // An alias template's parameters belong to no scope.
  const bool isTemplate = token.is("using") && token.previous->isOneOf(">", ">>");
  const bool namesOwnParameter = isTemplate && type.first == type.last && !isVectorType(*type.last);
  return NameFact{std::string(name->text), NameRole::TypeAlias, name->begin,
                  std::string(namesOwnParameter ? kDependent : basisOf(type, outline))};
}

Vectorness vectornessOf(TokenSpan type, const Outline& outline, const Program& program) {
  std::vector<std::string_view> seen;
  return follow(basisOf(type, outline), program, seen);
}

}  // namespace hipshift
