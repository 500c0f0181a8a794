#include "report/json_report.h"

#include <nlohmann/json.hpp>

#include "report/check_reports.h"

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

namespace {

json reportOf(const Outcome& outcome) {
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
  return report;
}

}  // namespace

std::string jsonReport(const Outcome& outcome) { return jsonText(reportOf(outcome), 2) + '\n'; }

std::string assessmentJson(const Assessment& assessment) {
  json report = reportOf(assessment.outcome);
  for (size_t index = 0; index < assessment.outcome.files.size(); ++index) {
    const CheckedFile& file = assessment.files.at(assessment.outcome.files[index].source);
    report["files"][index].update({{"unit", file.isUnit},
                                   {"ready", file.readiness == Readiness::Ready},
                                   {"readiness", readinessName(file.readiness)},
                                   {"heldBackBy", file.heldBackBy}});
  }
  report["blockers"] = json::array();
  for (const Blocker& blocker : assessment.blockers) {
    report["blockers"].push_back(
        {{"first", toJson(blocker.first)}, {"places", blocker.places}, {"units", blocker.units}});
  }
  report["summary"].update({{"ready", assessment.isReady()},
                            {"units", assessment.units()},
                            {"readyUnits", assessment.units(Readiness::Ready)},
                            {"compiled", assessment.compiled},
                            {"compilations", assessment.compilations},
                            {"cachedCompilations", assessment.cachedCompilations},
                            {"accepted", assessment.accepted.size()},
                            {"fixed", assessment.fixed}});
  return jsonText(report, 2) + '\n';
}

}  // namespace hipshift
