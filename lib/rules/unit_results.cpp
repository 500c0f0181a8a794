// Turns what the rules on the AST asked for into this file's edits and findings, and says where they could not look.
#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

void insert(RuleContext& context, const Fix& fix, uint32_t offset, std::string text) {
  // In `return~x >> n`, a wrapper must not join the keyword.
  const bool followsWord =
      offset > 0 && !text.empty() && llvm::isAlpha(text.front()) && llvm::isAlnum(context.file().text()[offset - 1]);
  if (followsWord && offset == fix.range.begin) text.insert(0, " ");
  const bool wraps = fix.range.begin != fix.range.end;
  context.edit(context.tokenAt(fix.range.begin), {offset, offset}, std::move(text),
               wraps ? std::optional(fix.range) : std::nullopt);
}

void reportUnread(RuleContext& context, uint32_t offset, Severity severity, std::string_view what,
                  const std::string& cause) {
  const Token& at = context.tokenAt(offset);
  if (!context.isCudaCode(at)) return;
  context.report(at, {"unparsed-code", severity, fmt::format("{}: {}", what, cause),
                      "if a header or a definition is missing, give it with -I or -D; otherwise run the code on the "
                      "simulator, and suppress this finding"});
}

}  // namespace

void applyUnitFixes(RuleContext& context) {
  std::vector<const Fix*> fixes;
  for (const Fix& fix : context.facts().fixes) {
    if (!fix.quoted && context.isCudaCode(context.tokenAt(fix.range.begin))) fixes.push_back(&fix);
  }
  // Insertions at one place keep their order, so inner wrappers close first and outer ones open first. Going backwards
  // also puts `template <...>` before a qualifier.
  for (const Fix* fix : llvm::reverse(fixes)) insert(context, *fix, fix->range.end, fix->after);
  for (const Fix* fix : llvm::reverse(fixes)) {
    const Token& at = context.tokenAt(fix->range.begin);
    insert(context, *fix, fix->range.begin, fix->before);
    if (fix->replacement) context.edit(at, fix->range, *fix->replacement);
  }
}

void applyQuotingUnitFixes(RuleContext& context) {
  for (const Fix& fix : context.facts().fixes) {
    const Token& at = context.tokenAt(fix.range.begin);
    if (!context.isCudaCode(at)) continue;
    // Only now is it known which headers the file includes already.
    context.need(at, fix.header);
    if (!fix.quoted) continue;
    const TokenSpan quoted{&context.tokenAt(fix.quoted->begin), &context.tokenAt(fix.quoted->end - 1)};
    insert(context, fix, fix.range.begin, fmt::format(fmt::runtime(fix.before), context.rewritten(quoted)));
  }
}

void reportUnitFindings(RuleContext& context) {
  const FileFacts& facts = context.facts();
  for (const auto& [key, report] : facts.reports) {
    const Token& at = context.tokenAt(key.first);
    if (context.isCudaCode(at)) context.report(at, report);
  }
  for (const auto& [begin, function] : facts.deviceFunctions) {
    if (function.unjudged && !function.isInInactiveBranch) {
      reportUnread(context, *function.unjudged, Severity::Error,
                   "this was not checked for AMD GPUs, since Clang could not read it", function.problem);
    }
  }
  for (const auto& [offset, lost] : facts.lostDefinitions) {
    reportUnread(context, offset, lost.needsJudging ? Severity::Error : Severity::Warning,
                 "this function was not checked for AMD GPUs, since Clang could not read it", lost.cause);
  }
}

}  // namespace hipshift
