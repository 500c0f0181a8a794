// Says which programs keep whole waves, and where host code of the same tree still sees 32 lanes.
#include <fmt/core.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

void reportChoice(RuleContext& context) {
  const TreeFile& file = context.program().file();
  if (!file.nativeReason || context.file().tokens().empty()) return;
  const std::string reason = fmt::format("its own AMD branch uses {} in {}", file.nativeReason->evidence.name,
                                         context.program().tree()[file.nativeReason->file].path);
  const Token& at = context.file().tokens().front();
  if (file.dialect != Dialect::Native) {
    context.report(at, {"wave-width", Severity::Warning, "this program gets 32-lane warps, but " + reason,
                        "check that the branch suits 32 lanes, or translate with --warp=native", "mixed"});
  } else if (context.options().warp == WarpChoice::Automatic) {
    context.report(at, {"native-warps", Severity::Note, "this program keeps whole waves, because " + reason,
                        "--warp=32 overrides the choice"});
  }
}

}  // namespace

void reportWidthChoice(RuleContext& context) {
  reportChoice(context);
  const TreeFile& file = context.program().file();
  if (file.isCuda || file.dialect != Dialect::Warp32 || !context.program().tree().hasNativeProgram()) return;
  for (const Token& token : context.file().tokens()) {
    const bool isTorchs = token.is("warp_size") && token.previous->is("::");
    if (!(isTorchs || token.isOneOf("warpSize", "cudaDevAttrWarpSize")) || !context.isCudaCode(token)) continue;
    context.reportOnce(token, {"wave-width", Severity::Warning,
                               "the warp size is 32 here, while other programs of the tree keep whole waves",
                               "if it sizes their launches, translate with --warp=native", "mixed"});
  }
}

}  // namespace hipshift
