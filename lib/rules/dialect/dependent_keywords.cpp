// nvcc lets `typename` and `template` be left out in templates. Both are allowed wherever the name is a type or a
// template, dependent or not, so this rule only has to be sure of that; dependence just keeps the diff small.
#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

class DependentKeywords {
 public:
  explicit DependentKeywords(RuleContext& context) : context_(context), program_(context.program()) {}

  void run() {
    const Token* end = nullptr;
    for (const Token& token : context_.file().code()) {
      if (end != nullptr && &token > end) {
        end = nullptr;
        dependent_.clear();
      }
      if (token.is("template") && token.next->is("<") && !token.previous->isOneOf(".", "->", "::")) {
        end = std::max(end, enterTemplate(token));
      }
      if (dependent_.empty() || !token.isIdentifier()) continue;
      noteDeclaration(token);
      if (token.previous->isOneOf(".", "->", "::")) {
        if (token.next->is("<")) addTemplate(token);
      } else if (token.next->isOneOf("::", "<")) {
        addTypename(token);
      }
    }
  }

 private:
  // Learns the parameters, and gives the last token of the templated declaration.
  const Token* enterTemplate(const Token& keyword) {
    const Token* close = closingAngle(*keyword.next);
    if (close == nullptr) return nullptr;
    for (const TokenSpan parameter : splitAtCommas(between(*keyword.next, *close))) {
      for (const Token& token : parameter) {
        if (token.isIdentifier() && &token != parameter.first && (&token == parameter.last || token.next->is("="))) {
          dependent_.insert(token.text);
          break;
        }
      }
    }
    const Token* token = close;
    for (; !token->next->isEnd() && !token->is(";"); token = token->next) {
      if (!token->opensPair()) continue;
      const bool isBody = token->is("{") && context_.outline().openedBy(*token).kind != ScopeKind::Initializer;
      token = token->partner;
      if (isBody) break;
    }
    return token;
  }

  [[nodiscard]] bool isDependent(TokenSpan tokens) const {
    return std::ranges::any_of(
        tokens, [&](const Token& token) { return token.isIdentifier() && dependent_.contains(token.text); });
  }

  // A variable or an alias depends on a parameter if its type does.
  void noteDeclaration(const Token& name) {
    if (dependent_.contains(name.text)) return;
    const auto declaration = declarationAt(name, context_.outline());
    if (!declaration || declaration->kind == DeclarationKind::Function) return;
    TokenSpan type{&statementStart(name), &name};
    if (name.next->is("=") && type.mentions("auto", "using", "constexpr")) {
      while (!type.last->next->isOneOf(";", "{") && !type.last->next->isEnd()) type.last = type.last->next;
    }
    if (isDependent(type)) dependent_.insert(name.text);
  }

  // The start of the object or qualifier before `separator`, as in `a.b[i].` or `A<T>::B::`.
  static const Token& startOfObject(const Token& separator) {
    const Token* token = separator.previous;
    for (int steps = 0; steps < 100; ++steps) {
      const Token* open = token->isOneOf(">", ">>") ? openingAngle(*token)
                          : token->closesPair()     ? token->partner
                                                    : nullptr;
      if (open != nullptr && (open->previous->isIdentifier() || open->previous->isOneOf(")", "]", ">"))) {
        token = open->previous;
      } else if (open == nullptr && token->previous->isOneOf(".", "->", "::")) {
        token = token->previous->previous;
      } else {
        return open != nullptr ? *open : *token;
      }
    }
    return *token;
  }

  void addTemplate(const Token& name) {
    const Token* close = closingAngle(*name.next);
    if (close == nullptr || name.is("template") || name.is("operator")) return;
    const Token& first = *name.next->next;
    const bool takesType =
        first.isOneOf("int", "float", "double", "char", "bool", "long", "unsigned", "typename", "void");
    const bool cannotCompare =
        (close->next->is("(") && close->next->next->is(")")) || (takesType && !first.next->is("("));
    const bool followedAsTemplate =
        close->next->isOneOf("(", "::", ";", "{", ",", ")") || (name.previous->is("::") && close->next->isIdentifier());
    if (!cannotCompare && !(followedAsTemplate && program_.has(name.text, NameRole::Template))) return;
    const Token& start = startOfObject(*name.previous);
    // `template <...> void A<T>::f<...>(` declares; only code in a body or an initialiser uses.
    if (context_.outline().around(name).isNamespaceLevel() && !statementStart(start).is("template")) return;
    if (isDependent({&start, name.previous}) || start.is("this")) context_.insertBefore(name, "template ");
  }

