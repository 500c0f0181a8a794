// The findings that a project has accepted for now. An entry has no line number: it names the text of the line.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "report/assessment.h"

namespace hipshift {

constexpr int kBaselineFormatVersion = 1;

struct BaselineEntry {
  std::string file;
  std::string code;
  std::string severity;
  std::string subject;
  std::string text;     // of the line, without indentation
  std::string context;  // hashes of the lines before and after it, which tell equal lines apart

  auto operator<=>(const BaselineEntry&) const = default;
};

using Baseline = std::vector<BaselineEntry>;

Baseline baselineOf(const Assessment& assessment);
Baseline readBaseline(const std::string& path);
void writeBaseline(const std::string& path, Baseline baseline);

// Moves the findings that it lists from the outcome to the accepted ones. An entry accepts one finding.
void applyBaseline(const Baseline& baseline, Assessment& assessment);

}  // namespace hipshift
