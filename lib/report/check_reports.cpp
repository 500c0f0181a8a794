#include "report/check_reports.h"

#include <fmt/format.h>

#include "report/text_report.h"
#include "support/encoding.h"
#include "support/paths.h"

namespace hipshift {
namespace {

// As the runner's workflow commands want it. A property's value also ends at a colon or a comma.
std::string commandText(std::string_view text, std::string_view alsoEscaped = "") {
  std::string escaped;
  for (const char byte : asValidUtf8(text)) {
    const bool isSpecial = byte == '%' || byte == '\r' || byte == '\n' || alsoEscaped.find(byte) != alsoEscaped.npos;
    escaped += isSpecial ? fmt::format("%{:02X}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return printable(escaped);
}

}  // namespace

std::string repositoryPath(const Assessment& assessment, const std::string& file) {
  return relativePath(joinPaths(assessment.outcome.root, file), assessment.repository);
}

size_t characterColumn(const Finding& finding) {
  const std::string before = asValidUtf8(std::string_view(finding.sourceLine).substr(0, finding.column - 1));
  return 1 + std::ranges::count_if(before, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string verdictText(const Assessment& assessment) {
  if (assessment.files.empty() && !assessment.since.empty()) return "The change affects no source.";
  return fmt::format("{} of {} ready for {}, {}.", assessment.units(Readiness::Ready),
                     counted(assessment.units(), assessment.since.empty() ? "unit" : "affected unit"),
                     fmt::join(assessment.targets, ", "),
                     assessment.compiled ? "by compiling" : "judged without compiling");
}

std::string assessmentSummary(const Assessment& assessment) {
  std::string text = summaryText(assessment.outcome);
  if (!assessment.accepted.empty())
    text += fmt::format("The baseline accepts {}.\n", counted(assessment.accepted.size(), "finding"));
  if (assessment.fixed > 0) {
    text += fmt::format("The baseline lists {} that no longer {}; renew it with --write-baseline.\n",
                        counted(assessment.fixed, "finding"), assessment.fixed == 1 ? "occurs" : "occur");
  }
  if (assessment.compiled) {
    text += fmt::format("{}, {} from the cache.\n", counted(assessment.compilations, "compilation"),
                        assessment.cachedCompilations);
  }
  return text + verdictText(assessment) + '\n';
}

// A step shows only its first ten annotations of each level, but the log shows them all.
std::string githubAnnotations(const Assessment& assessment) {
  std::string text;
  for (const Finding* finding : assessment.outcome.findings()) {
    text += fmt::format("::{} file={},line={},col={},title={}::{}\n",
                        finding->severity == Severity::Note ? "notice" : severityName(finding->severity),
                        commandText(repositoryPath(assessment, finding->file), ":,"), finding->line,
                        characterColumn(*finding), commandText("hipshift " + finding->code, ":,"),
                        commandText(finding->message + '\n' + finding->nextStep));
  }
  return text;
}

}  // namespace hipshift
