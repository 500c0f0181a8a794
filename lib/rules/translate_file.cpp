#include "rules/translate_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "edit/finding_kinds.h"
#include "program/suffixes.h"
#include "rules/leading_headers.h"
#include "rules/prologue.h"
#include "rules/rules.h"
#include "support/compat_headers.h"
#include "support/flags_file.h"

namespace hipshift {
namespace {

uint32_t firstNestedInclude(const TreeFile& file) {
  const auto isNested = [&](const DirectiveSummary& directive) {
    return directive.kind == DirectiveKind::Include && file.summary.includes[directive.item].isNested;
  };
  return std::ranges::find_if(file.summary.directives, isNested)->offset;
}

void applySuppressions(RuleContext& context) {
  const auto& suppressions = context.annotations().suppressions;
  std::set<std::pair<std::string_view, uint32_t>> wanted;
  std::set<std::pair<std::string, uint32_t>> used;
  for (const Suppression& suppression : suppressions) wanted.emplace(suppression.code, suppression.line);
  std::erase_if(context.findings(), [&](const Finding& finding) {
    const uint32_t line = wanted.contains({finding.code, finding.line}) ? finding.line : 0;
    if (!wanted.contains({finding.code, line})) return false;
    used.emplace(finding.code, line);
    return true;
  });
  for (const Suppression& suppression : suppressions) {
    if (used.contains({suppression.code, suppression.line}) || isRaisedOnlyByCheck(suppression.code)) continue;
    context.findings().push_back(findingAt(
        context.file(), suppression.offset,
        {"unused-suppression", Severity::Warning, fmt::format("no {} finding is suppressed here", suppression.code),
         "remove the comment", suppression.code}));
  }
}

void collectCompatHeaders(const Program& program, FileTranslation& result) {
  for (const Include& include : program.file().summary.includes) {
    if (isCompatHeader(include.path)) result.compatHeaders.insert(include.path);
  }
  for (const Edit& edit : result.edits) {
    const std::string_view text = edit.text;
    for (size_t at = text.find(kCompatFolder); at != std::string_view::npos; at = text.find(kCompatFolder, at + 1)) {
      const std::string_view name = text.substr(at, text.find_first_of(">\"", at) - at);
      if (isCompatHeader(name)) result.compatHeaders.emplace(name);
    }
  }
  // Also where nothing asks for it, so that a build can always pass it.
  const TreeFile& file = program.file();
  const SourceKind kind = sourceKindOf(file.path);
  const bool isDeviceUnit = kind == SourceKind::CudaUnit || kind == SourceKind::HipUnit;
  const bool isForHipCompiler = file.summary.hasDeviceCode || (isDeviceUnit && !result.compatHeaders.empty());
  if ((isForHipCompiler && file.dialect != Dialect::Amd) || result.compatHeaders.contains(kNeedsFlagsHeader))
    result.compatHeaders.emplace(kFlagsFile);
}

}  // namespace

FileTranslation translateFile(const SourceFile& file, const Program& program, const Environment& environment) {
  RuleContext context(file, program, environment);
  for (const auto rule : kRules) rule(context);

  Needs needs = program.file().isFragment ? Needs{} : context.needs();
  if (!program.file().isFragment) {
    needs.leadingHeaders = leadingHeaders(context);
    if (context.facts().hasOwnWaves && isUnit(sourceKindOf(program.file().path))) {
      needs.leadingHeaders.insert(needs.leadingHeaders.begin(), "hipshift/warp/own_wave_ids.h");
      // It also brings HIP's runtime, which the first one must not.
      if (!context.providedAt("hipshift/warp/own_waves.h")) needs.headers.emplace("hipshift/warp/own_waves.h");
    }
    if (context.facts().spills && isUnit(sourceKindOf(program.file().path))) {
      needs.leadingHeaders.insert(needs.leadingHeaders.begin(), "hipshift/spill/unit.h");
      // Any launch of the unit may need a twin. This header too brings HIP's runtime.
      if (!context.providedAt("hipshift/spill/kernel.h")) needs.headers.emplace("hipshift/spill/kernel.h");
    }
    if (context.facts().hasWholeWaveProducts)
      needs.leadingHeaders.insert(needs.leadingHeaders.begin(), "hipshift/tensor/whole_waves.h");
    for (const auto& [mark, threads] : context.facts().markedKernels)
      needs.definitions.emplace("HIPSHIFT_KERNEL_" + mark + "(use)", ", use(" + std::to_string(threads) + ")");
    for (const FileId id : program.fragments()) {
      const SourceFile fragment(program.tree()[id].path, environment.read(id));
      const Program fragmentProgram(program.tree(), id);
      RuleContext fragmentContext(fragment, fragmentProgram, environment);
      for (const auto rule : kRules) rule(fragmentContext);
      // A fragment that is translated already names in a comment what it needed.
      std::vector<std::string> headers = fragmentContext.annotations().neededHeaders;
      std::ranges::copy(fragmentContext.needs().headers, std::back_inserter(headers));
      for (const std::string& header : headers) {
        if (context.providedAt(header).value_or(UINT32_MAX) > firstNestedInclude(program.file()))
          needs.headers.insert(header);
      }
      needs.definitions.insert(fragmentContext.needs().definitions.begin(), fragmentContext.needs().definitions.end());
    }
  }

  FileTranslation result{.edits = context.edits().sorted(), .dependsOnWholeTree = context.dependsOnWholeTree()};
  context.addedLines().mergeInto(result.edits);
  if (auto prologue = makePrologue(context, result.edits, needs)) insertLines(std::move(*prologue), result.edits);
  collectCompatHeaders(program, result);
  applySuppressions(context);
  result.findings = std::move(context.findings());
  std::ranges::sort(result.findings, {},
                    [](const Finding& finding) { return std::tie(finding.line, finding.column, finding.message); });
  result.findings.erase(std::ranges::unique(result.findings).begin(), result.findings.end());
  return result;
}

}  // namespace hipshift
