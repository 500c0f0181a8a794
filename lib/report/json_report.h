// The JSON form of an outcome; docs/formats.md describes its fields.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "report/outcome.h"

namespace hipshift {

constexpr int kReportFormatVersion = 1;

std::string jsonReport(const Outcome& outcome);

nlohmann::json toJson(const Finding& finding);
nlohmann::json toJson(const FileOutcome& file);
// Throws nlohmann's exceptions if a field is missing.
FileOutcome fileOutcomeFromJson(const nlohmann::json& value);

// Bytes that are not UTF-8 become U+FFFD. Without an indent, all is on one line.
std::string jsonText(const nlohmann::json& value, int indent = -1);

}  // namespace hipshift
