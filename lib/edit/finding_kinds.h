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

// Whether these occur depends on the machine and on the flags of `hipshift check`, so a suppression is never unused.
inline bool isRaisedOnlyByCheck(std::string_view code) { return code == "compile-error" || code == "missing-header"; }

// Null for an unknown code.
const FindingKind* findingKind(std::string_view code);

}  // namespace hipshift
