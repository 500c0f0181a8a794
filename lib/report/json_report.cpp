#include "report/json_report.h"

#include <nlohmann/json.hpp>

namespace hipshift {

using nlohmann::json;

std::string jsonText(const json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

json toJson(const Finding& finding) {
  return {{"code", finding.code},       {"severity", severityName(finding.severity)},
          {"file", finding.file},       {"line", finding.line},
          {"column", finding.column},   {"sourceLine", finding.sourceLine},
          {"message", finding.message}, {"nextStep", finding.nextStep},
          {"subject", finding.subject}};
}

// Empty lists and false flags are left out, which keeps a manifest short.
json toJson(const FileOutcome& file) {
  json value = {{"source", file.source}, {"output", file.output},   {"role", file.role},
                {"warp", file.warp},     {"targets", file.targets}, {"edits", file.edits}};
  if (file.usesTorch) value["usesTorch"] = true;
  if (!file.portFlags.empty()) value["portFlags"] = file.portFlags;
  if (!file.compatHeaders.empty()) value["compatHeaders"] = file.compatHeaders;
  for (const Finding& finding : file.findings) value["findings"].push_back(toJson(finding));
  return value;
}

FileOutcome fileOutcomeFromJson(const json& value) {
  const auto list = [&](const char* key) { return value.value(key, std::vector<std::string>()); };
  FileOutcome file{.source = value.at("source"),
                   .output = value.value("output", ""),
                   .role = value.at("role"),
                   .warp = value.at("warp"),
                   .targets = list("targets"),
                   .portFlags = list("portFlags"),
                   .usesTorch = value.value("usesTorch", false),
                   .edits = value.at("edits"),
                   .compatHeaders = list("compatHeaders")};
  if (!value.contains("findings")) return file;
  for (const json& finding : value.at("findings")) {
    file.findings.push_back({finding.at("code"),
                             severityNamed(finding.at("severity").get<std::string>()).value_or(Severity::Error),
                             finding.at("file"), finding.at("line"), finding.at("column"), finding.at("sourceLine"),
                             finding.at("message"), finding.at("nextStep"), finding.at("subject")});
  }
  return file;
}

std::string jsonReport(const Outcome& outcome) {
  json report = {{"version", kReportFormatVersion},
                 {"root", outcome.root},
                 {"torch", outcome.torch},
                 {"files", json::array()},
                 {"findings", json::array()}};
  for (const FileOutcome& file : outcome.files) {
    report["files"].push_back(toJson(file));
    report["files"].back().erase("findings");
  }
  for (const Finding* finding : outcome.findings()) report["findings"].push_back(toJson(*finding));
  json& summary = report["summary"] = {{"files", outcome.files.size()},
                                       {"errors", outcome.count(Severity::Error)},
                                       {"warnings", outcome.count(Severity::Warning)},
                                       {"notes", outcome.count(Severity::Note)}};
  if (const auto& writes = outcome.writes)
    summary.update({{"translated", writes->translated}, {"written", writes->written}, {"removed", writes->removed}});
  return jsonText(report, 2) + '\n';
}

}  // namespace hipshift
