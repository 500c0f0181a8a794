#include "syntax/declarations.h"

#include <algorithm>
#include <limits>

namespace hipshift {
namespace {

constexpr uint32_t kEndOfFile = std::numeric_limits<uint32_t>::max();

bool isQualifier(const Token& token) { return token.isOneOf("const", "volatile", "__restrict__", "__restrict"); }

// Words after which a name is used, not declared.
bool cannotEndType(const Token& word) {
  return word.isOneOf("return", "case", "else", "do", "new", "delete", "throw", "sizeof", "goto", "operator", "and",
                      "or", "not", "co_return", "typedef", "static", "extern", "inline", "constexpr", "typename",
                      "using", "public", "private", "protected", "virtual", "explicit", "friend", "template", "struct",
                      "class", "union", "enum", "namespace", "__device__", "__host__", "__shared__");
}

// Where a macro's body starts, the words before it are no part of the code.
bool isBeforeMacroBody(const Token& token) {
  const Token* name = macroAround(token);
  if (name == nullptr) return false;
  const Token* parameters = macroParameters(*name);
  return &token <= (parameters != nullptr ? parameters->partner : name);
}

bool isParameterList(const Token& open, const Outline& outline) {
  if (!open.is("(") || !open.opensPair()) return false;
  if (open.previous->isOneOf("]", "catch", "__device__")) return true;
  if (open.directive != nullptr) return open.partner->next->is("{") && !open.previous->isOneOf("if", "while", "switch");
  if (outline.around(open).kind > ScopeKind::Class) return false;
  return (open.enclosing == nullptr || open.enclosing->is("{")) && !open.previous->isOneOf("=", "static_assert");
}

// Whether the tokens before `name` end a type, as in `const Foo<int>* name`.
bool followsType(const Token& name, const Outline& outline) {
  const Token* before = name.previous;
  bool throughPointer = false;
  for (; before->isOneOf("*", "&", "&&") || isQualifier(*before); before = before->previous) {
    throughPointer |= !isQualifier(*before);
  }
  const bool throughAngle = before->isOneOf(">", ">>");
  if (throughAngle) {
    before = openingAngle(*before);
    if (before == nullptr) return false;
    before = before->previous;
  }
  if (!before->isIdentifier() || cannotEndType(*before) || isBeforeMacroBody(*before)) return false;
  if (!throughPointer && !throughAngle) return true;

  // `a * name` and `a < b > name` declare only where a declaration can start.
  while (before->previous->is("::") && before->previous->previous->isIdentifier()) before = before->previous->previous;
  const Token& start = *before->previous;
  if (start.isIdentifier())
    return !start.isOneOf("return", "case", "else", "and", "or", "not") && !isBeforeMacroBody(start);
  if (start.isOneOf("(", ",") && name.enclosing != nullptr) {
    return name.next->isOneOf("=", ":") ? start.is("(") || isParameterList(*name.enclosing, outline)
                                        : isParameterList(*name.enclosing, outline);
  }
  return (start.isEnd() || start.isOneOf(";", "{", "}", ":", ">")) && !name.next->isOneOf("}", ")", ":") &&
         outline.around(name).kind != ScopeKind::Initializer && (&statementStart(name) == before || start.is(">"));
}

// `int first, name;`
bool continuesDeclarators(const Token& name, const Outline& outline) {
  const Token* comma = name.previous;
  while (comma->isOneOf("*", "&")) comma = comma->previous;
  if (!comma->is(",") || (name.enclosing != nullptr && !name.enclosing->is("{"))) return false;
  if (outline.around(name).kind == ScopeKind::Initializer || !name.next->isOneOf("=", ";", ",", "[")) return false;
  for (const Token* token = &statementStart(name); token < comma && !token->isEnd(); token = token->next) {
    if (token->isOneOf("(", "=", ",", "<<<")) return false;
    if (token->isIdentifier() && token->next->isOneOf("=", ",", "[") && followsType(*token, outline)) return true;
  }
  return false;
}

bool isBindingOrCapture(const Token& name) {
  if (name.enclosing == nullptr || !name.enclosing->is("[") || !name.previous->isOneOf("[", ",", "&")) return false;
  const Token* before = name.enclosing->previous;
  if (before->isOneOf("&", "&&")) before = before->previous;
  return before->is("auto") || (name.next->is("=") && before->isOneOf("(", ",", "="));
}

std::optional<DeclarationKind> kindDeclaredAt(const Token& name, const Outline& outline) {
  const Token& before = *name.previous;
  const Token& after = *name.next;
  if (before.isOneOf(".", "->", "::", "##", "#") || after.isOneOf("::", "##")) return std::nullopt;
  if (before.isOneOf("struct", "class", "union", "enum", "namespace", "typename")) {
    const bool isTemplateParameter = before.isOneOf("class", "typename") && after.isOneOf(",", ">");
    const bool declares = after.isOneOf("{", ":", ";", "final", "=") && !before.previous->is("using");
    return declares || isTemplateParameter ? std::optional(DeclarationKind::Type) : std::nullopt;
  }
  if (before.is("using")) return after.is("=") ? std::optional(DeclarationKind::Type) : std::nullopt;
  if (before.isOneOf("{", ",") && outline.around(name).kind == ScopeKind::Enum && name.enclosing->is("{")) {
    return DeclarationKind::Value;
  }
  if (before.is("}") && after.is(";") && before.closesPair()) {
    const Scope& type = outline.openedBy(*before.partner);
    if (type.kind != ScopeKind::Class && type.kind != ScopeKind::Enum) return std::nullopt;
    return type.head.first->is("typedef") ? DeclarationKind::Type : DeclarationKind::Value;
  }
  if (isBindingOrCapture(name)) return DeclarationKind::Value;
  if (!after.isOneOf("(", "=", ";", ",", ")", "[", "{", ":", ">")) return std::nullopt;

  const bool isFunctionPointer = before.is("*") && before.previous->is("(") && after.is(")") && after.next->is("(");
  const Token& declarator = isFunctionPointer ? *before.previous : name;
  if (!followsType(declarator, outline) && !continuesDeclarators(name, outline)) return std::nullopt;
  if (statementStart(declarator).is("typedef")) return DeclarationKind::Type;
  if (!after.is("(")) return DeclarationKind::Value;
  if (outline.around(name).function == nullptr) return DeclarationKind::Function;
  // In a function's body, `WORD call(...)` is more often a macro before a call than a variable.
  return before.looksLikeMacro() ? std::nullopt : std::optional(DeclarationKind::Value);
}

// The end of the statement or definition that starts at `token`.
uint32_t endOfStatement(const Token* token) {
  for (; !token->isEnd() && !token->is(";") && !token->closesPair(); token = token->next) {
    if (!token->opensPair()) continue;
    const bool endsBlock = token->is("{") && !token->partner->next->isOneOf(",", "{", "else");
    token = token->partner;
    if (endsBlock) break;
  }
  return token->isEnd() ? kEndOfFile : token->end;
}

bool isTemplateParameter(const Token& name) {
  const Token& start = statementStart(name);
  const Token* close = start.is("template") && start.next->is("<") ? closingAngle(*start.next) : nullptr;
  return close != nullptr && close > &name;
}

}  // namespace

const Token* initializerAfter(const Token& type) {
  const Token* token = type.next;
  if (token->isIdentifier()) {
    for (token = token->next; token->is("[") && token->opensPair();) token = token->partner->next;
    if (token->is("=")) token = token->next;
  }
  return token->is("{") && token->opensPair() ? token : nullptr;
}

const Token* macroAround(const Token& token) {
  return token.directive != nullptr && token.directive->kind == DirectiveKind::Define ? token.directive->operands.first
                                                                                      : nullptr;
}

const Token* macroParameters(const Token& macroName) {
  const Token* open = macroName.next;
  return open->is("(") && open->begin == macroName.end && open->opensPair() ? open : nullptr;
}

bool isMacroParameter(const Token& token) {
  const Token* name = macroAround(token);
  const Token* open = name != nullptr && name != &token ? macroParameters(*name) : nullptr;
  return open != nullptr && inside(*open).mentions(token.text);
}

std::optional<Declaration> declarationAt(const Token& name, const Outline& outline) {
  if (name.directive != nullptr && (macroAround(name) == nullptr || isBeforeMacroBody(name))) return std::nullopt;
  const auto kind = kindDeclaredAt(name, outline);
  if (!kind) return std::nullopt;
  Declaration declaration{.name = &name, .kind = *kind};

  const Token* bracket = name.enclosing;
  if (bracket != nullptr && name.previous->is("*") && name.previous->previous == bracket) bracket = bracket->enclosing;
  if (name.directive != nullptr) {
    declaration.visibleIn = {name.begin, name.directive->operands.last->end};
    if (bracket == nullptr && *kind != DeclarationKind::Value) declaration.home = Home::Global;
    declaration.mayRepeat = true;
    return declaration;
  }
  if (bracket != nullptr && bracket->is("(") && bracket->opensPair()) {
    declaration.visibleIn = {name.begin, endOfStatement(bracket->partner->next)};
    return declaration;
  }
  if (isTemplateParameter(name)) {
    declaration.visibleIn = {name.begin, endOfStatement(&name)};
    return declaration;
  }

  const Scope* scope = &outline.around(name);
  if (scope->kind == ScopeKind::Enum) {
    if (!scope->head.mentions("class", "struct")) scope = scope->parent;
  }
  const uint32_t end = scope->open != nullptr && scope->open->opensPair() ? scope->open->partner->end : kEndOfFile;
  declaration.visibleIn = {name.begin, end};
  if (scope->kind == ScopeKind::Class || scope->kind == ScopeKind::Enum) {
    declaration.home = Home::Member;
    declaration.visibleIn.begin = scope->open->begin;
  } else if (scope->isNamespaceLevel()) {
    declaration.home = namespaceAround(*scope).empty() ? Home::Global : Home::Namespace;
    const Token* afterParameters = name.next->is("(") && name.next->opensPair() ? name.next->partner->next : name.next;
    declaration.mayRepeat =
        *kind != DeclarationKind::Value && afterParameters->isOneOf(";", "=", ")") && !name.previous->is("}");
  }
  return declaration;
}

}  // namespace hipshift