  [[nodiscard]] bool standsAsType(const Token& first, const Token& last, const Token& name) const {
    const Token& before = *first.previous;
    const Token& after = *last.next;
    if (after.isIdentifier()) return !after.isOneOf("and", "or", "xor") && !before.isOneOf("else", "case", "return");
    if (before.is("=") && before.previous->previous->is("using")) return true;
    if (before.is("new") || (before.is("<") && before.previous->text.ends_with("_cast"))) return true;
    if (after.isOneOf("*", "&") && after.next->isOneOf(")", ">", ",", "__restrict__", "const")) return true;
    if (before.is("using") || before.is("&") || before.is("~")) return false;
    return program_.has(name.text, NameRole::MemberType) && !program_.has(name.text, NameRole::MemberValue);
  }

  void addTypename(const Token& first) {
    const Token* name = &first;
    const Token* last = &first;
    const Token* qualifierEnd = nullptr;
    while (true) {
      if (last->next->is("<")) {
        const Token* close = closingAngle(*last->next);
        if (close != nullptr && (close->next->is("::") || qualifierEnd != nullptr) && close->is(">")) last = close;
        if (close != nullptr && close->is(">>") && openingAngle(*close) == last->next) last = close;
      }
      if (!last->next->is("::")) break;
      qualifierEnd = last;
      name = last = last->next->next->is("template") ? last->next->next->next : last->next->next;
      if (!name->isIdentifier() || name->is("operator")) return;
    }
    if (qualifierEnd == nullptr || !isDependent({&first, qualifierEnd}) || !isDependentQualifier(first, *qualifierEnd))
      return;
    const Token* before = first.previous;
    while (before->isOneOf("const", "volatile")) before = before->previous;
    if (before->isOneOf("typename", "struct", "class", "enum", "union", "public", "private", "protected", "virtual",
                        "friend"))
      return;
    if (inListOfBasesOrInitializers(first) || declaresMember(*name, *last)) return;
    if (standsAsType(first, *last, *name)) context_.insertBefore(first, "typename ");
  }

  // In `std::vector<T>` the parameter stands after the last qualifier, and in `n < T::x` it is no template argument.
  [[nodiscard]] bool isDependentQualifier(const Token& first, const Token& end) const {
    return dependent_.contains(first.text) ||
           (TokenSpan{&first, &end}.mentions("<") && !TokenSpan{&first, &end}.mentions("&&", "||"));
  }

  [[nodiscard]] bool inListOfBasesOrInitializers(const Token& first) const {
    if (!first.previous->isOneOf(":", ",") || (first.enclosing != nullptr && !first.enclosing->is("{"))) return false;
    if (context_.outline().around(first).kind > ScopeKind::Class) return false;
    return TokenSpan{&statementStart(first), &first}.mentions(":");
  }

  // `Foo<T>::Foo(...)` outside the class.
  [[nodiscard]] bool declaresMember(const Token& name, const Token& last) const {
    return context_.outline().around(name).isNamespaceLevel() && last.next->isOneOf("(", "=", ";", "{") &&
           (name.enclosing == nullptr || name.enclosing->is("{")) &&
           !TokenSpan{&statementStart(name), &name}.mentions("using");
  }

  RuleContext& context_;
  const Program& program_;
  std::set<std::string_view> dependent_;  // template parameters, and names whose type or value follows from them
};

}  // namespace

void addDependentKeywords(RuleContext& context) {
  if (context.program().file().isCuda && context.program().file().dialect != Dialect::Amd)
    DependentKeywords(context).run();
}

}  // namespace hipshift
