// Says which programs keep whole waves, gives their unported functions 32 lanes, and says where host code of the same
// tree still sees 32.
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

// See kernel_widths.cpp and <hipshift/warp/narrow.h>.
void markNarrowFunctions(RuleContext& context) {
  if (context.program().file().dialect != Dialect::Native) return;
  for (const auto& [offset, needs] : context.facts().widths) {
    const Token& brace = context.tokenAt(offset - 1);
    if (!needs.needs32Lanes || brace.next->text.starts_with("HIPSHIFT_32_LANE")) continue;
    if (needs.needsWholeWaves) {
      context.report(brace, {"wave-width", Severity::Error,
                             "one kernel that calls this function counts on 32 lanes, and another on whole waves",
                             "give the function a width as a parameter, or write both kernels for the port's width"});
      continue;
    }
    context.insertAfter(brace, needs.readsWarpSize ? " HIPSHIFT_32_LANES;" : " HIPSHIFT_32_LANE_CALLS;");
    context.need(brace, "hipshift/warp/narrow.h");
  }
}

}  // namespace

void applyWidthChoice(RuleContext& context) {
  reportChoice(context);
  markNarrowFunctions(context);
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
