// The result of a run. Every report is made from it, so no two can disagree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edit/finding.h"

namespace hipshift {

struct FileOutcome {
  std::string source;  // from the root of the sources
  std::string output;  // from the root of the output
  std::string role;    // "device" or "host" for a translation unit, else "header"
  std::string warp;    // "32", "native", or "hip" for hand-written HIP
  std::vector<std::string> targets;
  std::vector<std::string> portFlags;  // macros by which the file's own AMD branches are switched on
  bool usesTorch = false;
  size_t edits = 0;
  std::vector<std::string> compatHeaders;
  std::vector<Finding> findings;
};

struct Writes {
  size_t translated = 0;  // the rest were up to date
  size_t written = 0;
  size_t removed = 0;
};

struct Outcome {
  std::string root;  // absolute
  std::string torch;
  std::string torchOrigin;
  std::string rocm;
  std::string rocmOrigin;
  std::vector<FileOutcome> files;      // sorted by source
  std::vector<Finding> otherFindings;  // about no source file
  std::optional<Writes> writes;

  [[nodiscard]] std::vector<const Finding*> findings() const {
    std::vector<const Finding*> all;
    for (const FileOutcome& file : files) {
      for (const Finding& finding : file.findings) all.push_back(&finding);
    }
    for (const Finding& finding : otherFindings) all.push_back(&finding);
    return all;
  }

  [[nodiscard]] size_t count(Severity severity) const {
    size_t total = 0;
    for (const Finding* finding : findings()) total += finding->severity == severity ? 1 : 0;
    return total;
  }
};

}  // namespace hipshift
