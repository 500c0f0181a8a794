// Findings as a compiler prints them, and a short summary.
#pragma once

#include <string>

#include "report/outcome.h"

namespace hipshift {

std::string findingsText(const Outcome& outcome, bool inColour);
std::string summaryText(const Outcome& outcome);

// From the working folder if the file is below it, else absolute.
std::string displayPath(const Outcome& outcome, const std::string& file);

// "1 file", "2 files"
std::string counted(size_t count, std::string_view noun);

// Valid UTF-8 without control characters, so that a source cannot steer a terminal or a CI job.
std::string printable(std::string_view text);

}  // namespace hipshift
