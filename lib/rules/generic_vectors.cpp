// Where a vector type is not spelt out, as in `T sum = {0}` and `auto [x, y] = point`, the compiler must decide whether
// the code treats one of HIP's classes as an aggregate. Only files that name a vector type get this help.
#include <fmt/core.h>

#include <algorithm>

#include "program/expression.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr std::string_view kHeader = "hipshift/vector_templates.h";

bool isTypeArgument(const Token& type) {
  return type.previous->isOneOf("<", ",", "=", "typedef") &&
         (type.next->isOneOf(">", ">>", ",", ";") || type.previous->is("typedef")) &&
         !type.previous->previous->text.ends_with("_cast");
}

bool holdsOneValue(const Token& open) {
  const TokenSpan value = inside(open);
  constexpr int kLongest = 32;
  if (value.empty() || open.partner - &open > kLongest || value.first->is("hipshift")) return false;
  return std::ranges::none_of(value,
                              [&](const Token& token) {
                                return token.isOneOf("{", ";", "...") || (token.enclosing == &open && token.is(",")) ||
                                       (token.looksLikeMacro() && &token == value.last && &token == value.first) ||
                                       token.next != &token + 1;
                              }) &&
         !value.first->is(".");
}

}  // namespace

void supportGenericVectors(RuleContext& context) {
  bool namesVector = false;
  bool passesVector = false;
  for (const Token& token : context.file().tokens()) {
    if (!token.isIdentifier() || (lanesOfType(token) == 0 && !isComplexType(token))) continue;
    namesVector = true;
    passesVector |= isTypeArgument(token);
  }
  if (!namesVector) return;
  std::set<std::string_view> dependentAliases;
  for (const Token& token : context.file().code()) {
    if (token.is("[") && (token.previous->is("auto") ||
                          (token.previous->isOneOf("&", "&&") && token.previous->previous->isOneOf("auto", "const")))) {
      if (context.isCudaCode(token)) context.need(token, kHeader);
    }
    if (!passesVector || !token.isIdentifier() || token.previous->isOneOf("::", ".", "->")) continue;
    if (token.previous->is("using") && token.next->is("=") && token.next->next->is("typename"))
      dependentAliases.insert(token.text);
    const Token* open = initializerAfter(token);
    if (open == nullptr || !holdsOneValue(*open)) continue;
    const Scope& scope = context.outline().around(token);
    if (!scope.onDevice || scope.function == nullptr || !context.isCudaCode(token)) continue;
    if (!dependentAliases.contains(token.text) && !namesTemplateParameter(token, context.outline())) continue;
    context.insertAfter(*open, fmt::format("hipshift::firstOf<{}>(", token.text));
    context.insertAfter(*open->partner->previous, ")");
    context.need(token, kHeader);
  }
}

}  // namespace hipshift
