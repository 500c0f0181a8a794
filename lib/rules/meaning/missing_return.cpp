// Under nvcc, a device function that ends without returning its value just returns. Clang takes that end as
// unreachable and deletes the code that leads to it, callers included.
#include <fmt/core.h>

#include <algorithm>

#include "program/expression.h"
#include "rules/rules.h"
#include "syntax/statements.h"

namespace hipshift {
namespace {

bool reachesItsEnd(const Statement& statement) {
  if (statement.tokens.first->isOneOf("return", "throw", "goto", "__builtin_unreachable", "__trap")) return false;
  if (statement.is("if"))
    return statement.children.size() < 2 || std::ranges::any_of(statement.children, reachesItsEnd);
  if (statement.is("{")) return std::ranges::all_of(statement.children, reachesItsEnd);
  const std::string condition = spelling(statement.condition);
  if (statement.isLoop() && (condition == "true" || condition == "1" || condition == ";;"))
    return statement.tokens.mentions("break");
  return !statement.is("switch") || !statement.tokens.mentions("default") || statement.tokens.mentions("break");
}

// The statement that returns some value of the function's type; empty if that type may be void or a reference.
std::string returnFor(const Scope& function) {
  const Token* type = function.name->previous;
  if (type->isOneOf("*", "int", "unsigned", "long", "short", "char", "bool", "float", "double")) return "return {};";
  while (type->isOneOf("inline", "__inline__", "__forceinline__", "__noinline__", "__device__", "__host__", "static",
                       "const"))
    type = type->previous;
  if (type < function.head.first || !type->isIdentifier() || type->previous->is("::") ||
      type->isOneOf("void", "auto", "explicit", "constexpr"))
    return {};
  const auto& parameters = function.templateParameters;
  if (type->looksLikeMacro() && std::ranges::find(parameters, type->text) == parameters.end()) return {};
  // This spelling also holds where a template parameter is void.
  return fmt::format("return {}();", type->text);
}

}  // namespace

void addMissingReturns(RuleContext& context) {
  for (const Scope& scope : context.outline().scopes()) {
    if (scope.kind != ScopeKind::Function || !scope.onDevice || scope.isKernel || !scope.open->opensPair()) continue;
    if (scope.name == nullptr || !scope.name->isIdentifier() || !context.isCudaCode(*scope.open)) continue;
    if (scope.parent->name != nullptr && scope.parent->name->is(scope.name->text)) continue;  // a constructor
    std::string statement = returnFor(scope);
    if (statement.empty() || !reachesItsEnd(Body(*scope.open).block())) continue;
    // A class may have no default constructor; where the function returns elsewhere, its end may never be reached.
    const bool isScalar = statement == "return {};";
    if (!isScalar && inside(*scope.open).mentions("return") &&
        !sizeOfType({scope.name->previous, scope.name->previous}))
      continue;
    if (!isScalar && std::ranges::any_of(inside(*scope.open), [](const Token& token) {
          return token.looksLikeMacro() && token.text.find("RETURN") != std::string_view::npos;
        }))
      continue;
    const Token& close = *scope.open->partner;
    context.insertBefore(close,
                         context.rewritten({scope.name->previous, scope.name->previous}) == scope.name->previous->text
                             ? statement + ' '
                             : "return {}; ");
  }
}

}  // namespace hipshift
