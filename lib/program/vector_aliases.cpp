#include "program/vector_aliases.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "program/expression.h"
#include "program/program.h"
#include "syntax/declarators.h"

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

// In a default argument or a variable template, no scope holds the template's parameters. What is never evaluated
// does not count: a signature must read alike in every file.
bool namesParameterOfOwnStatement(const Token& name) {
  const Token* outer = &name;
  for (; outer->enclosing != nullptr && !outer->enclosing->is("{"); outer = outer->enclosing) {
    if (outer->enclosing->previous->isOneOf("decltype", "noexcept", "sizeof")) return false;
  }
  const Token& start = statementStart(*outer);
  if (!start.is("template")) return false;
  return llvm::is_contained(templateParameterNames(between(*start.next, endOfGroup(*start.next))), name.text);
}

std::string_view basisOf(TokenSpan type, const Outline& outline) {
  if (type.first->is("typename") || type.last->is(")")) return kDependent;
  if (type.last->isOneOf(">", ">>")) {
    const std::string_view name = openingAngle(*type.last)->previous->text;
    const bool transformsType = name == "conditional_t" || name == "decay_t" || name.starts_with("remove_");
    return transformsType ? kDependent : name;
  }
  if (isVectorType(*type.last)) return kVector;
  const bool amongDeclarations = outline.around(*type.first).kind <= ScopeKind::Class;
  const bool isDependent =
      namesTemplateParameter(*type.first, outline) || (amongDeclarations && namesParameterOfOwnStatement(*type.first));
  return isDependent ? kDependent : type.last->text;
}

NameFact aliasFact(std::string name, const Token& at, std::string_view basis) {
  return {std::move(name), NameRole::TypeAlias, at.begin, std::string(basis)};
}

// A fact for each name that these statements declare, other than in nested brackets.
std::vector<NameFact> factsOfDeclarators(TokenSpan statements, const std::string& prefix, const Outline& outline) {
  std::vector<NameFact> facts;
  if (statements.empty()) return facts;
  for (const Token* token = statements.first; !token->isEnd() && token <= statements.last; token = token->next) {
    token = &endOfGroup(*token);
    const TokenSpan type = typeEndingAt(*token);
    const bool isScalar = sizeOfType(type) && !isVectorType(*token);
    if (type.empty() || isScalar || token->isOneOf("const", "using")) continue;
    for (const Declarator& object : objectsDeclaredWith(type))
      facts.push_back(aliasFact(prefix + std::string(object.name->text), *object.name, basisOf(type, outline)));
  }
  return facts;
}

std::string memberPrefix(const Token& owner) { return std::string(owner.text) + "::"; }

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

std::vector<NameFact> vectorAliasesAt(const Token& token, const Outline& outline) {
  if (macroAround(token) == &token) {
    const TokenSpan type = typeEndingAt(*token.directive->operands.last);
    if (type.first != token.next) return {};
    return {aliasFact(std::string(token.text), token, basisOf(type, outline))};
  }
  const bool isUsing = token.is("using") && token.next->isIdentifier() && token.next->next->is("=");
  const Token* last = isUsing || token.is("typedef") ? lastOfStatement(token) : nullptr;
  if (last == nullptr) return {};
  if (!isUsing) return factsOfDeclarators({token.next, last}, "", outline);
  while (last->isOneOf("const", "volatile")) last = last->previous;
  const TokenSpan type = typeEndingAt(*last);
  if (type.empty()) return {};
  return {aliasFact(std::string(token.next->text), *token.next, basisOf(type, outline))};
}

std::vector<NameFact> vectorMembersOf(const Scope& type, const Outline& outline) {
  // The members of an unnamed union belong to the class around it.
  const Scope* owner = &type;
  while (owner->kind == ScopeKind::Class && owner->name == nullptr) owner = owner->parent;
  if (owner->kind != ScopeKind::Class) return {};
  return factsOfDeclarators(inside(*type.open), memberPrefix(*owner->name), outline);
}

Vectorness vectornessOf(TokenSpan type, const Outline& outline, const Program& program) {
  std::vector<std::string_view> seen;
  return follow(basisOf(type, outline), program, seen);
}

Vectorness vectornessOfMember(const Token& owner, const Token& member, const Program& program) {
  const std::string name = memberPrefix(owner) + std::string(member.text);
  std::vector<std::string_view> seen;
  return follow(name, program, seen);
}

}  // namespace hipshift
