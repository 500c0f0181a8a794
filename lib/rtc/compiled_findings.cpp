#include "rtc/compiled_findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/files.h"
#include "support/paths.h"
#include "syntax/source_file.h"

namespace hipshift::rtc {
namespace {

// A place in the finding's own branch where a directive can stand: before the next one, or at the file's end. Nothing
// for a finding about a condition or the whole file, or if an edit covers that place.
std::optional<uint32_t> placeForProbe(const Finding& finding, const SourceFile& source,
                                      const std::vector<Edit>& edits) {
  auto place = static_cast<uint32_t>(source.text().size());
  if (finding.sourceLine.empty()) return std::nullopt;
  for (const Directive& directive : source.directives()) {
    const uint32_t firstLine = source.position(directive.hash->begin).line;
    if (firstLine > finding.line) {
      place = directive.hash->begin;
      break;
    }
    if (directive.hasCondition() && !directive.operands.empty() &&
        source.position(directive.operands.last->begin).line >= finding.line)
      return std::nullopt;
  }
  const auto covers = [&](const Edit& edit) { return edit.range.begin < place && place < edit.range.end; };
  return std::ranges::any_of(edits, covers) ? std::nullopt : std::optional(place);
}

}  // namespace

void keepCompiledFindings(Outcome& outcome, const std::vector<TranslatedFile>& files, const std::string& out,
                          const CommandLine& command) {
  std::vector<std::pair<const Finding*, std::string>> probes;
  for (const TranslatedFile& file : files) {
    const SourceFile source({}, file.source);
    std::vector<Edit> edits = file.edits;
    for (const Finding& finding : file.outcome.findings) {
      const auto place = placeForProbe(finding, source, file.edits);
      if (!place) continue;
      const auto& probe = probes.emplace_back(&finding, fmt::format("#define HIPSHIFT_REACHED_{} 1\n", probes.size()));
      const ByteRange range{*place, *place};
      edits.insert(std::ranges::upper_bound(edits, range, {}, &Edit::range), {range, "\n\n" + probe.second});
    }
    writeFileAtomically(joinPaths(out, file.outcome.output), applyEdits(file.source, edits));
  }
  const ProcessResult macros =
      probes.empty() ? ProcessResult{} : runProcess(command + CommandLine{"-E", "-dM", "-o", "-"}, Streams::Capture);
  for (const TranslatedFile& file : files) writeFileAtomically(joinPaths(out, file.outcome.output), file.output());
  if (macros.status != 0) return;
  for (const auto& [finding, macro] : probes) {
    if (macros.output.find(macro) != std::string::npos) continue;
    for (FileOutcome& file : outcome.files) std::erase(file.findings, *finding);
  }
}

}  // namespace hipshift::rtc
