// A condition that takes Clang for a host compiler must not hold for HIP's; see program/compiler_tests.h.
#include "program/compiler_tests.h"
#include "program/run_time_units.h"
#include "rules/rules.h"

namespace hipshift {

void translateClangTests(RuleContext& context) {
  if (isCompiledAtRunTime(context.program().tree())) return;  // which hides the macro altogether
  for (const size_t index : testsForClangAsHostCompiler(context.program().file().summary)) {
    for (const Token& token : context.file().directives()[index].operands) {
      if (!token.is("__clang__") || !context.isCudaCode(token)) continue;
      context.replace(token, "HIPSHIFT_HOST_CLANG");
      context.need(token, "hipshift/language/spaces.h");
    }
  }
}

}  // namespace hipshift
