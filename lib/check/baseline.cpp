#include "check/baseline.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "check/compilation.h"
#include "report/json_report.h"
#include "support/encoding.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/paths.h"

namespace hipshift {
namespace {

constexpr size_t kContextLines = 2;
constexpr size_t kHashDigits = 4;

std::string withoutSpaces(std::string text) {
  std::erase_if(text, llvm::isSpace);
  return text;
}

std::string contextOf(llvm::ArrayRef<llvm::StringRef> lines, size_t line) {
  std::string context;
  for (const int step : {-1, 1}) {
    std::string around;
    size_t taken = 0;
    for (size_t at = line - 1 + step; at < lines.size() && taken < kContextLines; at += step) {
      if (lines[at].trim().empty()) continue;
      around += lines[at];
      ++taken;
    }
    context += contentHash(withoutSpaces(around)).substr(0, kHashDigits);
  }
  return context;
}

// From the strictest, so that of two equal lines the one that was there before is the one accepted.
enum class Match : uint8_t { InPlace, AfterSameLines, BeforeSameLines, InFile, InRenamedFile };

BaselineEntry keyOf(BaselineEntry entry, Match match) {
  entry.text = withoutSpaces(std::move(entry.text));
  if (match == Match::AfterSameLines) entry.context.resize(kHashDigits);
  if (match == Match::BeforeSameLines) entry.context.erase(0, kHashDigits);
  if (match >= Match::InFile) entry.context.clear();
  if (match == Match::InRenamedFile) entry.file.clear();
  return entry;
}

}  // namespace

// In the order of Outcome::findings.
Baseline baselineOf(const Assessment& assessment) {
  Baseline baseline;
  std::map<std::string, llvm::SmallVector<llvm::StringRef, 0>> linesOf;
  for (const Finding* finding : assessment.outcome.findings()) {
    auto& lines = linesOf[finding->file];
    const auto file = assessment.files.find(finding->file);
    if (lines.empty() && file != assessment.files.end()) llvm::StringRef(file->second.text).split(lines, '\n');
    baseline.push_back({asValidUtf8(finding->file), finding->code, std::string(severityName(finding->severity)),
                        asValidUtf8(finding->subject), asValidUtf8(llvm::StringRef(finding->sourceLine).trim()),
                        contextOf(lines, finding->line)});
  }
  return baseline;
}

Baseline readBaseline(const std::string& path) {
  const nlohmann::json content = parseJson(readFile(path), path);
  const JsonObject object(content, path, {"version", "findings"});
  object.requireVersion(kBaselineFormatVersion);
  Baseline baseline;
  for (const nlohmann::json* item : object.array("findings")) {
    const JsonObject entry(*item, fmt::format("{}: finding {}", path, baseline.size() + 1),
                           {"file", "code", "severity", "subject", "text", "context"});
    baseline.push_back({entry.requiredString("file"), entry.requiredString("code"), entry.requiredString("severity"),
                        entry.string("subject").value_or(""), entry.string("text").value_or(""),
                        entry.string("context").value_or("")});
  }
  return baseline;
}

// Sorted, and an entry a line, so that it makes short diffs and merges well.
void writeBaseline(const std::string& path, Baseline baseline) {
  std::ranges::sort(baseline);
  std::string text = fmt::format("{{\n  \"version\": {},\n  \"findings\": [", kBaselineFormatVersion);
  const char* separator = "\n";
  for (const BaselineEntry& entry : baseline) {
    text +=
        fmt::format(R"({}    {{"file": {}, "code": {}, "severity": {}, "subject": {}, "text": {}, "context": {}}})",
                    std::exchange(separator, ",\n"), jsonText(entry.file), jsonText(entry.code),
                    jsonText(entry.severity), jsonText(entry.subject), jsonText(entry.text), jsonText(entry.context));
  }
  writeFileAtomically(path, text + "\n  ]\n}\n");
}

void applyBaseline(const Baseline& baseline, Assessment& assessment) {
  Outcome& outcome = assessment.outcome;
  const auto isGone = [&](const BaselineEntry& entry) { return !stampOf(joinPaths(outcome.root, entry.file)); };
  const Baseline current = baselineOf(assessment);
  std::vector<bool> accepted(current.size());
  std::vector<bool> used(baseline.size());
  for (const Match match :
       {Match::InPlace, Match::AfterSameLines, Match::BeforeSameLines, Match::InFile, Match::InRenamedFile}) {
    std::multimap<BaselineEntry, size_t> unused;
    for (size_t index = 0; index < baseline.size(); ++index) {
      if (!used[index] && (match != Match::InRenamedFile || isGone(baseline[index])))
        unused.emplace(keyOf(baseline[index], match), index);
    }
    for (size_t index = 0; index < current.size(); ++index) {
      const auto found = accepted[index] ? unused.end() : unused.find(keyOf(current[index], match));
      if (found == unused.end()) continue;
      accepted[index] = used[found->second] = true;
      unused.erase(found);
    }
  }

  for (size_t index = 0; index < baseline.size(); ++index) {
    const BaselineEntry& entry = baseline[index];
    const bool wasLookedFor = (assessment.files.contains(entry.file) || isGone(entry)) &&
                              entry.code != (assessment.compiled ? std::string_view("missing-header") : kCompileError);
    assessment.fixed += !used[index] && wasLookedFor ? 1 : 0;
  }
  size_t index = 0;
  const auto sift = [&](std::vector<Finding>& findings) {
    for (Finding& finding : std::exchange(findings, {}))
      (accepted[index++] ? assessment.accepted : findings).push_back(std::move(finding));
  };
  for (FileOutcome& file : outcome.files) sift(file.findings);
  sift(outcome.otherFindings);
}

}  // namespace hipshift
