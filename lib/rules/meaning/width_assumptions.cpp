// Says which programs keep whole waves, and where those still count on 32 lanes.
#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "program/wave_evidence.h"
#include "rules/rules.h"

namespace hipshift {
namespace {

bool isNumber(const Token& token, std::string_view digits) {
  return token.kind == TokenKind::Number && token.text.substr(0, token.text.find_first_of("uUlL")) == digits;
}

bool countsThreads(TokenSpan expression) {
  return std::ranges::any_of(expression, [](const Token& token) {
    const llvm::StringRef name = token.text;
    return token.isOneOf("threadIdx", "blockDim", "tid", "tx") || name.contains_insensitive("lane") ||
           name.contains_insensitive("warp");
  });
}

// What the token takes for granted, or nothing.
std::string_view assumptionAt(const Token& token, const Outline& outline) {
  const Token& before = *token.previous;
  if (isNumber(token, "32") &&
      (namesWarpWidth(before.text) || (before.is("=") && namesWarpWidth(before.previous->text)))) {
    return "this sets the warp's width to 32";
  }
  const bool splitsIndex =
      (isNumber(token, "32") && before.isOneOf("%", "/")) || (isNumber(token, "5") && before.is(">>")) ||
      ((isNumber(token, "31") || isNumber(token, "0x1f") || isNumber(token, "0x1F")) && before.is("&"));
  if (splitsIndex && countsThreads({&statementStart(token), &token})) return "this splits threads into groups of 32";
  if (isNumber(token, "16") && before.is("=") && token.enclosing != nullptr && token.enclosing->previous->is("for")) {
    const Scope* function = outline.around(token).function;
    const auto shuffles = [](const Token& name) { return llvm::StringRef(name.text).contains_insensitive("shfl"); };
    if (function != nullptr && std::ranges::any_of(inside(*function->open), shuffles))
      return "this loop covers 32 lanes";
  }
  if (token.isOneOf("__ballot_sync", "__ballot", "__activemask", "__match_any_sync")) {
    const TokenSpan start{&statementStart(token), &token};
    if ((start.mentions("unsigned", "int", "uint32_t", "uint") && !start.mentions("long", "__popcll")) ||
        before.previous->is("__popc")) {
      return "this keeps a mask in 32 bits";
    }
  }
  return {};
}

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

void findWidthAssumptions(RuleContext& context) {
  reportChoice(context);
  const TreeFile& file = context.program().file();
  const bool hostOfEither =
      !file.isCuda && file.dialect == Dialect::Warp32 && context.program().tree().hasNativeProgram();
  if (file.dialect != Dialect::Native && !hostOfEither) return;
  for (const Token& token : context.file().tokens()) {
    if (hostOfEither) {
      if (!token.isOneOf("warpSize", "cudaDevAttrWarpSize", "warp_size") || !context.isCudaCode(token)) continue;
      context.reportOnce(token, {"wave-width", Severity::Warning,
                                 "the warp size is 32 here, while other programs of the tree keep whole waves",
                                 "if it sizes their launches, translate with --warp=native", "mixed"});
    } else if (const std::string_view assumption = assumptionAt(token, context.outline());
               !assumption.empty() && context.isCudaCode(token)) {
      context.report(token, {"wave-width", Severity::Warning,
                             fmt::format("{}, in a program whose warps are whole waves", assumption),
                             "write it in terms of warpSize and 64-bit masks, or translate with --warp=32"});
    }
  }
}

}  // namespace hipshift
