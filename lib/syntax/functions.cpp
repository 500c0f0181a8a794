#include "syntax/functions.h"

namespace hipshift {

std::optional<FunctionHead> functionHeadAt(const Token& name, const Outline& outline) {
  if (name.directive != nullptr || (name.enclosing != nullptr && !name.enclosing->is("{"))) return std::nullopt;
  const Token* arguments = name.next->is("<") ? closingAngle(*name.next) : nullptr;
  FunctionHead head{.name = &name, .parameters = arguments != nullptr ? arguments->next : name.next};
  if (!head.parameters->is("(") || !head.parameters->opensPair() || name.text.starts_with("__")) return std::nullopt;
  const Scope& scope = outline.around(name);
  if (scope.kind > ScopeKind::Class) return std::nullopt;

  const Token* first = &statementStart(name);
  while (first->is("template") && first < &name) {
    const Token* close = first->next->is("<") ? closingAngle(*first->next) : nullptr;
    head.isTemplate = close != nullptr && close != first->next->next;
    head.specializes = !head.isTemplate;
    first = close != nullptr ? close->next : first->next;
  }
  head.specifiers = {first, &name};
  if (first > &name || head.specifiers.mentions("=", ":", "typedef", "using", "friend")) return std::nullopt;

  if (name.previous->is("::")) {
    const Token* owner = name.previous->previous;
    if (const Token* open = owner->isOneOf(">", ">>") ? openingAngle(*owner) : nullptr) owner = open->previous;
    head.owner = owner->text;
  } else if (scope.kind == ScopeKind::Class && scope.name != nullptr) {
    head.owner = scope.name->text;
  }
  const Token* after = head.parameters->partner->next;
  while (after->isIdentifier()) after = after->next;
  head.hasBody = !after->is(";");
  return head;
}

std::string parameterTypes(const Token& parameters, const std::function<std::string(const Token&)>& spell) {
  std::string types;
  for (const TokenSpan parameter : splitAtCommas(inside(parameters))) {
    for (const Token& token : parameter) {
      if (token.is("=")) break;
      const bool isName = &token != parameter.first && token.isIdentifier() &&
                          !token.previous->isOneOf("const", "::", "unsigned", "long") &&
                          (&token == parameter.last || token.next->is("="));
      if (!isName) types.append(spell ? spell(token) : std::string(token.text)).push_back(' ');
    }
    types += ',';
  }
  return types;
}

}  // namespace hipshift
