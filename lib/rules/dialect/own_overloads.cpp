// HIP defines operators on the vector types, and more atomic and half functions than CUDA. A program that defines
// its own would clash with them or lose to them; <hipshift/language/overload.h> and <hipshift/types/scalar_operators.h>
// let it win.
#include <fmt/core.h>

#include <algorithm>

#include "program/expression.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

constexpr std::string_view kPrefer = "HIPSHIFT_PREFER";

bool hasBuiltInOperators(const Token& type) {
  return isVectorType(type) || type.isOneOf("half", "__half", "nv_bfloat16", "__nv_bfloat16");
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
    for (const auto& [signature, forwarders] : forwarders_) {
      // With several scalar overloads, the program has chosen among the types itself.
      if (forwarders.size() != 1 || forwarders.front().second.empty()) continue;
      context_.insertAfter(*forwarders.front().first, forwarders.front().second);
      context_.need(*forwarders.front().first, "hipshift/types/scalar_operators.h");
    }
  }

 private:
  void noteAlias(const Token& keyword) {
    const bool isUsing = keyword.is("using");
    const Token& type = isUsing ? *keyword.next->next->next : *keyword.next;
    const Token& name = isUsing ? *keyword.next : *type.next;
    if (isToolkitType(type) && (isUsing ? type : name).next->is(";")) aliases_[name.text] = lanes(type);
  }
  [[nodiscard]] bool isToolkitType(const Token& type) const {
    return hasBuiltInOperators(type) || aliases_.contains(type.text);
  }
  [[nodiscard]] int lanes(const Token& type) const {
    return aliases_.contains(type.text) ? aliases_.at(type.text) : lanesOfType(type);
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
      return use.is(macro.text) && std::ranges::any_of(inside(*use.next), [&](const Token& argument) {
               return isToolkitType(argument) ||
                      (macro.directive->operands.mentions("##") && sizeOfType({&argument, &argument}));
             });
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
    if (macro == nullptr && open.partner->next->is("{") && open.partner->next->opensPair())
      planForwarder(keyword, open);
  }

  void planForwarder(const Token& keyword, const Token& open) {
    const auto parameters = splitAtCommas(inside(open));
    if (parameters.size() != 2 || parameters[0].first == parameters[0].last ||
        parameters[1].first == parameters[1].last)
      return;
    const auto typeOf = [](TokenSpan parameter) -> const Token& {
      const Token* type = parameter.last->previous;
      while (type->isOneOf("&", "const")) type = type->previous;
      return *type;
    };
    const bool scalarOnRight = lanes(typeOf(parameters[0])) > 0;
    const TokenSpan vector = parameters[scalarOnRight ? 0 : 1];
    const TokenSpan scalar = parameters[scalarOnRight ? 1 : 0];
    const Token& scalarType = typeOf(scalar);
    if (lanes(typeOf(vector)) == 0 || isToolkitType(scalarType) || !sizeOfType({&scalarType, &scalarType})) return;

    const Token& body = *open.partner->next;
    const std::string_view operation = keyword.next->text;
    const auto uses = std::ranges::count_if(inside(body), [&](const Token& token) {
      const auto applies = [&](const Token& neighbour) { return neighbour.is(operation); };
      return token.is(scalar.last->text) && (applies(*token.previous) || applies(*token.next));
    });
    std::string forwarder;
    if (uses != lanes(typeOf(vector))) {  // otherwise it means what HIP's does
      const std::string vectorText = context_.rewritten({vector.first, vector.last->previous});
      forwarder = scalarOnRight
                      ? fmt::format(" HIPSHIFT_SCALAR_ON_RIGHT({}, {}, {})", operation, vectorText, scalarType.text)
                      : fmt::format(" HIPSHIFT_SCALAR_ON_LEFT({}, {}, {})", operation, scalarType.text, vectorText);
    }
    forwarders_[fmt::format("{} {} {}", operation, typeOf(vector).text, scalarOnRight)].emplace_back(body.partner,
                                                                                                     forwarder);
  }

  RuleContext& context_;
  std::map<std::string_view, int> aliases_;  // of toolkit types, with their lanes
  std::map<std::string, std::vector<std::pair<const Token*, std::string>>> forwarders_;
};

}  // namespace

void preferOwnOverloads(RuleContext& context) { OwnOverloads(context).run(); }

}  // namespace hipshift
