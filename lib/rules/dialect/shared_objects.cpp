// `__shared__ Pair pairs[32];` where Pair's constructor does something; see <hipshift/memory/uninitialized.h>.
#include <fmt/core.h>

#include <algorithm>

#include "rules/rules.h"

namespace hipshift {
namespace {

bool initializesItself(TokenSpan type, const Program& program) {
  if (type.mentions("*", "TempStorage", "Uninitialized")) return false;
  return std::ranges::any_of(type, [&](const Token& token) {
    return (token.isOneOf("pair", "tuple", "complex") && token.previous->is("::")) ||
           (!token.next->is("::") && program.has(token.text, NameRole::InitializingClass));
  });
}

}  // namespace

void uninitializeSharedObjects(RuleContext& context) {
  for (const Token& keyword : context.file().code()) {
    if (!keyword.is("__shared__") || !context.isCudaCode(keyword) || statementStart(keyword).is("extern")) continue;
    const Scope* function = context.outline().around(keyword).function;
    const Token* name = keyword.next;
    while (!name->isEnd() && !name->isOneOf(";", "(", "{") && !name->next->isOneOf("[", ";", ",")) {
      const Token* close = name->is("<") ? closingAngle(*name) : nullptr;
      name = name->next->is("<") ? name->next : close != nullptr ? close->next : name->next;
    }
    const TokenSpan type = between(keyword, *name);
    if (function == nullptr || !name->isIdentifier() || type.empty() || !initializesItself(type, context.program()))
      continue;
    const Token* last = name;
    while (last->next->is("[") && last->next->opensPair()) last = last->next->partner;

    // A lambda sees a static variable without capturing it, but would copy what a reference names.
    const bool hasCopyingLambda = std::ranges::any_of(inside(*function->open), [](const Token& token) {
      return token.is("[") && token.previous->isOneOf("=", "(", ",") && !token.next->is("&");
    });
    if (!last->next->is(";") || hasCopyingLambda) {
      context.report(
          *name,
          {"shared-memory", Severity::Warning,
           fmt::format("Clang refuses a __shared__ variable like {} if its type's constructor does anything",
                       name->text),
           "declare it on its own, and let the function's lambdas capture by reference", std::string(name->text)});
      continue;
    }
    const std::string bounds = last != name ? context.rewritten({name->next, last}) : "";
    context.replaceWhole({type.first, last},
                         fmt::format("hipshift::Uninitialized<{0}{1}> {2}_room; auto& {2} = {2}_room.get()",
                                     context.rewritten(type), bounds, name->text));
    context.need(keyword, "hipshift/memory/uninitialized.h");
  }
}

}  // namespace hipshift
