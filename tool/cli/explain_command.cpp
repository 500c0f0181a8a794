#include <fmt/core.h>

#include "commands.h"
#include "edit/finding_kinds.h"
#include "support/error.h"

namespace hipshift {

int explainCommand(Arguments& arguments) {
  if (arguments.done()) {
    for (const FindingKind& kind : findingKinds()) fmt::print("{}\n", kind.code);
    return kExitDone;
  }
  while (!arguments.done()) {
    const std::string code = arguments.operand();
    const FindingKind* kind = findingKind(code);
    if (kind == nullptr) throw Error(fmt::format("no finding has the code {}; `hipshift explain` lists them", code));
    fmt::print("{}\n\n{}\n", kind->code, kind->explanation);
  }
  return kExitDone;
}

}  // namespace hipshift
