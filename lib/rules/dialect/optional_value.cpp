// std::optional::value() can throw, which Clang refuses in device code. nvcc drops the check, and so does `*opt`.
#include "rules/rules.h"

namespace hipshift {

void dereferenceOptionals(RuleContext& context) {
  std::set<std::string_view> optionals;
  for (const Token& token : context.file().code()) {
    if (token.is("optional") && token.next->is("<")) {
      const Token* name = closingAngle(*token.next);
      if (name != nullptr) name = name->next;
      while (name != nullptr && name->isOneOf("&", "const")) name = name->next;
      if (name != nullptr && name->isIdentifier()) optionals.insert(name->text);
    }
    if (!token.is("value") || !token.previous->is(".") || !token.next->is("(") || !token.next->next->is(")")) continue;
    if (!optionals.contains(token.previous->previous->text) || !context.outline().around(token).onDevice) continue;
    const Token& object = *token.previous->previous;
    if (object.previous->isOneOf(".", "->", "::")) {
      context.replace(token, "operator*");
    } else {
      context.insertBefore(object, "(*");
      context.replace({token.previous, token.next->next}, ")");
    }
  }
}

}  // namespace hipshift
