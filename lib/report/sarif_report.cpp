// SARIF 2.1.0. The numbers in comments are sections of the OASIS standard.
#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <nlohmann/json.hpp>

#include "edit/finding_kinds.h"
#include "report/check_reports.h"
#include "report/json_report.h"
#include "support/files.h"

namespace hipshift {
namespace {

using nlohmann::json;

std::string uriOf(std::string_view path) {
  std::string uri;
  for (const char byte : path) {
    const bool isPlain = llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte);
    uri += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return uri;
}

// Even plain text has placeholders, {0} (3.11.5), and links, [text](target) (3.11.6).
std::string messageText(std::string_view text) {
  const bool looksLinked = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char byte : text) {
    if (byte == '{' || byte == '}') escaped += byte;
    if (looksLinked && (byte == '[' || byte == ']' || byte == '\\')) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

json ruleOf(const std::string& code) {
  json rule = {{"id", code}};
  if (const FindingKind* kind = findingKind(code)) {
    std::string summary = messageText(kind->summary);
    std::ranges::replace(summary, '\n', ' ');
    rule["shortDescription"]["text"] = summary;
    rule["fullDescription"]["text"] = messageText(kind->explanation);
    rule["help"]["text"] = rule["help"]["markdown"] = messageText(kind->explanation);
  }
  return rule;
}

json locationOf(const Assessment& assessment, const Finding& finding) {
  json place;
  place["artifactLocation"] = {{"uri", uriOf(repositoryPath(assessment, finding.file))}, {"uriBaseId", "SRCROOT"}};
  place["region"] = {{"startLine", finding.line}, {"startColumn", characterColumn(finding)}};
  return {{"physicalLocation", place}};
}

// It stays when lines are added or indented (3.27.17). `seen` tells equal lines of a file apart.
std::string fingerprintOf(const Finding& finding, std::map<std::string, size_t>& seen) {
  std::string line = finding.sourceLine;
  std::erase_if(line, llvm::isSpace);
  const std::string hash =
      contentHash(fmt::format("{}\n{}\n{}\n{}", finding.file, finding.code, finding.subject, line));
  return fmt::format("{}:{}", hash, ++seen[hash]);
}

}  // namespace

std::string sarifReport(const Assessment& assessment, std::string_view toolVersion) {
  json rules = json::array();
  json results = json::array();
  std::map<std::string, size_t> ruleIndexes;
  std::map<std::string, size_t> seen;
  for (const Finding* finding : assessment.outcome.findings()) {
    const auto [rule, isNew] = ruleIndexes.try_emplace(finding->code, rules.size());
    if (isNew) rules.push_back(ruleOf(finding->code));
    results.push_back({{"ruleId", finding->code},
                       {"ruleIndex", rule->second},
                       {"level", severityName(finding->severity)},
                       {"message", {{"text", messageText(finding->message + "\nNext step: " + finding->nextStep)}}},
                       {"partialFingerprints", {{"sourceLineHash/v1", fingerprintOf(*finding, seen)}}},
                       {"locations", json::array({locationOf(assessment, *finding)})}});
  }
  json run = {{"columnKind", "unicodeCodePoints"}, {"results", results}};
  run["tool"]["driver"] = {{"name", "hipshift"}, {"version", toolVersion}, {"rules", rules}};
  const std::string& root = assessment.repository;
  run["originalUriBaseIds"]["SRCROOT"]["uri"] = "file://" + uriOf(root) + (root.ends_with('/') ? "" : "/");
  const json log = {
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::array({run})}};
  return jsonText(log, 2) + '\n';
}

}  // namespace hipshift
