// nvcc takes `__shared__ alignas(16) T x`. C++ allows alignas only before all specifiers or after the name.
#include "rules/rules.h"

namespace hipshift {

void moveAlignas(RuleContext& context) {
  const auto isSpecifier = [](const Token& token) {
    return token.isOneOf("__shared__", "__device__", "__constant__", "__managed__", "extern", "static", "const",
                         "volatile");
  };
  for (const Token& token : context.file().tokens()) {
    if (!token.is("alignas") || !token.next->opensPair() || !isSpecifier(*token.previous)) continue;
    const Token* first = token.previous;
    while (isSpecifier(*first->previous)) first = first->previous;
    const TokenSpan attribute{&token, token.next->partner};
    const std::string moved = context.rewritten(attribute) + ' ' + spelling({first, token.previous});
    context.replaceWhole({first, attribute.last}, moved);
  }
}

}  // namespace hipshift
