// Bytes and options in, edits and findings out. Nothing here writes a file or keeps state between calls.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "edit/edit.h"
#include "edit/finding.h"
#include "rules/rule_context.h"

namespace hipshift {

struct FileTranslation {
  std::vector<Edit> edits;  // in the order of the file
  std::vector<Finding> findings;
  std::set<std::string> compatHeaders;  // that the output includes itself
  bool dependsOnWholeTree = false;      // and not only on what Program::fingerprint covers
};

FileTranslation translateFile(const SourceFile& file, const Program& program, const Environment& environment);

}  // namespace hipshift
