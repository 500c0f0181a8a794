// With `--ports ignore`, a condition must not notice the HIP compiler, so that it takes the branch that nvcc takes.
#include "program/predefined_macros.h"
#include "rules/rules.h"

namespace hipshift {

void hideHipFromConditions(RuleContext& context) {
  if (context.options().ports != PortChoice::Ignore || context.program().file().summary.origin == Origin::Translated)
    return;
  for (const Directive& directive : context.file().directives()) {
    // A condition may test it through a macro of the tree.
    if (!directive.hasCondition() && directive.kind != DirectiveKind::Define) continue;
    for (const Token& token : directive.operands) {
      // A tree may define one itself, and then means its own.
      if (token.isIdentifier() && isHipsMacro(token.text) && context.isCudaCode(token) &&
          context.program().macros(token.text).empty())
        context.replace(token, "HIPSHIFT_IGNORED_" + std::string(token.text));
    }
  }
}

}  // namespace hipshift
