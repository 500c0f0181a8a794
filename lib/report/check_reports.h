// The forms of an assessment; docs/check.md describes them. In each, source text and file names are only ever text.
#pragma once

#include <string>
#include <string_view>

#include "report/assessment.h"

namespace hipshift {

// What follows the findings in the text and GitHub formats.
std::string assessmentSummary(const Assessment& assessment);
// One sentence, such as "3 of 4 units compile for gfx942."
std::string verdictText(const Assessment& assessment);

std::string assessmentJson(const Assessment& assessment);
std::string sarifReport(const Assessment& assessment, std::string_view toolVersion);
std::string githubAnnotations(const Assessment& assessment);
std::string htmlReport(const Assessment& assessment);

// Where a code host finds the file.
std::string repositoryPath(const Assessment& assessment, const std::string& file);
// The finding's column in characters, which is how code hosts count.
size_t characterColumn(const Finding& finding);

}  // namespace hipshift
