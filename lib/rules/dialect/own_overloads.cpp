// HIP has more operators and functions on half, and more atomic functions, than CUDA. A program that defines its own
// would clash with them or lose to them; <hipshift/language/overload.h> lets it win.
#include <fmt/core.h>

#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr std::string_view kPrefer = "HIPSHIFT_PREFER";

bool hasBuiltInOperators(const Token& type) {
  return type.isOneOf("half", "__half", "half2", "__half2", "nv_bfloat16", "__nv_bfloat16", "nv_bfloat162",
                      "__nv_bfloat162");
}

class OwnOverloads {
 public:
  explicit OwnOverloads(RuleContext& context) : context_(context) {}

  void run() {
    for (const Token& token : context_.file().tokens()) {
      if (!token.isIdentifier()) continue;
      if (token.is("typedef") || token.is("using")) noteAlias(token);
      if (token.is("operator") && token.next->next->is("(") && token.next->next->opensPair()) {
        visitOperator(token);
      } else if (token.next->is("(") && token.directive == nullptr && context_.mappings().mentions(token.text)) {
        visitFunction(token);
      }
    }
  }

 private:
  void noteAlias(const Token& keyword) {
    const bool isUsing = keyword.is("using");
    const Token& type = isUsing ? *keyword.next->next->next : *keyword.next;
    const Token& name = isUsing ? *keyword.next : *type.next;
    if (isToolkitType(type) && (isUsing ? type : name).next->is(";")) aliases_.insert(name.text);
  }
  [[nodiscard]] bool isToolkitType(const Token& type) const {
    return hasBuiltInOperators(type) || aliases_.contains(type.text);
  }

  // The first token of the declaration, if it is a plain function outside any class.
  [[nodiscard]] const Token* startOfFreeFunction(const Token& name) const {
    if (!context_.outline().around(name).isNamespaceLevel() || name.previous->isOneOf("::", ".", "->")) return nullptr;
    const Token* start = &statementStart(name);
    if (const Token* macro = macroAround(name); macro != nullptr && start <= macro) {
      start = (macroParameters(*macro) != nullptr ? macroParameters(*macro)->partner : macro)->next;
    }
    if (start->is("extern") && start->next->kind == TokenKind::String) start = start->next->next;
    const TokenSpan head{start, &name};
    return start >= &name || head.mentions("template", "friend", "=", kPrefer) || !context_.isCudaCode(name) ? nullptr
                                                                                                             : start;
  }

  // The attribute changes the symbol's name, so a function that a host compiler may define or call must not get it.
  void prefer(const Token& start, const Token& name) {
    const TokenSpan head{&start, &name};
    const bool staysInHip = std::ranges::any_of(head, marksDeviceCode) || head.mentions("inline", "static") ||
                            context_.program().file().path.ends_with(".cu") ||
                            std::ranges::any_of(head, &Token::looksLikeMacro);
    if (!staysInHip) return;
    context_.insertBefore(start, fmt::format("{} ", kPrefer));
    context_.need(name, "hipshift/language/overload.h");
  }

  void visitFunction(const Token& name) {
    const Entry* entry = context_.mappings().find(name.text, context_.situationAt(name));
    if (entry == nullptr || entry->hip != entry->cuda || !declarationAt(name, context_.outline())) return;
    const Token* start = startOfFreeFunction(name);
    if (start != nullptr && std::ranges::any_of(TokenSpan{start, &name}, marksDeviceCode)) prefer(*start, name);
  }

  [[nodiscard]] bool isUsedWithToolkitType(const Token& macro) const {
    return std::ranges::any_of(context_.file().code(), [&](const Token& use) {
      return use.is(macro.text) &&
             std::ranges::any_of(inside(*use.next), [&](const Token& argument) { return isToolkitType(argument); });
    });
  }

  void visitOperator(const Token& keyword) {
    const Token& open = *keyword.next->next;
    const Token* macro = macroAround(keyword);
    const Token* start = keyword.enclosing == nullptr || macro == nullptr ? startOfFreeFunction(keyword) : nullptr;
    if (start == nullptr) return;
    const bool takesToolkitType =
        std::ranges::any_of(inside(open), [&](const Token& token) { return isToolkitType(token); });
    if (!takesToolkitType && (macro == nullptr || !isUsedWithToolkitType(*macro))) return;
    if (inside(open).mentions("ostream", "istream")) return;
    prefer(*start, keyword);
  }

  RuleContext& context_;
  std::set<std::string_view> aliases_;  // of toolkit types
};

}  // namespace

void preferOwnOverloads(RuleContext& context) { OwnOverloads(context).run(); }

}  // namespace hipshift
