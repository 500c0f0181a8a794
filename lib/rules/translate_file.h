// Bytes and options in, edits and findings out. Nothing here writes a file or keeps state between calls.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "ast/parse.h"
#include "edit/edit.h"
#include "edit/finding.h"

namespace hipshift {

struct FileTranslation {
  std::vector<Edit> edits;  // in the order of the file
  std::vector<Finding> findings;
  std::set<std::string> compatHeaders;  // that the output includes itself
};

FileTranslation translateFile(const SourceFile& file, const Program& program, const TextReader& read,
                              const MappingTable& mappings, const Options& options);

}  // namespace hipshift
