// Launches keep their syntax. nvcc also reads `<< <` and `>> >` as chevrons, and takes braces for a dim3.
#include "program/chevrons.h"
#include "rules/rules.h"

namespace hipshift {

void translateLaunches(RuleContext& context) {
  if (!context.program().file().summary.hasDeviceCode) return;
  for (const Token& token : context.file().tokens()) {
    const auto chevrons = token.text.starts_with('<') ? chevronsAt(token) : std::nullopt;
    if (!chevrons) continue;
    context.replace(chevrons->opening, "<<<");
    if (chevrons->closing.empty()) continue;
    for (const TokenSpan argument : splitAtCommas(between(*chevrons->opening.last, *chevrons->closing.first))) {
      if (!argument.empty() && argument.first->is("{")) context.insertBefore(*argument.first, "dim3");
    }
    if (chevrons->closesPlainly()) continue;
    const size_t ofTemplates = chevrons->closingAngles - 3;
    context.replace(chevrons->closing, std::string(ofTemplates, '>') + (ofTemplates > 0 ? " >>>" : ">>>"));
  }
}

}  // namespace hipshift
