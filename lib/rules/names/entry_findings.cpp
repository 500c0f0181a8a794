#include "rules/names/entry_findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/names/struct_fields.h"
#include "rules/unused_code.h"

namespace hipshift {
namespace {

bool concernsATarget(const Entry& entry, const Options& options) {
  return entry.targets.empty() || std::ranges::any_of(options.targets, [&](const std::string& target) {
           return std::ranges::find(entry.targets, target.substr(0, target.find(':'))) != entry.targets.end();
         });
}

void reportMixedWidths(RuleContext& context, const Token& at, const Entry& entry) {
  if (entry.dialects != static_cast<uint8_t>(Dialect::Warp32) || !context.program().file().servesWholeWaves) return;
  context.reportOnce(
      at,
      {"wave-width", Severity::Error,
       fmt::format("{} works on 32 lanes here, but a program that uses whole waves includes this file too", entry.cuda),
       "choose one width for the tree with --warp=32 or --warp=native", "mixed"});
}

void reportOldRocm(RuleContext& context, const Token& at, const Entry& entry, const std::string& written) {
  const Version rocm = context.options().rocm;
  if (!entry.hip || entry.hasTargetIn(rocm)) return;
  context.report(at, {"unmapped-name", Severity::Error,
                      fmt::format("{} needs ROCm {}, and this translation is for ROCm {}", written, entry.since.text(),
                                  rocm.text()),
                      fmt::format("build with a newer ROCm and pass --rocm-version {}", entry.since.text()), written});
}

}  // namespace

void noteEntryUse(RuleContext& context, const Token& at, const Entry& entry, const std::string& written) {
  context.need(at, entry.include);
  reportMixedWidths(context, at, entry);
  reportOldRocm(context, at, entry, written);
  checkStructFields(context, at, entry);
  if ((entry.hip && entry.because.empty()) || !concernsATarget(entry, context.options())) return;

  const bool isValue = entry.kind == EntryKind::Function || entry.kind == EntryKind::Constant;
  if (!entry.hip && isValue && entry.cuda.find(':') == std::string::npos && isUnused(context, at)) {
    context.need(at, "hipshift/language/unavailable.h");
    context.define(at, entry.cuda, "hipshift::unavailable()");
    return;
  }

  const bool isHeader = entry.kind == EntryKind::Header;
  Report report{.code = entry.finding, .nextStep = entry.nextStep, .subject = written};
  if (entry.hip) {
    report.severity = entry.severity.value_or(Severity::Warning);
    report.message = fmt::format("{}: {}", written, entry.because);
    if (report.code.empty()) report.code = "behaviour-differs";
    if (report.nextStep.empty()) report.nextStep = "check that the code does not depend on the difference";
  } else {
    report.severity = entry.severity.value_or(Severity::Error);
    report.message =
        fmt::format("{} has no HIP equivalent{}{}", written, entry.because.empty() ? "" : ". ", entry.because);
    if (report.code.empty()) report.code = isHeader ? "unmapped-header" : "unmapped-name";
    if (report.nextStep.empty())
      report.nextStep = "guard it with #ifndef __HIP_PLATFORM_AMD__, or map it with --mappings";
  }
  if (report.severity == Severity::Error && entry.kind != EntryKind::Namespace) {
    context.report(at, std::move(report));
  } else {
    context.reportOnce(at, std::move(report));
  }
}

}  // namespace hipshift
