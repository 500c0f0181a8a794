#include "syntax/outline.h"

#include <algorithm>

namespace hipshift {
namespace {

// Bounds the walks back through a statement, which keeps a table of a million numbers linear.
constexpr int kLongestHead = 2000;

bool takesAttributeArguments(const Token& name) {
  return name.isOneOf("__launch_bounds__", "__attribute__", "__declspec", "alignas", "__align__", "decltype",
                      "noexcept", "throw", "__builtin_align__", "__cluster_dims__", "__maxnreg__", "requires");
}

// The brace of `: member{1}` or `= {1}`, which stands within a statement.
bool closesInitializer(const Token& brace) {
  if (!brace.closesPair()) return false;
  const Token& before = *brace.partner->previous;
  return brace.next->isOneOf(",", ")", ".") || (brace.next->is("{") && (before.isIdentifier() || before.is(">")));
}

void readTemplateParameters(const Token& less, const Token& greater, Scope& scope) {
  std::ranges::copy(templateParameterNames(between(less, greater)), std::back_inserter(scope.templateParameters));
  scope.inTemplate |= !scope.templateParameters.empty();
}

// What stands in a head outside brackets.
struct HeadFacts {
  const Token* keyword = nullptr;  // namespace, enum, struct, class or union, if no parameter list follows it
  const Token* parameters = nullptr;
  const Token* name = nullptr;
  bool assigns = false;
  bool initializesMembers = false;
  bool hasTrailingReturn = false;
};

HeadFacts readHead(Scope& scope) {
  HeadFacts facts;
  for (const Token* token = scope.head.first; token != nullptr && token < scope.open; token = token->next) {
    if (token->isEnd()) break;
    const bool pastParameters = facts.initializesMembers || facts.hasTrailingReturn;
    if (token->isIdentifier()) {
      scope.isKernel |= token->is("__global__");
      scope.onDevice |= marksDeviceCode(*token);
      if (token->is("operator") && !pastParameters) {
        facts.name = token;
        token = token->next->is("(") ? token->next->next : token->next;
        while (token->next < scope.open && !token->next->isEnd() && !token->next->is("(")) token = token->next;
        facts.parameters = token->next->opensPair() ? token->next : nullptr;
        facts.keyword = nullptr;
        if (facts.parameters != nullptr) token = facts.parameters->partner;
      } else if (token->isOneOf("namespace", "enum", "struct", "class", "union") && !token->previous->is("enum")) {
        facts.keyword = token;
      } else if (const Token* close = token->next->is("<") ? closingAngle(*token->next) : nullptr) {
        if (token->is("template")) readTemplateParameters(*token->next, *close, scope);
        if (close < scope.open) token = close;
      }
    } else if (token->opensPair()) {
      const Token* name = token->previous;
      if (const Token* less = name->isOneOf(">", ">>") ? openingAngle(*name) : nullptr) name = less->previous;
      const bool isClassAttribute = name->previous == facts.keyword && token->partner->next->isIdentifier();
      if (token->is("(") && !pastParameters && !takesAttributeArguments(*name) && !isClassAttribute) {
        facts.parameters = token;
        facts.name = name;
        facts.keyword = nullptr;
      }
      token = token->partner;
    } else if (token->is("=")) {
      facts.assigns = true;
    } else if (facts.parameters != nullptr && facts.keyword == nullptr) {
      facts.initializesMembers |= token->is(":");
      facts.hasTrailingReturn |= token->is("->");
    }
  }
  return facts;
}

const Token* nameAfter(const Token& keyword, const Token& brace) {
  const Token* name = nullptr;
  for (const Token* token = keyword.next; token < &brace && !token->isEnd() && !token->isOneOf(":", "<");
       token = token->opensPair() ? token->partner->next : token->next) {
    if (token->isIdentifier() && !token->isOneOf("class", "struct", "final")) name = token;
  }
  return name;
}

ScopeKind classify(Scope& scope, const HeadFacts& facts) {
  const Token& before = *scope.open->previous;
  if (facts.keyword != nullptr && !facts.assigns) {
    scope.name = nameAfter(*facts.keyword, *scope.open);
    if (facts.keyword->is("namespace")) return ScopeKind::Namespace;
    return facts.keyword->is("enum") ? ScopeKind::Enum : ScopeKind::Class;
  }
  if (before.kind == TokenKind::String && before.previous->is("extern")) return ScopeKind::Linkage;

  const bool inParentheses = scope.open->enclosing != nullptr && !scope.open->enclosing->is("{");
  const bool amongDeclarations = scope.parent->kind <= ScopeKind::Class && !inParentheses;
  if (amongDeclarations && facts.parameters != nullptr && !facts.assigns) {
    if (facts.initializesMembers && !before.isOneOf(")", "}", "...")) return ScopeKind::Initializer;
    scope.name = facts.name;
    scope.parameters = facts.parameters;
    return ScopeKind::Function;
  }
  if (before.is("]")) {
    return before.closesPair() && before.partner->previous->isOneOf("(", ",", "=", "return") ? ScopeKind::Block
                                                                                             : ScopeKind::Initializer;
  }
  const bool startsStatement = before.isOneOf(";", "{", "}", ":") && scope.parent->kind != ScopeKind::Initializer;
  const bool isLambda = facts.hasTrailingReturn && facts.name != nullptr && facts.name->is("]");
  return startsStatement || isLambda || before.isOneOf(")", "else", "do", "try", "mutable", "noexcept", "__device__")
             ? ScopeKind::Block
             : ScopeKind::Initializer;
}

}  // namespace

bool marksDeviceCode(const Token& token) {
  return token.isOneOf("__device__", "__global__") ||
         (token.text.find("DEVICE") != std::string_view::npos && !token.next->isOneOf("(", ",", ")", ">"));
}

const Token& statementStart(const Token& token) {
  const Token* start = &token;
  const bool inList = token.enclosing != nullptr && !token.enclosing->is("{");
  for (int steps = 0; steps < kLongestHead; ++steps) {
    const Token* before = start->previous;
    if (before->isEnd() || before->is(";") || before->opensPair() || before->is("{") || (inList && before->is(",")))
      break;
    if (before->is("}") && !closesInitializer(*before)) break;
    if (before->is(":") && before->previous->isOneOf("public", "private", "protected")) break;
    start = before->closesPair() ? before->partner : before;
  }
  return *start;
}

Outline::Outline(const SourceFile& file) {
  for (const Token& token : file.tokens()) {
    if (token.directive != nullptr || !token.is("{")) continue;
    const Scope& parent = around(token);
    Scope& scope = scopes_.emplace_back(Scope{.kind = ScopeKind::Initializer,
                                              .parent = &parent,
                                              .function = parent.function,
                                              .open = &token,
                                              .onDevice = parent.onDevice,
                                              .inTemplate = parent.inTemplate});
    if (token.previous->isOneOf(",", "=") || (parent.kind == ScopeKind::Initializer && token.previous->is("{")))
      continue;
    const Token& start = statementStart(token);
    if (&start != &token) scope.head = {&start, token.previous};
    scope.kind = classify(scope, readHead(scope));
    if (scope.kind == ScopeKind::Function) scope.function = &scope;
    if (scope.kind != ScopeKind::Function) scope.isKernel = false;
    if (scope.kind <= ScopeKind::Enum) scope.onDevice = parent.onDevice;
  }
}

const Scope& Outline::openedBy(const Token& brace) const {
  const auto found = std::ranges::lower_bound(scopes_, &brace, {}, &Scope::open);
  return found != scopes_.end() && found->open == &brace ? *found : file_;
}

const Scope& Outline::around(const Token& token) const {
  const Token* open = token.enclosing;
  for (int steps = 0; open != nullptr && !open->is("{") && steps < kLongestHead; ++steps) open = open->enclosing;
  return open != nullptr ? openedBy(*open) : file_;
}

std::vector<std::string_view> templateParameterNames(TokenSpan parameters) {
  std::vector<std::string_view> names;
  for (const TokenSpan parameter : splitAtCommas(parameters)) {
    const Token* name = nullptr;
    for (const Token& token : parameter) {
      if (token.is("=")) break;
      if (token.isIdentifier()) name = &token;
    }
    if (name != nullptr) names.push_back(name->text);
  }
  return names;
}

bool namesTemplateParameter(const Token& token, const Outline& outline) {
  for (const Scope* scope = &outline.around(token); scope != nullptr; scope = scope->parent) {
    if (std::ranges::find(scope->templateParameters, token.text) != scope->templateParameters.end()) return true;
  }
  return false;
}

std::string namespaceAround(const Scope& scope) {
  std::string path;
  for (const Scope* outer = &scope; outer != nullptr; outer = outer->parent) {
    if (outer->kind != ScopeKind::Namespace || outer->name == nullptr) continue;
    for (const Token* name = outer->name;; name = name->previous->previous) {
      path.insert(0, std::string(name->text) + (path.empty() ? "" : "::"));
      if (!name->previous->is("::")) break;
    }
  }
  return path;
}

}  // namespace hipshift
