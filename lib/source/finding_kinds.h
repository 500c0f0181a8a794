// docs/findings.md is the one list of finding codes: a section for each, which `hipshift explain` prints.
#pragma once

#include <string_view>
#include <vector>

namespace hipshift {

struct FindingKind {
  std::string_view code;
  std::string_view summary;      // the section's first paragraph
  std::string_view explanation;  // the whole section, in Markdown
};

const std::vector<FindingKind>& findingKinds();

// Null for an unknown code.
const FindingKind* findingKind(std::string_view code);

}  // namespace hipshift
