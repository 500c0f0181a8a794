// Launches keep their syntax. nvcc also reads `<< <` and `>> >` as chevrons, and takes braces for a dim3.
#include "program/chevrons.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

// Under a million blocks, which stay below 2^32 threads whatever their size.
bool isShortGrid(TokenSpan grid) {
  return !grid.empty() && grid.first == grid.last && grid.first->kind == TokenKind::Number &&
         grid.first->text.size() <= 6;
}

}  // namespace

void translateLaunches(RuleContext& context) {
  if (!context.program().file().summary.hasDeviceCode) return;
  for (const Token& token : context.file().tokens()) {
    const auto chevrons = token.text.starts_with('<') ? chevronsAt(token) : std::nullopt;
    if (!chevrons) continue;
    context.replace(chevrons->opening, "<<<");
    if (chevrons->closing.empty()) continue;
    const auto arguments = splitAtCommas(between(*chevrons->opening.last, *chevrons->closing.first));
    if (!arguments.empty() && !isShortGrid(arguments.front()) && context.isCudaCode(token))
      context.need(token, "hipshift/runtime/grid_limit.h");
    for (const TokenSpan argument : arguments) {
      if (!argument.empty() && argument.first->is("{")) context.insertBefore(*argument.first, "dim3");
    }
    if (chevrons->closesPlainly()) continue;
    const size_t ofTemplates = chevrons->closingAngles - 3;
    context.replace(chevrons->closing, std::string(ofTemplates, '>') + (ofTemplates > 0 ? " >>>" : ">>>"));
  }
}

}  // namespace hipshift
